#include "picture/mask_coverage.hpp"

namespace pvj {
namespace {

/// Out of 255.
constexpr float kLeastContrast = 8;
/// So much of each side may be soft or clear in a picture that is still taken as opaque all over.
constexpr double kWidestBorderShare = 0.06;

/// The pixels from `left` and `top` up to, and without, `right` and `bottom`.
struct SolidBounds {
    int left = 0, top = 0, right = 0, bottom = 0;
};

FloatGrid alphaOf(const Image& image) {
    FloatGrid alpha(image.size, 0);
    for (std::size_t at = 0; at < alpha.values.size(); ++at) alpha.values[at] = image.pixels[4 * at + 3];
    return alpha;
}

/// As it was before it was premultiplied.
FloatGrid straightBrightnessOf(const Image& image) {
    FloatGrid brightness(image.size, 0);
    for (std::size_t at = 0; at < brightness.values.size(); ++at) {
        const std::uint8_t* pixel = &image.pixels[4 * at];
        const double premultiplied = 0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2];
        brightness.values[at] = static_cast<float>(premultiplied * 255 / std::max<int>(pixel[3], 1));
    }
    return brightness;
}

SolidBounds boxAround(const FloatGrid& alpha, float solid) {
    SolidBounds box{.left = alpha.size.width, .top = alpha.size.height};
    for (int y = 0; y < alpha.size.height; ++y) {
        for (int x = 0; x < alpha.size.width; ++x) {
            if (alpha.at(x, y) < solid) continue;
            box = {.left = std::min(box.left, x),
                   .top = std::min(box.top, y),
                   .right = std::max(box.right, x + 1),
                   .bottom = std::max(box.bottom, y + 1)};
        }
    }
    return box;
}

// An export often leaves a row of pixels half clear, or has a feathered or empty border. Its alpha then holds no shape.
// That is so if the solid pixels make a rectangle that comes near to all four edges. A border rounds the rectangle's
// corners a little, so a few pixels may be missing there, but hardly any further in.
bool isSolidButForBorder(const FloatGrid& alpha, float solid) {
    constexpr double kMostMissingAtCorners = 0.005;
    constexpr double kMostMissingInside = 0.0001;
    const Size size = alpha.size;
    const auto borderOf = [](int side) { return static_cast<int>(std::ceil(side * kWidestBorderShare)); };
    const int across = borderOf(size.width);
    const int down = borderOf(size.height);
    const SolidBounds box = boxAround(alpha, solid);
    if (std::max(box.left, size.width - box.right) > across || std::max(box.top, size.height - box.bottom) > down)
        return false;

    double missing = 0;
    double missingInside = 0;
    // The box's outermost pixels may be solid in one place and not in the next.
    for (int y = box.top + 1; y < box.bottom - 1; ++y) {
        for (int x = box.left + 1; x < box.right - 1; ++x) {
            if (alpha.at(x, y) >= solid) continue;
            ++missing;
            if (x >= across && x < size.width - across && y >= down && y < size.height - down) ++missingInside;
        }
    }
    const auto area = static_cast<double>(size.area());
    return missing <= kMostMissingAtCorners * area && missingInside <= kMostMissingInside * area;
}

/// Whether what can be seen at all reaches across the whole picture, or from its top to its bottom.
bool spansPicture(const FloatGrid& alpha) {
    const SolidBounds box = boxAround(alpha, kLeastContrast);
    const double leastShare = 1 - 2 * kWidestBorderShare;
    return box.right - box.left >= leastShare * alpha.size.width ||
           box.bottom - box.top >= leastShare * alpha.size.height;
}

// A logo's black ground may be feathered widely, have round corners, or be narrower than the page. It is still a
// ground if it spans the picture, if its solid pixels fill their box but for the corners, if those along the box's edge
// are dark, and if some are bright.
bool isWhiteOnBlackPlate(const Image& image, const FloatGrid& alpha, float solid) {
    constexpr double kMostMissing = 0.04;
    constexpr float kDark = 48, kBright = 160;
    constexpr int kEdgePixels = 2;
    if (!spansPicture(alpha)) return false;
    const SolidBounds box = boxAround(alpha, solid);
    const FloatGrid brightness = straightBrightnessOf(image);
    const int corner = std::min(box.right - box.left, box.bottom - box.top) / 3;
    double missing = 0;
    bool hasWhite = false;
    for (int y = box.top; y < box.bottom; ++y) {
        for (int x = box.left; x < box.right; ++x) {
            const auto [nearer, farther] =
                std::minmax({std::min(x - box.left, box.right - 1 - x), std::min(y - box.top, box.bottom - 1 - y)});
            const bool isAtEdge = nearer < kEdgePixels;
            if (alpha.at(x, y) < solid) {
                const bool isRoundedOff = farther < corner && std::hypot(corner - nearer, corner - farther) > corner;
                if (!isAtEdge && !isRoundedOff) return false;
                ++missing;
            } else if (isAtEdge && brightness.at(x, y) > kDark) {
                return false;
            } else {
                hasWhite = hasWhite || brightness.at(x, y) > kBright;
            }
        }
    }
    return hasWhite && missing <= kMostMissing * (box.right - box.left) * (box.bottom - box.top);
}

/// Stretches the values from `least` to `most` over the range of a coverage.
std::optional<FloatGrid> asCoverage(FloatGrid grid, float least, float most) {
    if (most - least < kLeastContrast) return std::nullopt;
    for (float& value : grid.values) value = (std::clamp(value, least, most) - least) / (most - least) - 0.5F;
    return grid;
}

/// Black and white are taken from the most opaque pixels alone, since the colour of a soft edge is not to be trusted.
std::optional<FloatGrid> coverageByBrightness(const Image& image, const FloatGrid& alpha, float mostOpaque) {
    constexpr float kNearlyAll = 0.97F;
    FloatGrid brightness = straightBrightnessOf(image);
    float least = 255;
    float most = 0;
    for (std::size_t at = 0; at < alpha.values.size(); ++at) {
        if (alpha.values[at] < mostOpaque / 2) brightness.values[at] = 0;
        if (alpha.values[at] < mostOpaque * kNearlyAll) continue;
        least = std::min(least, brightness.values[at]);
        most = std::max(most, brightness.values[at]);
    }
    return asCoverage(std::move(brightness), least, most);
}

}  // namespace

std::optional<FloatGrid> maskCoverageOf(const Image& image) {
    FloatGrid alpha = alphaOf(image);
    const auto [least, most] = std::ranges::minmax(alpha.values);
    if (isSolidButForBorder(alpha, most / 2) || isWhiteOnBlackPlate(image, alpha, most / 2)) {
        if (std::optional<FloatGrid> coverage = coverageByBrightness(image, alpha, most)) return coverage;
    }
    return asCoverage(std::move(alpha), least, most);
}

}  // namespace pvj
