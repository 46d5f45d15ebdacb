#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/math.hpp"

namespace pvj {

/// A pair is two samples side by side. The Bc formats are the GPU's own compression, in blocks of 4x4 pixels.
enum class PlaneFormat { Gray8, Gray16, Pair8, Pair16, Rgba8, Bc1, Bc3, Bc4, Bc7 };

inline bool isCompressed(PlaneFormat format) {
    return format >= PlaneFormat::Bc1;
}

/// Of a pixel, or of a block if it is compressed.
inline std::size_t unitBytes(PlaneFormat format) {
    switch (format) {
        case PlaneFormat::Gray8: return 1;
        case PlaneFormat::Gray16:
        case PlaneFormat::Pair8: return 2;
        case PlaneFormat::Pair16:
        case PlaneFormat::Rgba8: return 4;
        case PlaneFormat::Bc1:
        case PlaneFormat::Bc4: return 8;
        default: return 16;
    }
}

struct VideoPlane {
    const std::uint8_t* data = nullptr;
    PlaneFormat format = PlaneFormat::Rgba8;
    Size size;               ///< A compressed plane is whole blocks, and may reach past the picture.
    std::size_t stride = 0;  ///< Bytes from one row to the next. A compressed plane has no gaps, and needs none.

    std::size_t byteCount() const {
        if (isCompressed(format)) return size.area() / 16 * unitBytes(format);
        return stride * static_cast<std::size_t>(size.height - 1) +
               unitBytes(format) * static_cast<std::size_t>(size.width);
    }
};

/// The shares of red and blue in luma.
struct LumaWeights {
    double red = 0;
    double blue = 0;
    bool operator==(const LumaWeights&) const = default;
};
inline constexpr LumaWeights kBt601Weights{.red = 0.299, .blue = 0.114};
inline constexpr LumaWeights kBt709Weights{.red = 0.2126, .blue = 0.0722};
inline constexpr LumaWeights kBt2020Weights{.red = 0.2627, .blue = 0.0593};

/// What players take for video that names no matrix: BT.709 from 1280 pixels wide or above 576 high, else BT.601.
LumaWeights usualWeightsAt(Size stored);

/// How a frame's numbers stand for colours, in the terms of ITU-T H.273.
struct ColorCoding {
    enum class Matrix { Weighted, YCgCo, Gbr, ConstantLuminance, Ictcp };
    /// video.frag knows these by number.
    enum class Transfer { Standard, Linear, Hlg, Pq };
    enum class Primaries { Bt709, Bt2020, DisplayP3 };

    Matrix matrix = Matrix::Weighted;
    std::optional<LumaWeights> weights{};      ///< Of a weighted matrix. Unset if the clip does not say.
    LumaWeights usualWeights = kBt601Weights;  ///< For that case, unless the layer chooses.
    int bits = 8;
    int spareLowBits = 0;  ///< Below each sample, where a decoder keeps it at the top of its 16 bits.
    bool fullRange = false;
    Transfer transfer = Transfer::Standard;
    Primaries primaries = Primaries::Bt709;

    bool isHdr() const { return transfer == Transfer::Hlg || transfer == Transfer::Pq; }
};

/// One of the eight ways to turn and mirror a frame so that it stands upright. The mirroring comes last.
struct Orientation {
    bool swapsAxes = false;
    bool mirrorsX = false;
    bool mirrorsY = false;
    bool operator==(const Orientation&) const = default;
};

/// A part of a frame as it is stored, before it is turned.
struct PixelBox {
    int left = 0;
    int top = 0;
    Size size{};

    /// Made to lie inside the frame. Nothing if it is empty, or covers the whole frame.
    std::optional<PixelBox> cutTo(Size frame) const;
};

/// The samples of one of Y, U and V, however their plane stores them.
struct ComponentSamples {
    const std::uint8_t* data = nullptr;
    Size size{};
    std::size_t stride = 0;  ///< Bytes from one row to the next.
    std::size_t step = 1;    ///< Bytes from one sample to the next.
    bool hasTwoBytes = false;
    int spareLowBits = 0;

    unsigned at(std::size_t column, std::size_t row) const {
        const std::uint8_t* sample = data + row * stride + column * step;
        return hasTwoBytes ? static_cast<unsigned>(sample[0] | sample[1] << 8U) >> spareLowBits : sample[0];
    }
};

/// One decoded frame, as the decoder left it. The GPU does the rest.
struct VideoFrame {
    /// video.frag knows these by number.
    enum class Layout {
        Rgba,         ///< One plane.
        Yuv,          ///< Three planes, and perhaps a fourth for alpha. Or two, the second with pairs of U and V.
        ScaledYCoCg,  ///< Hap Q: one plane, and perhaps a second for alpha.
        Gray,         ///< One plane.
    };

    double time = 0;  ///< Seconds.
    Size size{};      ///< Before it is turned.
    Point origin{};   ///< Where the picture starts in compressed planes, in pixels.
    Layout layout = Layout::Rgba;
    std::vector<VideoPlane> planes{};
    bool opaque = true;
    bool isPremultiplied = false;
    ColorCoding color{};
    Orientation orientation{};
    std::shared_ptr<void> storage{};  ///< Owns the planes' bytes.

    Size uprightSize() const { return orientation.swapsAxes ? Size{size.height, size.width} : size; }
    bool isUntagged() const {
        return layout == Layout::Yuv && color.matrix == ColorCoding::Matrix::Weighted && !color.weights;
    }
    bool hasChromaPairs() const { return layout == Layout::Yuv && planes.size() == 2; }
    /// 0 is Y or grey, 1 is U and 2 is V. Only for a frame that has such planes, uncompressed.
    ComponentSamples samplesOf(std::size_t component) const;
    /// Keeps only the box, which must lie inside the frame. It copies no pixel.
    void crop(const PixelBox& box);
    std::size_t byteCount() const {
        std::size_t count = 0;
        for (const VideoPlane& plane : planes) count += plane.byteCount();
        return count;
    }
};

}  // namespace pvj
