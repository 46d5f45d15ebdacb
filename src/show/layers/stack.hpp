#pragma once

#include "picture/mask_outline.hpp"
#include "show/layers/layout.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

struct Camera {
    double x = 0, y = 0, z = 0;
    double roll = 0;              ///< Degrees anticlockwise.
    double bendX = 0, bendY = 0;  ///< Where the path ends up, in half heights of the output.
    double zoom = 1;
    Point shift{};             ///< Of the far end. 1 is the output's edge.
    double flown = 0;          ///< Copies passed, less those gone back through.
    double distanceFlown = 0;  ///< Copies passed in either direction.
    Layout layout{};
    double outputAspect = 1;
};

/// One copy's place in its layer's stack.
struct StackPlace {
    std::int64_t serial = 0;  ///< Its identity, which chooses its noise and its picture.
    double rank = 0;          ///< How many steps behind the front it stands.
    double presence = 1;
    std::int64_t item = 0;  ///< Playlist items ahead of the layer's own position.
};

/// How many playlist items the copy of that serial is ahead of the layer's own position.
std::int64_t itemOfCopy(const LayerValues& values, std::int64_t serial);

/// Front to back. `mask` matters only with `shape: mask`.
std::vector<StackPlace> stackPlaces(const LayerValues& values, const Camera& camera, const MaskOpenings& mask);

/// The copy as the camera sees it, without pictures. Its opacity is 0 when there is nothing to draw.
Portal placePortal(const LayerValues& values, const StackPlace& place, const Camera& camera, const MaskOpenings& mask,
                   double layerTime);

}  // namespace pvj
