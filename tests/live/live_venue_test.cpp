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

TEST_CASE("network access from the panel outlives a crash, and ends with the show") {
    PerformanceRig rig("layers: []");
    const auto isOpen = [&rig] { return rig.performance().venue().osc.lan; };
    for (const bool written : {false, true}) {
        if (written) rig.options.venue = rig.folder.write("club.yaml", "version: 1\nosc: {lan: true}");
        rig.start();
        CHECK(isOpen() == written);
        rig.ask(request::AllowNetwork{!written});
        Venue brighter = rig.performance().venue();
        brighter.projection.gamma = 2;
        rig.ask(request::AdjustVenue{.before = rig.performance().venue(), .after = brighter});
        rig.run();
        CHECK(isOpen() == !written);
        rig.restartAsSupervisor();
        CHECK(isOpen() == !written);
        rig.run();
        rig.start();
        CHECK(isOpen() == !written);
        rig.run();
        rig.quit();
        rig.start();
        CHECK(isOpen() == written);
        CHECK(rig.performance().venue().projection.gamma == 2);
        rig.quit();
    }
}

TEST_CASE("network access that an earlier release saved from the panel has ended, and a person's has not") {
    const Folder folder;
    const Path file = folder.write("club.yaml", "version: 1\n");
    const auto load = [&](const std::string& adjustments) {
        folder.write("club.adjusted.yaml", adjustments);
        Diagnostics diagnostics;
        return loadVenue(file, diagnostics);
    };
    const std::string keys = "version: 1\ngamma: 2\nosc: {lan: true}\n";
    const Venue ticked =
        load("# Adjusted in the panel, which rewrites this file. Copy it to start a venue file of your own.\n" + keys)
            .adjusted;
    CHECK_FALSE(ticked.osc.lan);
    CHECK(ticked.projection.gamma == 2);
    CHECK(load(adjustmentsText(load(keys))).adjusted.osc.lan);
}

}  // namespace pvj::test
