#include "picture/picture_colors.hpp"

#include <array>

#include <map>
#include <numeric>

#include "base/oklab.hpp"
#include "picture/picture.hpp"

namespace pvj {
namespace {

/// The picture is sampled at so many places each way.
constexpr int kColorGrid = 48;
constexpr int kHueBins = 24;

const std::uint8_t* unitAt(const VideoPlane& plane, Point share) {
    const auto column = static_cast<std::size_t>(share.x * plane.size.width);
    const auto row = static_cast<std::size_t>(share.y * plane.size.height);
    return plane.data + row * plane.stride + column * unitBytes(plane.format);
}

Color rgbaAt(const VideoPlane& plane, Point share, bool isPremultiplied) {
    const std::uint8_t* pixel = unitAt(plane, share);
    const double full = isPremultiplied ? std::max<double>(pixel[3], 1) : 255;
    return {saturate(pixel[0] / full), saturate(pixel[1] / full), saturate(pixel[2] / full), pixel[3] / 255.0};
}

Color yuvAt(const VideoFrame& frame, Point share) {
    const auto sample = [&](std::size_t component) {
        const ComponentSamples samples = frame.samplesOf(component);
        const unsigned value = samples.at(static_cast<std::size_t>(share.x * samples.size.width),
                                          static_cast<std::size_t>(share.y * samples.size.height));
        return std::ldexp(value, 8 - frame.color.bits);
    };
    const bool isFull = frame.color.fullRange;
    const double luma = isFull ? sample(0) / 255 : (sample(0) - 16) / 219;
    const auto difference = [&](std::size_t component) { return (sample(component) - 128) / (isFull ? 255 : 224); };

    const LumaWeights weights = frame.color.weights.value_or(frame.color.usualWeights);
    const double blue = luma + 2 * (1 - weights.blue) * difference(1);
    const double red = luma + 2 * (1 - weights.red) * difference(2);
    const double green = (luma - weights.red * red - weights.blue * blue) / (1 - weights.red - weights.blue);
    return {saturate(red), saturate(green), saturate(blue), 1};
}

/// Clear where the colour cannot be read.
Color colorAt(const Picture& picture, Point share) {
    constexpr Color kUnread{0, 0, 0, 0};
    if (!picture.firstFrame) {
        const Image& image = picture.levels.front();
        const VideoPlane plane{
            .data = image.pixels.data(), .size = image.size, .stride = 4 * static_cast<std::size_t>(image.size.width)};
        return rgbaAt(plane, share, !picture.isForShader);
    }
    const VideoFrame& frame = *picture.firstFrame->frame;
    if (frame.planes.empty() || isCompressed(frame.planes[0].format)) return kUnread;
    if (frame.planes[0].format == PlaneFormat::Rgba8) return rgbaAt(frame.planes[0], share, frame.isPremultiplied);
    const bool isYuv = frame.layout == VideoFrame::Layout::Yuv && frame.color.matrix == ColorCoding::Matrix::Weighted;
    return isYuv ? yuvAt(frame, share) : kUnread;
}

std::vector<Color> opaqueSamplesOf(const Picture& picture) {
    std::vector<Color> samples;
    for (int row = 0; row < kColorGrid; ++row) {
        for (int column = 0; column < kColorGrid; ++column) {
            const Color color = colorAt(picture, {(column + 0.5) / kColorGrid, (row + 0.5) / kColorGrid});
            if (color.a > 0.5) samples.push_back(color);
        }
    }
    return samples;
}

/// Whether a few exact colours make up most of the samples.
bool areFewColors(const std::vector<Color>& samples) {
    constexpr std::size_t kFew = 6;
    constexpr double kMost = 0.85;
    std::map<std::array<long, 3>, int> counts;
    for (const Color& color : samples)
        ++counts[{std::lround(color.r * 31), std::lround(color.g * 31), std::lround(color.b * 31)}];
    std::vector<int> sorted;
    sorted.reserve(counts.size());
    for (const auto& entry : counts) sorted.push_back(entry.second);
    std::ranges::sort(sorted, std::greater());
    sorted.resize(kFew);
    return std::accumulate(sorted.begin(), sorted.end(), 0) >= kMost * static_cast<double>(samples.size());
}

/// The samples of some hues, each weighed by the square of its chroma.
struct HueBin {
    double weight = 0;
    Oklab mean{};

    void add(const HueBin& other) {
        weight += other.weight;
        if (other.weight > 0) mean = mix(mean, other.mean, other.weight / weight);
    }
};

}  // namespace

// The samples are sorted into bins by their hues. The three neighbouring bins that weigh most give a colour. They and
// their neighbours are then emptied, and the next colour is found in the same way, for as long as it still counts.
PictureColors colorsOf(const Picture& picture) {
    constexpr double kLeastChroma = 0.025;
    constexpr double kLeastMeanWeight = 1e-4;
    constexpr double kLeastShareOfFirst = 0.04;
    constexpr std::size_t kMostColors = 3;
    if (picture.mask || (picture.levels.empty() && !picture.firstFrame)) return {};
    const std::vector<Color> samples = opaqueSamplesOf(picture);

    std::array<HueBin, kHueBins> bins{};
    const auto binAt = [&bins](std::int64_t index) -> HueBin& {
        return bins.at(static_cast<std::size_t>(wrapIndex(index, kHueBins)));
    };
    for (const Color& sample : samples) {
        const Oklab color = toOklab(sample);
        if (color.chroma() > kLeastChroma)
            binAt(floorToInt(color.hue() / 360 * kHueBins)).add({.weight = std::pow(color.chroma(), 2), .mean = color});
    }
    const auto around = [&binAt](int middle) {
        HueBin sum;
        for (int index = middle - 1; index <= middle + 1; ++index) sum.add(binAt(index));
        return sum;
    };

    PictureColors colors{.isFlat = areFewColors(samples)};
    double leastWeight = kLeastMeanWeight * static_cast<double>(samples.size());
    while (colors.main.size() < kMostColors) {
        int best = 0;
        for (int index = 1; index < kHueBins; ++index) {
            if (around(index).weight > around(best).weight) best = index;
        }
        const HueBin found = around(best);
        if (found.weight <= leastWeight) break;
        colors.main.push_back(toColor(found.mean));
        leastWeight = std::max(leastWeight, kLeastShareOfFirst * found.weight);
        for (int index = best - 2; index <= best + 2; ++index) binAt(index) = {};
    }
    return colors;
}

}  // namespace pvj
