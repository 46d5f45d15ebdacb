#include "venue/light_colors.hpp"
#include <utility>

namespace pvj {
namespace {

constexpr int kWashCellsASide = 12;
constexpr std::size_t kWashCells = std::size_t{kWashCellsASide} * kWashCellsASide;
constexpr std::size_t kHues = 12;

void addStripSpots(std::vector<Crop>& spots, const LightLine& line, Size canvas) {
    // A pixel's spot reaches to its neighbours', but a strip of few pixels still shows only what is near its line.
    constexpr double kLargestSide = 0.06;
    const double length =
        std::hypot((line.to.x - line.from.x) * canvas.width, (line.to.y - line.from.y) * canvas.height);
    const double pixels = std::max(std::min(length / line.pixels, kLargestSide * canvas.height), 1.0);
    const double width = pixels / canvas.width, height = pixels / canvas.height;
    for (int pixel = 0; pixel < line.pixels; ++pixel) {
        const double along = (pixel + 0.5) / line.pixels;
        spots.push_back({.left = std::lerp(line.from.x, line.to.x, along) - width / 2,
                         .top = std::lerp(line.from.y, line.to.y, along) - height / 2,
                         .width = width,
                         .height = height});
    }
}

void addWashSpots(std::vector<Crop>& spots, const Crop& area) {
    constexpr double kSide = 1.0 / kWashCellsASide;
    for (int row = 0; row < kWashCellsASide; ++row) {
        for (int column = 0; column < kWashCellsASide; ++column) {
            const Point corner = area.onCanvas({column * kSide, row * kSide});
            spots.push_back(
                {.left = corner.x, .top = corner.y, .width = area.width * kSide, .height = area.height * kSide});
        }
    }
}

double brightnessOf(const Color& color) {
    return std::max({color.r, color.g, color.b});
}

Color scaledBy(const Color& color, double factor) {
    return {saturate(color.r * factor), saturate(color.g * factor), saturate(color.b * factor)};
}

/// How much a cell counts for one twelfth of the wheel: by the square of its chroma, and less the further its hue is.
double voteOf(const Hsv& cell, std::size_t hue) {
    constexpr double kReach = 1.0 / 6;
    const double distance = std::abs(wrap(cell.hue - static_cast<double>(hue) / kHues + 0.5, 1) - 0.5);
    const double chroma = cell.saturation * cell.value;
    return chroma * chroma * std::max(1 - distance / kReach, 0.0);
}

}  // namespace

std::vector<Crop> spotsOf(std::span<const StageLight> lights, Size canvas) {
    std::vector<Crop> spots;
    for (const StageLight& light : lights) {
        if (const LightLine* line = light.line()) addStripSpots(spots, *line, canvas);
        if (const Crop* area = std::get_if<Crop>(&light.place)) addWashSpots(spots, *area);
    }
    return spots;
}

// The cells vote for a hue, and the colour is the mean of the cells that voted for the winner. So orange and blue give
// one of the two, and not the grey between them. Every cell also counts a little by its brightness, which makes a
// picture without colour white. The winner keeps its place until another is clearly stronger. A colour that lights
// less than a quarter of the area is dimmed, so that a spark does not fill the room.
Color WashFilter::strongColorOf(std::span<const Color> cells) {
    constexpr double kHeadStart = 1.5, kVoteOfGrey = 0.02, kFullShare = 0.25;
    std::vector<Hsv> tones;
    std::array<double, kHues> votes{};
    for (const Color& cell : cells) {
        const Hsv& tone = tones.emplace_back(toHsv(cell, {}));
        for (std::size_t hue = 0; hue < kHues; ++hue) votes[hue] += voteOf(tone, hue);
    }
    const auto strongest = static_cast<std::size_t>(std::ranges::max_element(votes) - votes.begin());
    if (!hue_ || votes[strongest] > kHeadStart * votes[*hue_]) hue_ = strongest;

    Color sum{};
    double weights = 0, light = 0;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const Color& cell = cells[index];
        const double weight = voteOf(tones[index], *hue_) + kVoteOfGrey * tones[index].value * tones[index].value;
        sum = {sum.r + weight * cell.r, sum.g + weight * cell.g, sum.b + weight * cell.b};
        weights += weight;
        light += tones[index].value;
    }
    if (weights <= 0) return {};
    const Color strong = scaledBy(sum, 1 / weights);
    const double litShare = light / static_cast<double>(cells.size()) / brightnessOf(strong);
    return scaledBy(strong, std::sqrt(saturate(litShare / kFullShare)));
}

// Fog and tears change the colour by a little, and all the time. A cut or a flash changes it by much. So the wash
// follows a small change slowly and a large one quickly, unless flashes are being limited. The master's level is taken
// out before and put back after, so that a blackout and a fader are never slowed.
Color WashFilter::follow(std::span<const Color> cells, const SpotColors& frame) {
    constexpr double kSlowSeconds = 0.5, kQuickSeconds = 0.03, kHasteSeconds = 0.4;
    constexpr double kSmallChange = 0.2, kLargeChange = 0.5;
    // Below this the picture's 8 bits say too little of its colours.
    constexpr double kLeastLevel = 0.03;
    const double seconds = std::max(frame.time - std::exchange(time_, frame.time), 0.0);
    if (frame.masterLevel < kLeastLevel) return scaledBy(steady_.value_or(Color{}), frame.masterLevel);
    const Color wanted = scaledBy(strongColorOf(cells), 1 / frame.masterLevel);
    const Color before = steady_.value_or(wanted);
    const double change =
        std::max({std::abs(wanted.r - before.r), std::abs(wanted.g - before.g), std::abs(wanted.b - before.b)});
    // The haste lasts a moment, so that a large change is followed to its end.
    haste_ = std::max(haste_ - seconds / kHasteSeconds, smoothstep(kSmallChange, kLargeChange, change));
    const double haste = frame.limitsFlashes ? 0 : haste_;
    const double share = 1 - std::exp(-seconds * std::lerp(1 / kSlowSeconds, 1 / kQuickSeconds, haste));
    steady_ = mix(before, wanted, share);
    return scaledBy(*steady_, frame.masterLevel);
}

std::vector<std::vector<Color>> LightColors::follow(std::span<const StageLight> lights, const SpotColors& frame) {
    std::map<std::string, WashFilter> kept;
    std::vector<std::vector<Color>> colors;
    std::size_t at = 0;
    for (const StageLight& light : lights) {
        std::vector<Color> spots(light.line() != nullptr ? static_cast<std::size_t>(light.pixels()) : kWashCells);
        for (Color& spot : spots) {
            spot = {frame.rgba.at(at) / 255.0, frame.rgba.at(at + 1) / 255.0, frame.rgba.at(at + 2) / 255.0};
            at += 4;
        }
        if (light.line() == nullptr) spots = {(kept[light.name] = washes_[light.name]).follow(spots, frame)};
        colors.push_back(std::move(spots));
    }
    washes_ = std::move(kept);
    return colors;
}

}  // namespace pvj
