#include "show/look/atmosphere.hpp"

namespace pvj {
namespace {

/// At a haze of 1, for each unit of distance behind the first.
constexpr double kHazeDensity = 0.6;
/// At a blur of 1, with the focus at 1, for a portal that is infinitely far. In half heights of the output.
constexpr double kFarBlur = 0.03;
constexpr double kMostBlur = 0.25;

/// The mean of the centres, in which far portals count much more than near ones. Each counts by its opacity, so the
/// place moves smoothly as copies come and go.
void findFarEnd(FramePlan& plan) {
    Point sum;
    double total = 0;
    for (const Portal& portal : plan.portals) {
        if (portal.isOverlay()) continue;
        const double weight = portal.values["opacity"] * std::pow(std::min(portal.distance, 1e6), 2);
        sum = {sum.x + weight * portal.centerX, sum.y + weight * portal.centerY};
        total += weight;
    }
    plan.farEndX = total > 0 ? sum.x / total : 0;
    plan.farEndY = total > 0 ? sum.y / total : 0;
}

}  // namespace

void addAtmosphere(FramePlan& plan, const ModulatedValues& values) {
    plan.hazeColor = std::get<Color>(values.values.shown(GlobalKey("/master/haze_color").index));
    plan.bloom = values.number("/master/bloom");
    plan.rays = values.number("/master/rays");
    findFarEnd(plan);

    const double density = kHazeDensity * values.number("/master/haze");
    const double blur = kFarBlur * values.number("/camera/blur");
    const double focus = values.number("/camera/focus");
    for (Portal& portal : plan.portals) {
        if (portal.isOverlay()) continue;
        // As with a lens, the blur goes by the difference of the inverse distances.
        portal.blur = std::min(blur * std::abs(1 / portal.distance - 1 / focus), kMostBlur);
        const double clearShare = std::exp(-density * std::clamp(portal.distance - 1, 0.0, 1e6));
        // A layer that adds or multiplies would add the haze once more, so it fades instead.
        if (static_cast<Blend>(portal.values["blend"]) == Blend::Normal) {
            portal.haze = 1 - clearShare;
        } else {
            portal.values["opacity"] *= clearShare;
        }
    }
}

}  // namespace pvj
