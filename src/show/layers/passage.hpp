#pragma once

#include "show/layers/stack.hpp"

namespace pvj {

/// How one copy gets past the camera.
///
/// A box or a circle has an opening so wide that it has left the screen by the time it fades. The opening of a
/// star or a logo is narrow, and need not be in the middle. Such a copy stays until its opening fills the screen, and
/// on the way the camera is steered into that opening.
class Passage {
public:
    static constexpr double kUsuallyGoneAt = 0.2;

    Passage(const LayerValues& values, const Camera& camera, const MaskOpenings& mask);

    /// The distance below which nothing of it is seen.
    double goneAt() const { return kUsuallyGoneAt * nearness_; }
    double opacityAt(double distance) const;
    /// To be added to the camera's place.
    Point steeringAt(double distance) const;
    /// Multiplies the widths of its glow and shadow. If they grew with the copy, they would veil the whole view.
    double lightWidthAt(double distance) const;

private:
    double nearness_ = 1;     ///< Multiplies the distances of the fade.
    double steeredFrom_ = 1;  ///< The distance at which the steering starts.
    double aim_ = 0;          ///< 1 when the camera heads for it, and 0 when it passes at the side or needs no help.
    Point fullSteering_;
};

}  // namespace pvj
