#include "show/plan/finishes.hpp"

namespace pvj {

void weakenFinishes(FramePlan& plan, double share) {
    plan.bloom *= share;
    plan.rays *= share;
    for (Portal& portal : plan.portals) {
        portal.blur *= share;
        portal.values["shadow"] *= share;
    }
    if (share <= 0) plan.entrance.shader.reset();
    for (FramePlan& part : plan.parts) weakenFinishes(part, share);
}

}  // namespace pvj
