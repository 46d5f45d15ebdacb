#include "display/monitor_choice.hpp"

#include <doctest/doctest.h>

#include <array>

namespace pvj::test {

TEST_CASE("the output follows its monitor by name, and never lands on another") {
    using Mode = MonitorChoice::Mode;
    const Monitor laptop{"eDP-1", {0, 0, {1920, 1080}}, 60, true};
    const Monitor projector{"HDMI-1", {1920, 0, {1280, 720}}};
    const Monitor desk{"DP-1", {3200, 0, {1280, 720}}};
    MonitorChoice choice = MonitorChoice::monitor("");

    SUBCASE("a window until a projector comes") {
        CHECK(choice.place({laptop}).mode == Mode::Window);
        CHECK(choice.place({laptop, projector}).monitor == projector);
    }
    SUBCASE("hidden while it is unplugged or mirrors the laptop") {
        CHECK(choice.place({laptop, projector, desk}).monitor == projector);
        CHECK(choice.place({laptop, desk}).mode == Mode::Hidden);
        CHECK(choice.place({laptop, {"HDMI-1", {0, 0, {1280, 720}}}}).mode == Mode::Hidden);
        CHECK(choice.place({laptop, desk, {"HDMI-2", projector.rect}}).monitor.name == "HDMI-2");
    }
    SUBCASE("a number means the monitor that had it at the start") {
        choice = MonitorChoice::monitor("2");
        CHECK(choice.place({laptop, projector, desk}).monitor == projector);
        CHECK(choice.place({laptop, desk}).mode == Mode::Hidden);
    }
}

TEST_CASE("no two outputs get one monitor, and none takes the place of an identical one that is unplugged") {
    const Monitor laptop{"eDP-1", {0, 0, {1920, 1080}}, 60, true};
    const Monitor one{"HDMI-1", {1920, 0, {1280, 720}}};
    const Monitor two{"DP-1", {3200, 0, {1280, 720}}};
    std::array choices{MonitorChoice::monitor(""), MonitorChoice::monitor("")};
    const auto places = [&](const std::vector<Monitor>& monitors) {
        std::string text;
        for (const MonitorChoice::Placement& placement : placeAll({&choices.front(), &choices.back()}, monitors)) {
            const std::array<std::string, 3> words{"window", placement.monitor.name, "hidden"};
            text += words.at(static_cast<std::size_t>(placement.mode)) + (placement.sharesWithPanel ? "+panel " : " ");
        }
        return text;
    };

    SUBCASE("left to choose") {
        CHECK(places({laptop, one}) == "HDMI-1 window ");
        CHECK(places({laptop, one, two}) == "HDMI-1 DP-1 ");
        CHECK(places({laptop, two}) == "hidden DP-1 ");
        CHECK(places({laptop, one}) == "HDMI-1 hidden ");
        CHECK(places({laptop, two, one}) == "HDMI-1 DP-1 ");
        choices[1] = MonitorChoice::monitor("HDMI-1");
        CHECK(places({laptop, one, two}) == "DP-1 HDMI-1 ");
    }
    SUBCASE("named, and never there together") {
        choices = {MonitorChoice::monitor("HDMI-1"), MonitorChoice::monitor("DP-1")};
        CHECK(places({laptop, one}) == "HDMI-1 hidden ");
        CHECK(places({laptop, two}) == "hidden DP-1 ");
    }
    SUBCASE("one monitor by its name and by its number") {
        choices = {MonitorChoice::monitor("2"), MonitorChoice::monitor("hdmi-1")};
        CHECK(places({laptop, one, two}) == "HDMI-1 hidden ");
    }
    SUBCASE("with no monitor left, the panel shares the laptop's") {
        choices[1] = MonitorChoice::monitor("eDP-1");
        CHECK(places({laptop, one, two}) == "HDMI-1 eDP-1 ");
        CHECK(places({laptop, one}) == "HDMI-1 eDP-1+panel ");
    }
}

TEST_CASE("under Xwayland's rising names the projector is known by more than its name") {
    using Mode = MonitorChoice::Mode;
    int counter = 0;
    const auto plugged = [&counter](int x, Size size, bool primary) {
        return Monitor{.name = "XWAYLAND" + std::to_string(counter++), .rect = {x, 0, size}, .primary = primary};
    };
    // The second is the hard case: nothing but its role tells the projector from the laptop.
    for (const Size size : {Size{1280, 720}, Size{1920, 1080}}) {
        for (const std::string asked : {"", "2", "XWAYLAND1", "XWAYLAND77"}) {
            INFO(asked, " at ", size.width);
            counter = 0;
            MonitorChoice choice = MonitorChoice::monitor(asked);
            const Monitor laptop = plugged(0, {1920, 1080}, true);
            CHECK(choice.place({laptop, plugged(1920, size, false)}).monitor.rect.x == 1920);
            CHECK(choice.place({laptop}).mode == Mode::Hidden);
            const Monitor replugged = plugged(1920, size, false);
            CHECK(choice.place({laptop, replugged}).monitor == replugged);

            // Super+P: the projector alone, the laptop alone, and both.
            CHECK(choice.place({{replugged.name, {0, 0, size}, 60, true}}).mode == Mode::Fullscreen);
            const Monitor renamed = plugged(0, {1920, 1080}, true);
            CHECK(choice.place({renamed}).mode == Mode::Hidden);
            const MonitorChoice::Placement last = choice.place({renamed, plugged(1920, size, false)});
            CHECK(last.mode == Mode::Fullscreen);
            CHECK(last.monitor.rect.x == 1920);
        }
    }
}

TEST_CASE("the primary is covered only by choice, and NVIDIA is told the projector") {
    const std::vector<Monitor> monitors{{"eDP-1", {0, 0, {1920, 1080}}, 144, true}, {"HDMI-1", {1920, 0, {1280, 720}}}};
    CHECK(MonitorChoice::monitor("edp-1").place(monitors).monitor.primary);
    CHECK(monitorToSyncTo(MonitorChoice::monitor(""), monitors) == "HDMI-1");
    CHECK(monitorToSyncTo(MonitorChoice::monitor("DP-2"), monitors) == "DP-2");
    CHECK(monitorToSyncTo(MonitorChoice::window(), monitors) == "");
}

TEST_CASE("Wayland's names and real pixels are paired with X's monitors, also when X is scaled") {
    std::vector<Monitor> monitors{{"XWAYLAND0", {0, 0, {2880, 1800}}, 60, true},
                                  {"XWAYLAND1", {2880, 0, {3840, 2160}}}};
    CHECK(lastingName(monitors, 1) == "2");
    REQUIRE(addWaylandFacts(monitors, {{"HDMI-1", "Beamer", {1440, 0, {1920, 1080}}, {1920, 1080}, 50},
                                       {"eDP-1", "", {0, 0, {1440, 900}}, {2880, 1800}, 60}}));
    CHECK(lastingName(monitors, 1) == "HDMI-1");
    CHECK(monitors[1].pixelDensity() == 0.5);
    CHECK(scalingProblem(monitors[0]) == "");
    CHECK(scalingProblem(monitors[1]) != "");
}

}  // namespace pvj::test
