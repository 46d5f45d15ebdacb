#pragma once

#include <string>

namespace pvj {

/// The numbers of the portal's formula that the tile planner and portal.frag must agree on. The shader gets them
/// through its uniforms and one define, so they stand only here. Lengths are in the picture's plane, in which the
/// picture is 2 high.
namespace formula {

/// How far the noise moves the fog's outer edge, from end to end.
inline constexpr double kFogRipple = 0.3;
/// The fog rises between these two distances from the torn edge.
inline constexpr double kFogRiseStart = -0.3, kFogRiseEnd = 0.08;
/// Where the fog starts to fall towards `outer_edge`.
inline constexpr double kFogFallStart = 0.05;
/// Everything fades out from this share of the plane's half size, so that the plane's border never shows.
inline constexpr double kBorderStart = 0.85;

/// BORDER_WIDTH, as a line of GLSL.
std::string shaderDefines();

}  // namespace formula

}  // namespace pvj
