#include "picture/brightness.hpp"

namespace pvj {
namespace {

/// `lumaAt(x, y)` is from 0 to 1.
template <typename LumaAt>
double overGrid(Size size, const LumaAt& lumaAt) {
    constexpr int kGrid = 32;
    const auto middleOf = [](int cell, int length) {
        return static_cast<std::size_t>(std::int64_t{length} * (2 * cell + 1) / (std::int64_t{2} * kGrid));
    };
    double sum = 0;
    for (int row = 0; row < kGrid; ++row) {
        for (int column = 0; column < kGrid; ++column)
            sum += std::pow(lumaAt(middleOf(column, size.width), middleOf(row, size.height)), 2);
    }
    return std::sqrt(sum) / kGrid;
}

double brightnessOfRgba(const std::uint8_t* pixels, Size size, std::size_t stride) {
    return overGrid(size, [=](std::size_t x, std::size_t y) {
        const std::uint8_t* pixel = pixels + y * stride + 4 * x;
        return std::lerp(std::lerp<double>(pixel[1], pixel[0], 0.33), pixel[2], 0.15) / 255;
    });
}

}  // namespace

double brightnessOf(const Image& image) {
    return brightnessOfRgba(image.pixels.data(), image.size, 4 * static_cast<std::size_t>(image.size.width));
}

std::optional<double> brightnessOf(const VideoFrame& frame) {
    if (frame.planes.empty() || isCompressed(frame.planes[0].format) || frame.color.isHdr()) return std::nullopt;
    const VideoPlane& plane = frame.planes[0];
    if (plane.format == PlaneFormat::Rgba8) return brightnessOfRgba(plane.data, plane.size, plane.stride);

    const ComponentSamples luma = frame.samplesOf(0);
    const Range range = frame.color.fullRange ? Range{0, 1} : Range{16.0 / 256, 235.0 / 256};
    return overGrid(plane.size, [&](std::size_t x, std::size_t y) {
        return saturate((std::ldexp(luma.at(x, y), -frame.color.bits) - range.low) / (range.high - range.low));
    });
}

double levellingGain(std::optional<double> brightness, double amount) {
    constexpr double kUsual = 0.44;
    // More gain would show the noise of a night shot, and less would turn snow grey.
    constexpr Range kGains{0.75, 2.8};
    if (!brightness || amount <= 0) return 1;
    return std::pow(kGains.clamp(kUsual / std::max(*brightness, 0.01)), amount);
}

double liftingGain(std::optional<double> brightness, double amount) {
    constexpr double kUsual = 0.5;
    constexpr Range kGains{1, 3};
    if (!brightness || amount <= 0) return 1;
    return std::pow(kGains.clamp(kUsual / std::max(*brightness, 0.01)), amount);
}

}  // namespace pvj
