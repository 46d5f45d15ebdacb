#include "live/output/frame_pacer.hpp"

#include "live/output/scale_governor.hpp"
#include "live/output/screens.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

/// Where a driver makes the loop wait for vsync.
enum class Wait { InSwap, AfterSwap, AtNextDraw };

/// The engine's loop on a fake clock, with a model of a driver that has two back buffers.
struct ModelLoop {
    double refreshRate = 60;  ///< The true one. The pacer is told it rounded.
    Wait wait = Wait::InSwap;
    bool wantsHalfRate = false;
    bool timerCountsWait = false;  ///< As Intel's does.
    bool isFullscreen = true;
    bool isCovered = false;  ///< The desktop then takes one frame a second.

    FramePacer pacer{};
    ScaleGovernor governor{};
    VsyncGuard guard{};
    bool waitsForVsync = true;  ///< In the last frame.
    double now = 100;
    double shownAt = 100, bufferFreeAt = 100, gpuDoneAt = 100;
    std::uint64_t frames = 0;

    Cadence cadence() const { return Cadence::of(std::round(refreshRate), wantsHalfRate); }
    double period() const { return cadence().refreshesPerFrame / refreshRate; }

    /// `load` is the GPU's work at full scale, in periods. Returns the show's step.
    double frame(double load) {
        const double step = pacer.startFrame(now, cadence());
        governor.advance(step, pacer.isLate());
        now += period() * (0.05 + 0.004 * static_cast<double>(randomAt(7, frames++) % 100));
        const double timerStart = now;
        now = std::max(now, bufferFreeAt);
        const double work = load * period() * governor.scale() * governor.scale();
        governor.measure((work + (timerCountsWait ? now - timerStart : 0)) / period(), governor.scale());

        gpuDoneAt = std::max(gpuDoneAt, now) + work;
        swap();
        now += pacer.restAfter(now);
        return step;
    }
    void swap() {
        const double start = now;
        waitsForVsync = guard.refreshesToWait(now, cadence(), isFullscreen) > 0;
        if (!waitsForVsync) {
            shownAt = bufferFreeAt = now;
            return;
        }
        bufferFreeAt = shownAt;
        shownAt = std::max(std::ceil(gpuDoneAt * refreshRate) / refreshRate, shownAt + (isCovered ? 1 : period()));
        if (wait == Wait::InSwap) now = shownAt;
        if (wait == Wait::AfterSwap) now = std::max(now, bufferFreeAt);
        guard.noteWait(start, now);
    }
    void run(double seconds, double load) {
        for (const double end = now + seconds; now < end;) frame(load);
    }
};

template <typename Test>
void forEachDriver(const Test& test) {
    for (const double rate : {50.0, 59.94, 60.0, 120.0, 144.0}) {
        for (const Wait wait : {Wait::InSwap, Wait::AfterSwap, Wait::AtNextDraw}) {
            for (const bool isHalf : {false, true}) {
                INFO(rate, " Hz, wait ", static_cast<int>(wait), ", half rate ", isHalf);
                ModelLoop loop{.refreshRate = rate, .wait = wait, .wantsHalfRate = isHalf, .timerCountsWait = true};
                test(loop);
            }
        }
    }
}

}  // namespace

TEST_CASE("under vsync the show steps evenly, keeps to the clock, and an idle GPU keeps its full scale") {
    forEachDriver([](ModelLoop& loop) {
        loop.run(1, 0.2);
        const std::int64_t lateAtStart = loop.pacer.lateFrames();
        const double from = loop.now;
        double shown = 0;
        while (loop.now < from + 120) {
            const double step = loop.frame(0.2);
            REQUIRE(std::abs(step - loop.period()) < 0.001);
            shown += step;
        }
        CHECK(std::abs(shown - (loop.now - from)) < 2 * loop.period());
        CHECK(loop.pacer.lateFrames() == lateAtStart);
        CHECK(loop.governor.scale() == 1);
    });
}

TEST_CASE("a stall is made up in whole refreshes, and costs no resolution") {
    forEachDriver([](ModelLoop& loop) {
        loop.run(3, 0.2);
        const std::int64_t lateBefore = loop.pacer.lateFrames();
        loop.now += 0.1;
        for (int frame = 0; frame < 200; ++frame) {
            const double refreshes = loop.frame(0.2) * loop.refreshRate;
            REQUIRE(std::abs(refreshes - std::round(refreshes)) / loop.refreshRate < 0.001);
        }
        CHECK(loop.pacer.lateFrames() > lateBefore);
        CHECK(loop.governor.scale() > 0.9);
    });
}

TEST_CASE("the scale falls until a heavy scene fits, and returns after it even if the timer counts the wait") {
    forEachDriver([](ModelLoop& loop) {
        loop.run(10, 1.8);
        CHECK(loop.governor.scale() < 0.76);
        CHECK(loop.governor.finishes() == 1);
        loop.run(60, 0.2);
        CHECK(loop.governor.scale() == 1);
    });
}

TEST_CASE("the finishes go when the lowest scale is not enough, and return with the scale") {
    forEachDriver([](ModelLoop& loop) {
        loop.run(15, 7);
        CHECK(loop.governor.scale() == ScaleGovernor::kLowest);
        CHECK(loop.governor.finishes() == 0);
        loop.run(60, 0.2);
        CHECK(loop.governor.finishes() == 1);
    });
}

TEST_CASE("a covered output keeps the show's rate, and a fullscreen one returns to vsync once it is seen again") {
    forEachDriver([](ModelLoop& loop) {
        // The swap chain's one-pixel clear is the next draw, so the guard sees that wait as one after the swap.
        if (loop.wait == Wait::AtNextDraw) return;
        loop.run(1, 0.2);
        loop.isCovered = true;
        const std::uint64_t before = loop.frames;
        loop.run(300, 0.2);
        CHECK(static_cast<double>(loop.frames - before) * loop.period() > 293);
        loop.isCovered = false;
        loop.run(161, 0.2);
        CHECK(loop.waitsForVsync);

        // After that, a short cover costs only a short time without vsync.
        loop.isCovered = true;
        loop.run(2, 0.2);
        CHECK_FALSE(loop.waitsForVsync);
        loop.isCovered = false;
        loop.run(5, 0.2);
        CHECK(loop.waitsForVsync);
    });

    ModelLoop window{.isFullscreen = false, .isCovered = true};
    window.run(10, 0.2);
    CHECK(window.pacer.lateFrames() == 0);
    CHECK(window.pacer.fps() == Approx(60).epsilon(0.02));
}

TEST_CASE("a fullscreen output sets the pace ahead of a window") {
    OutputStates windows{{.name = "window", .isVisible = true}, {.name = "wall", .hasMonitorsSize = true}};
    CHECK(pacingOutput(windows).name == "window");
    windows[1].isVisible = true;
    CHECK(pacingOutput(windows).name == "wall");
}

TEST_CASE("half rate applies from 100 Hz") {
    CHECK(Cadence::of(144, true).frameSeconds() == Approx(1.0 / 72));
    CHECK(Cadence::of(60, true).frameSeconds() == Approx(1.0 / 60));
}

TEST_CASE("without vsync the frame rate is capped, and a slow frame is counted once") {
    FramePacer pacer;
    double now = 50;
    for (int frame = 0; frame < 600; ++frame) {
        const double seconds = pacer.startFrame(now, {});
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
        pacer.startFrame(frame / 59.94, {});
        REQUIRE(pacer.restAfter((frame + 1) / 59.94) == 0);
    }
}

}  // namespace pvj::test
