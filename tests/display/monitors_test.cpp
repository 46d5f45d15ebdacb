#include "display/monitors.hpp"

#include <doctest/doctest.h>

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

}  // namespace pvj::test
