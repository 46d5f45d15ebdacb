#include "show/plan/plan_palette.hpp"

#include <utility>

#include "show/palette/ramp.hpp"

namespace pvj {
namespace {

Color turnedByGrade(const Color& color, const Grade& grade) {
    if (grade.hue == 0 && grade.saturation == 1) return color;
    const Oklab before = toOklab(color);
    const double hue = before.hue() + grade.hue;
    const double chroma = std::min(before.chroma() * grade.saturation, mostChroma(before.lightness, hue));
    return toColor(Oklab::polar(before.lightness, chroma, hue));
}

/// Each picture has an accent of its own, which goes by the file's name, so a crossfade changes the glow smoothly.
Color accentOfPortal(const Portal& portal, const std::vector<Color>& accents) {
    Color accent;
    double total = 0;
    for (const PictureShare& picture : portal.pictures) {
        const std::string& path = picture.source.name;
        std::uint64_t lot = 0;
        for (const char letter : std::string_view(path).substr(path.rfind('/') + 1))
            lot = randomAt(lot, static_cast<unsigned char>(letter));
        total += picture.weight;
        if (total > 0) accent = mix(accent, accents[lot % accents.size()], picture.weight / total);
    }
    return accent;
}

// A glow is the layer's own colour and the picture's, mixed by `glow_auto`. Each palette takes its share out of the
// picture's part, and adds it to the own colour.
void paintGlows(FramePlan& look) {
    double left = 1;
    for (const PaletteShare& share : look.palette.shares) {
        // A glow has to be lighter than the pictures round it.
        const Ramp ramp(share.colors);
        const std::vector<Color> accents{toColor(ramp.at(0.68)), toColor(ramp.at(0.84))};
        const double taken = share.weight < left ? share.weight / left : 1;
        left -= share.weight;
        for (Portal& portal : look.portals) {
            double& fromPicture = portal.values["glow_auto"];
            const double fromPalette = fromPicture * taken;
            if (fromPalette <= 0 || portal.isOverlay()) continue;
            fromPicture -= fromPalette;
            const Color own = mix(portal.values.color("glow_color"), accentOfPortal(portal, accents),
                                  fromPalette / (1 - fromPicture));
            portal.values.setRow(LayerKey("glow_color").index, own);
        }
    }
}

double weightOfPalette(const PlannedPalette& palette) {
    double weight = 0;
    for (const PaletteShare& share : palette.shares) weight += share.weight;
    return weight;
}

PlannedPalette mixedPalette(PlannedPalette under, const PlannedPalette& over, double progress) {
    const double fromUnder = weightOfPalette(under) * (1 - progress);
    const double fromOver = weightOfPalette(over) * progress;
    if (fromOver > 0) under.natural = std::lerp(under.natural, over.natural, fromOver / (fromUnder + fromOver));
    for (PaletteShare& share : under.shares) share.weight *= 1 - progress;
    for (PaletteShare share : over.shares) {
        share.weight *= progress;
        const auto same = std::ranges::find_if(
            under.shares, [&share](const PaletteShare& other) { return other.hasColorsOf(share); });
        if (same != under.shares.end()) {
            same->weight += share.weight;
        } else {
            under.shares.push_back(std::move(share));
        }
    }
    std::erase_if(under.shares, [](const PaletteShare& share) { return share.weight <= 0; });
    return under;
}

}  // namespace

void paintPlan(FramePlan& plan, const std::vector<PaletteShare>& shares, double amount) {
    for (FramePlan& part : plan.parts) paintPlan(part, shares, amount);
    if (!plan.parts.empty()) return takePalettesOfParts(plan);

    double ofHarmonies = 0;
    for (PaletteShare share : shares) {
        share.weight *= amount;
        if (share.colors.empty() || share.weight <= 0) continue;
        if (share.isHarmony) {
            ofHarmonies += share.weight;
            for (Color& color : share.colors) color = turnedByGrade(color, plan.grade);
        }
        plan.palette.shares.push_back(std::move(share));
    }
    if (ofHarmonies > 0) plan.palette.natural = plan.natural * ofHarmonies / weightOfPalette(plan.palette);
    paintGlows(plan);
}

void takePalettesOfParts(FramePlan& whole) {
    for (FramePlan& part : whole.parts)
        whole.palette = mixedPalette(std::move(whole.palette), std::exchange(part.palette, {}), part.entrance.progress);
}

}  // namespace pvj
