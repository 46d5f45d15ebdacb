#pragma once

#include "support/rig.hpp"

namespace pvj::test {

/// How much of the wall shows that picture, if every transition were a dissolve.
inline double shareOf(const FramePlan& plan, const std::string& pathEnd) {
    double share = 0;
    for (const FramePlan& part : plan.parts) share = std::lerp(share, shareOf(part, pathEnd), part.entrance.progress);
    for (const Portal& portal : plan.portals) {
        for (const PictureShare& picture : portal.pictures) {
            if (picture.source.name.ends_with(pathEnd)) share += picture.weight * portal.values["opacity"];
        }
    }
    return share;
}

}  // namespace pvj::test
