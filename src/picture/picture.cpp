#include "picture/picture.hpp"

#include "picture/brightness.hpp"

namespace pvj {
namespace {

/// The two source pixels under a destination pixel's centre, and the second one's share out of 256.
struct Taps {
    std::size_t first, second;
    unsigned share;
};

Taps tapsFor(int index, int from, int to) {
    const double centre = (index + 0.5) * from / to - 0.5;
    const auto first = static_cast<std::size_t>(centre);
    return {first, std::min(first + 1, static_cast<std::size_t>(from - 1)),
            static_cast<unsigned>(std::lround((centre - std::floor(centre)) * 256))};
}

/// Bilinear, as GL drivers make mipmaps, so that odd sizes do not drift sideways.
Image halve(const Image& source) {
    Image half{{std::max(source.size.width / 2, 1), std::max(source.size.height / 2, 1)}, {}};
    half.pixels.resize(half.size.area() * 4);
    std::vector<Taps> columns(static_cast<std::size_t>(half.size.width));
    for (int x = 0; x < half.size.width; ++x) columns[x] = tapsFor(x, source.size.width, half.size.width);

    const auto stride = static_cast<std::size_t>(source.size.width) * 4;
    std::uint8_t* out = half.pixels.data();
    for (int y = 0; y < half.size.height; ++y) {
        const Taps rows = tapsFor(y, source.size.height, half.size.height);
        const std::uint8_t* upper = &source.pixels[rows.first * stride];
        const std::uint8_t* lower = &source.pixels[rows.second * stride];
        for (const Taps& column : columns) {
            for (std::size_t channel = 0; channel < 4; ++channel) {
                const auto across = [&](const std::uint8_t* row) {
                    return row[column.first * 4 + channel] * (256 - column.share) +
                           row[column.second * 4 + channel] * column.share;
                };
                // Halves round up and down on alternate rows, or each level would be brighter than the last.
                const unsigned rounding = 32767 + static_cast<unsigned>(y % 2);
                *out++ = static_cast<std::uint8_t>(
                    (across(upper) * (256 - rows.share) + across(lower) * rows.share + rounding) >> 16U);
            }
        }
    }
    return half;
}

}  // namespace

void flipRows(Image& image) {
    const std::ptrdiff_t stride = std::ptrdiff_t{image.size.width} * 4;
    for (int row = 0; row < image.size.height / 2; ++row) {
        const auto upper = image.pixels.begin() + row * stride;
        std::swap_ranges(upper, upper + stride, image.pixels.end() - (row + 1) * stride);
    }
}

void unpremultiply(Image& image) {
    for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
        const unsigned alpha = image.pixels[at + 3];
        for (std::size_t channel = at; channel < at + 3 && alpha > 0 && alpha < 255; ++channel) {
            image.pixels[channel] =
                static_cast<std::uint8_t>(std::min((image.pixels[channel] * 255 + alpha / 2) / alpha, 255U));
        }
    }
}

Picture preparePicture(Image straight, bool isForShader) {
    Picture picture;
    picture.isForShader = isForShader;
    if (isForShader) flipRows(straight);
    picture.aspect = straight.size.aspect();
    for (std::size_t at = 0; at < straight.pixels.size(); at += 4) {
        const unsigned alpha = straight.pixels[at + 3];
        if (alpha == 255) continue;
        picture.opaque = false;
        if (isForShader) break;
        for (std::size_t channel = at; channel < at + 3; ++channel) {
            straight.pixels[channel] = static_cast<std::uint8_t>((straight.pixels[channel] * alpha + 127) / 255);
        }
    }
    picture.brightness = brightnessOf(straight);
    picture.levels.push_back(std::move(straight));
    while (picture.levels.back().size.area() > 1) picture.levels.push_back(halve(picture.levels.back()));
    return picture;
}

}  // namespace pvj
