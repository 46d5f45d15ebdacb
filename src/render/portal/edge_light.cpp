#include "render/portal/edge_light.hpp"

namespace pvj {
namespace {

/// In line widths.
constexpr double kGlowReach = 30;
// At a glow of 1.
constexpr double kLineGain = 2.6, kHaloGain = 1.0, kWhiteGain = 0.7, kSpillGain = 0.75;

}  // namespace

// A line that is finer than a pixel would break into dots, and crawl as it moved. So it is never drawn finer than the
// softness, and is dimmed by as much as it is widened. Its light then adds up to the same. The gains are of code
// values, which go as the square root of light.
EdgeLight::EdgeLight(const Portal& portal, double softness) {
    const LayerValues& values = portal.values;
    const double clearShare = 1 - portal.haze;
    if (values["shadow"] > 0) {
        shadow = values["shadow"] * clearShare;
        shadowReach = values["shadow_width"] + softness;
    }
    if (values["glow"] <= 0) return;
    width = std::hypot(values["glow_width"], softness);
    reach = kGlowReach * values["glow_width"] + 3 * softness;
    const double sharpness = std::sqrt(values["glow_width"] / width);
    const double strength = values["glow"] * std::sqrt(clearShare) * sharpness;
    lineGain = kLineGain * strength;
    haloGain = kHaloGain * strength;
    whiteGain = kWhiteGain * strength * sharpness;
    spillGain = kSpillGain * values["glow"];
}

}  // namespace pvj
