#pragma once

#include "show/plan/frame_plan.hpp"

namespace pvj {

/// The numbers of one portal's glow and shadow, for glow.glsl. Lengths are in the picture's plane, and count from
/// the middle of the picture's fade. Both are functions of the torn distance, in the portal's own shader.
struct EdgeLight {
    EdgeLight() = default;
    /// `softness` is the width of the finest line that can be shown, given the pixels and the focus.
    EdgeLight(const Portal& portal, double softness);

    double width = 1;  ///< Of the line, as it is drawn.
    double reach = 0;  ///< To either side. 0 without a glow.
    double lineGain = 0, haloGain = 0, whiteGain = 0, spillGain = 0;
    double shadow = 0;
    double shadowReach = 0;  ///< Outwards. 0 without a shadow.
};

}  // namespace pvj
