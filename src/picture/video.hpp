#pragma once

#include <array>
#include <memory>
#include <string>

#include "base/math.hpp"

namespace pvj {

/// One decoded frame, as the decoder left it. The GPU does the rest.
struct VideoFrame {
    struct Plane {
        const std::uint8_t* data = nullptr;
        int stride = 0;  ///< Bytes.
        Size size;
    };

    double time = 0;  ///< Seconds, counting on through the loops.
    /// Y, U, V and perhaps alpha; or a single plane of straight RGBA.
    std::array<Plane, 4> planes{};
    std::size_t planeCount = 0;
    int bits = 8;  ///< Above 8, a sample takes two bytes.

    bool fullRange = false, opaque = true;
    double redWeight = 0.299, blueWeight = 0.114;  ///< Of luma: BT.601, BT.709 or BT.2020.
    int quarterTurns = 0;                          ///< Clockwise, to stand upright.
    std::shared_ptr<void> storage;
};

/// A clip that loops, or a camera, decoding ahead on a thread of its own. One thread at a time may ask.
class VideoStream {
public:
    virtual ~VideoStream() = default;
    /// The frame that shows at `seconds`. Unless `wait`, it returns at once with the best there is, which may be none.
    virtual std::shared_ptr<const VideoFrame> frameAt(double seconds, bool wait) = 0;
    /// Why it has stopped for good; empty while it has not.
    virtual std::string failure() const = 0;
};

}  // namespace pvj
