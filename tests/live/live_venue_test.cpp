#include "support/performance_rig.hpp"

namespace pvj::test {

TEST_CASE("--monitor places the first output, and is neither saved nor lost when a corner moves") {
    PerformanceRig rig("layers: []");
    rig.options.venue = rig.folder.write("club.yaml", "version: 1\noutputs: [{monitor: HDMI-1}, {monitor: DP-1}]");
    rig.options.monitor = "DP-1";
    rig.start();
    const Venue before = rig.performance().venue();
    CHECK(before.outputs[1].monitor == "HDMI-1");
    Venue after = before;
    after.outputs[0].projection.corners[0].x = 0.125;
    rig.ask(request::AdjustVenue{.before = before, .after = after});
    rig.run();
    CHECK(rig.performance().venue() == after);
    Diagnostics diagnostics;
    CHECK(loadVenue(rig.options.venue, diagnostics).adjusted.outputs[0].monitor == "HDMI-1");

    Venue swapped = after;
    std::swap(swapped.outputs[0].monitor, swapped.outputs[1].monitor);
    rig.ask(request::AdjustVenue{.before = after, .after = swapped});
    CHECK(rig.performance().venue() == swapped);
}

}  // namespace pvj::test
