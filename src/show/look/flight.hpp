#pragma once

#include "show/layers/stack.hpp"
#include "show/look/modulators.hpp"

namespace pvj {

/// How far the camera has flown through the layers that wrap.
struct Flight {
    Phase copiesPassed;        ///< Less those gone back through.
    double distanceFlown = 0;  ///< Copies passed in either direction.

    /// Flies on by /camera/fly, and returns where the camera then is. `mouse` is from -1 to 1 each way.
    Camera advance(const ModulatedValues& values, Point mouse, double seconds, const MusicalTime& music);
    bool operator==(const Flight&) const = default;
};

}  // namespace pvj
