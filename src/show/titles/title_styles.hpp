#pragma once

#include "picture/picture_loader.hpp"
#include "show/plan/frame_plan.hpp"
#include "show/set/set.hpp"

namespace pvj {

/// How far a title has come.
struct TitleMoment {
    double entered = 1;  ///< From 0 to 1.
    double left = 0;     ///< From 0 to 1.
    double beats = 0;    ///< Since it began to enter.
};

/// In beats.
double entryLength(TitleStyle style);
double exitLength(TitleStyle style);

/// The overlays that draw a title on a canvas of that shape. It asks for their pictures, and gives nothing while one
/// of those loads. A title whose picture is broken has no portals.
std::optional<std::vector<Portal>> titlePortals(const TitleDescription& title, const TitleMoment& moment,
                                                double outputAspect, PictureLoader& loader);

}  // namespace pvj
