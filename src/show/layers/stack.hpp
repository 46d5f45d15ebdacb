#pragma once

#include "show/frame_plan.hpp"

namespace pvj {

struct Camera {
    double x = 0, y = 0, z = 0;
    double flown = 0;          ///< Copies passed, less those gone back through.
    double distanceFlown = 0;  ///< Copies passed in either direction.
};

/// One copy's place in its layer's stack.
struct StackPlace {
    std::int64_t serial = 0;  ///< Its identity, which chooses its noise and its picture.
    double rank = 0;          ///< How many steps behind the front it stands.
    double presence = 1;
    std::int64_t item = 0;  ///< Playlist items ahead of the layer's own position.
};

/// Front to back.
std::vector<StackPlace> stackPlaces(const LayerValues& values, const Camera& camera);

/// The copy as the camera sees it, without pictures. Its opacity is 0 when there is nothing to draw.
Portal placePortal(const LayerValues& values, const StackPlace& place, const Camera& camera, double layerTime);

}  // namespace pvj
