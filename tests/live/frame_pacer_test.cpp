#include "live/output/frame_pacer.hpp"

#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("without vsync the frame rate is capped; a slow frame is counted and not made up for") {
    FramePacer pacer;
    double now = 50;
    for (int frame = 0; frame < 600; ++frame) {
        const double seconds = pacer.startFrame(now, 60);
        if (frame > 0) REQUIRE(seconds > 0.008);
        now += frame == 300 ? 0.1 : 0.002;
        now += pacer.restAfter(now);
    }
    CHECK(pacer.fps() == Approx(60).epsilon(0.01));
    CHECK(pacer.lateFrames() == 1);
}

TEST_CASE("with vsync the cap never sleeps") {
    FramePacer pacer;
    for (int frame = 0; frame < 600; ++frame) {
        pacer.startFrame(frame / 59.94, 60);
        REQUIRE(pacer.restAfter((frame + 1) / 59.94) == 0);
    }
}

TEST_CASE("render scale falls smoothly before frames are lost, ignores one slow frame, and recovers") {
    ScaleGovernor governor;
    const auto run = [&governor](double fullLoad, int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            const double before = governor.scale();
            governor.observe(fullLoad * before * before, before, kFrame);
            REQUIRE(std::abs(governor.scale() - before) < 0.01);
        }
    };
    run(0.4, 100);
    run(30, 1);
    run(0.4, 1);
    CHECK(governor.scale() == 1);
    run(0.95, 100);
    CHECK(governor.scale() < 0.96);
    run(2, 100);
    CHECK(2 * governor.scale() * governor.scale() == Approx(0.85).epsilon(0.01));
    run(0.5, 300);
    CHECK(governor.scale() == 1);
}

}  // namespace pvj::test
