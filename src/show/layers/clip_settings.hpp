#pragma once

#include "picture/clip_at_hand.hpp"
#include "show/layers/playhead.hpp"
#include "show/set/set.hpp"

namespace pvj {

/// The one setting of a clip that is no row of the layer table. The playlist passes over a file that has it.
inline constexpr std::string_view kLaunchOnly = "launch_only";

/// What a clip may have for itself: the `clip_` rows of the layer table, and `launch_only`.
std::vector<const ParamSpec*> clipSettingSpecs();
/// `settings` may be null.
bool isLaunchOnly(const ClipSettings* settings);
/// What the clip has for that row, or else `otherwise`. `settings` may be null.
double clipSetting(const ClipSettings* settings, LayerKey key, double otherwise);
/// The layer's controls, with what the clip has for itself in their place. `settings` may be null.
ClipControls withClipSettings(ClipControls controls, const ClipSettings* settings);

/// Where a launch of that source starts, if the layer's own values are at their defaults.
ClipAtHand clipAtHandOf(const SourceSpec& source, const PlaylistDescription& playlist);

}  // namespace pvj
