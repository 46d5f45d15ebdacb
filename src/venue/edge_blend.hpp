#pragma once

#include "venue/venue.hpp"

namespace pvj {

/// How one output shares the light with those that overlap it. projector.frag does the sums.
struct EdgeBlend {
    struct Part {
        Crop crop;
        std::array<double, 4> ramps{};  ///< How far it fades in from its left, right, top and bottom, on the canvas.
    };

    std::vector<Part> parts{};  ///< The output's own, and then its neighbours'. Empty if it blends with none.
    int mostCovering = 1;       ///< The most outputs that light any one place of the canvas.
    double gamma = 2.2;
    double black = 0;            ///< The signal that gives as much light as a projector leaks at black.
    bool isMarkedGreen = false;  ///< On the test card. Neighbours differ in this.
};

/// For each of `outputsOf(venue)`.
std::vector<EdgeBlend> edgeBlendsOf(const Venue& venue);

}  // namespace pvj
