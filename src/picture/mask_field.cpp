#include "picture/mask_field.hpp"

#include <array>
#include <cstring>

#include "base/diagnostics.hpp"
#include "picture/mask_coverage.hpp"

namespace pvj {
namespace {

/// Of the side of a square with the mask's area.
constexpr double kMarginShare = 0.15;
constexpr double kMostEnlarged = 4;
constexpr int kTexelsPerSample = 6;

/// Throws Failure. A flaw of the still may be why it has no outline, so its first flaw is named too.
FloatGrid coverageOf(const Picture& still) {
    if (std::optional<FloatGrid> coverage = maskCoverageOf(still.levels.front())) return std::move(*coverage);
    throw Failure("it is the same all over, so it has no outline" + (still.flaws.empty() ? "" : "; " + still.flaws[0]));
}

/// Stretches the rows to `width` with a cubic B-spline, and swaps rows and columns, so that two calls do both. The
/// spline rounds off the steps of a small or jagged picture.
FloatGrid stretchedAndSwapped(const FloatGrid& source, int width) {
    FloatGrid result({source.size.height, width}, 0);
    for (int x = 0; x < width; ++x) {
        const double centre = (x + 0.5) * source.size.width / width - 0.5;
        const auto t = static_cast<float>(centre - std::floor(centre));
        const float u = 1 - t;
        const std::array weights{u * u * u / 6, (4 - 6 * t * t + 3 * t * t * t) / 6,
                                 (4 - 6 * u * u + 3 * u * u * u) / 6, t * t * t / 6};
        for (int tap = 0; tap < 4; ++tap) {
            const int from = std::clamp(static_cast<int>(std::floor(centre)) - 1 + tap, 0, source.size.width - 1);
            for (int y = 0; y < source.size.height; ++y) result.at(y, x) += weights[tap] * source.at(from, y);
        }
    }
    return result;
}

/// All around it is outside the window.
FloatGrid withMargin(const FloatGrid& inner, int margin) {
    FloatGrid result({inner.size.width + 2 * margin, inner.size.height + 2 * margin}, -0.5F);
    for (int y = 0; y < inner.size.height; ++y) {
        for (int x = 0; x < inner.size.width; ++x) result.at(x + margin, y + margin) = inner.at(x, y);
    }
    return result;
}

/// The largest circle on one side of the outline and within the picture. Of two that are nearly as large, the one
/// nearer to the centre wins, since a flight has to swerve less for it. `side` is -1 for inside and 1 for outside.
MaskOpenings::Opening findOpening(const MaskOutline& outline, double side) {
    constexpr double kCostOfSwerving = 0.15;
    MaskOpenings::Opening best;
    double bestScore = -1e9;
    for (int row = 0; row < outline.grid.height; ++row) {
        for (int column = 0; column < outline.grid.width; ++column) {
            const Point centre{(2.0 * column / (outline.grid.width - 1) - 1) * outline.halfWidth,
                               (1 - 2.0 * row / (outline.grid.height - 1)) * outline.halfHeight};
            const double toBorder = std::min(outline.openings.aspect - std::abs(centre.x), 1 - std::abs(centre.y));
            const double radius = std::min(side * outline.distanceAt(centre), toBorder);
            const double score = radius - kCostOfSwerving * std::hypot(centre.x, centre.y);
            if (radius <= 0 || score <= bestScore) continue;
            best = {.centre = centre, .radius = radius};
            bestScore = score;
        }
    }
    return best;
}

/// `texel` is the length of one texel.
MaskOutline outlineOf(const FloatGrid& field, double texel, int margin, double aspect) {
    MaskOutline outline;
    outline.openings.aspect = aspect;
    outline.halfWidth = (field.size.width - 1) * texel / 2;
    outline.halfHeight = (field.size.height - 1) * texel / 2;
    outline.margin = (margin - 1) * texel;
    outline.grid = {field.size.width / kTexelsPerSample + 2, field.size.height / kTexelsPerSample + 2};
    // Half a sample's diagonal, and two texels for rounding to a texel and for the field's own small errors.
    outline.error = (kTexelsPerSample * std::numbers::sqrt2 / 2 + 2) * texel;
    const auto texelOf = [](int index, int count, int texels) {
        return static_cast<int>(std::lround(static_cast<double>(index) * (texels - 1) / (count - 1)));
    };
    for (int row = 0; row < outline.grid.height; ++row) {
        for (int column = 0; column < outline.grid.width; ++column) {
            outline.samples.push_back(field.at(texelOf(column, outline.grid.width, field.size.width),
                                               texelOf(row, outline.grid.height, field.size.height)));
        }
    }
    outline.openings.inside = findOpening(outline, -1);
    outline.openings.outside = findOpening(outline, 1);
    return outline;
}

}  // namespace

Picture makeMaskField(const Picture& still, std::size_t maxPixels) {
    if (still.levels.empty()) throw Failure("a mask must be a still picture");
    constexpr double kLongestSide = 6000;
    const Image& image = still.levels.front();
    const double wanted = static_cast<double>(std::min(maxPixels, kMaxMaskPixels)) / std::pow(1 + 2 * kMarginShare, 2);
    const double scale = std::min({std::sqrt(wanted / static_cast<double>(image.size.area())), kMostEnlarged,
                                   kLongestSide / std::max(image.size.width, image.size.height)});
    const int height = std::max(static_cast<int>(image.size.height * scale), 1);
    const int width = static_cast<int>(std::clamp(std::round(height * still.aspect), 1.0, kLongestSide));
    const int margin = 2 + static_cast<int>(kMarginShare * std::sqrt(static_cast<double>(width) * height));

    const FloatGrid coverage = stretchedAndSwapped(stretchedAndSwapped(coverageOf(still), width), height);
    FloatGrid field = signedDistances(withMargin(coverage, margin));
    const double texel = 2.0 / height;
    for (float& distance : field.values) distance *= static_cast<float>(texel);

    Picture mask;
    mask.aspect = still.aspect;
    mask.reduced = maxPixels < kMaxMaskPixels;
    mask.flaws = still.flaws;
    mask.mask = std::make_shared<const MaskOutline>(outlineOf(field, texel, margin, still.aspect));
    Image& texels = mask.levels.emplace_back(Image{.size = field.size, .pixels = {}});
    texels.pixels.resize(field.values.size() * sizeof(float));
    std::memcpy(texels.pixels.data(), field.values.data(), texels.pixels.size());
    return mask;
}

}  // namespace pvj
