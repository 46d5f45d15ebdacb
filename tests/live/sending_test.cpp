#include "live/sinks/frame_reader.hpp"
#include "live/sinks/settled_size.hpp"
#include "live/sinks/sink_list.hpp"
#include "offline/headless_context.hpp"
#include "support/performance_rig.hpp"

namespace pvj::test {

TEST_CASE("the frame reader drops frames while its reader holds them, and gives each upright and opaque") {
    const HeadlessContext context;
    FrameReader reader;
    const gl::RenderTarget source({1, 2}, GL_RGBA8);
    const std::array<std::uint8_t, 8> bottomThenTop{1, 2, 3, 0, 10, 20, 30, 0};
    source.texture().bind(0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 2, GL_RGBA, GL_UNSIGNED_BYTE, bottomThenTop.data());
    const auto frameAt = [&source](double time) {
        return FinishedFrame{.framebuffer = source.framebuffer(), .size = source.size(), .time = time};
    };
    const auto bytesOf = [](const LentFrame& frame) {
        return std::vector<int>(frame.bytes.get(), frame.bytes.get() + 8);
    };

    int started = 0;
    std::vector<LentFrame> held;
    for (int frame = 0; frame < 20; ++frame) {
        started += reader.start(frameAt(frame), {1, 2}) ? 1 : 0;
        glFinish();
        std::ranges::move(reader.collect(), std::back_inserter(held));
    }
    CHECK(started == 4);
    REQUIRE(held.size() == 4);
    CHECK(held.back().time == 3);
    CHECK(bytesOf(held.front()) == std::vector{10, 20, 30, 255, 1, 2, 3, 255});

    held.pop_back();
    REQUIRE(reader.start(frameAt(0), {1, 2}, LentFrame::Order::Bgra));
    glFinish();
    CHECK(bytesOf(reader.collect().at(0)) == std::vector{30, 20, 10, 255, 3, 2, 1, 255});
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("a sink that fails is left out until it has been switched off and on, and the other sinks go on") {
    struct CountingSink : FrameSink {
        Need need() const override { return currentNeed; }
        void take(const FinishedFrame& /*frame*/) override {
            ++frames;
            if (fails) throw Failure("no cable");
        }
        Need currentNeed = Need::DrawnFrames;
        bool fails = false;
        int frames = 0;
    };
    Log log(Log::Output::None);
    SinkList sinks(log);
    CountingSink& lights = sinks.add("the lights", std::make_unique<CountingSink>());
    const CountingSink& other = sinks.add("another", std::make_unique<CountingSink>());
    const auto runThreeFrames = [&sinks] {
        for (int frame = 0; frame < 3; ++frame) {
            sinks.follow({.venue = Venue{}, .sending = Sending{}, .sound = {}});
            sinks.take({});
        }
    };

    lights.currentNeed = FrameSink::Need::WholeCanvas;
    lights.fails = true;
    runThreeFrames();
    CHECK(sinks.need() == FrameSink::Need::WholeCanvas);
    CHECK(lights.frames == 1);
    CHECK(other.frames == 3);
    CHECK(wasWarned(log, "switched off the lights: no cable"));

    lights.currentNeed = FrameSink::Need::Nothing;
    lights.fails = false;
    runThreeFrames();
    CHECK(sinks.need() == FrameSink::Need::DrawnFrames);
    CHECK(lights.frames == 1);

    lights.currentNeed = FrameSink::Need::EveryFrame;
    runThreeFrames();
    CHECK(lights.frames == 4);
}

TEST_CASE("receivers get a new size only once it has held for a second") {
    SettledSize size;
    CHECK(size.follow({100, 50}, 10) == Size{100, 50});
    for (int step = 1; step < 30; ++step) CHECK(size.follow({100 + step, 50}, 10 + step * 0.1) == Size{100, 50});
    CHECK(size.follow({129, 50}, 14) == Size{129, 50});
}

TEST_CASE("a stream from the panel goes on after the supervisor's restart, and not after a start by hand") {
    PerformanceRig rig("layers: []");
    rig.start();
    rig.ask(request::Stream{.isOn = true, .address = "ftp://host/SECRET"});
    CHECK(rig.performance().sending() == Sending{});
    CHECK(wasWarned(rig.log, "srt:// or rtmp://"));
    CHECK_FALSE(wasWarned(rig.log, "SECRET"));

    rig.ask(request::Stream{.isOn = true, .address = "rtmp://127.0.0.1/live/SECRET"});
    rig.ask(request::Share{true});
    rig.run();
    rig.restartAsSupervisor();
    CHECK(rig.performance().sending() == Sending{true, true, "rtmp://127.0.0.1/live/SECRET"});
    rig.run();
    rig.start();
    CHECK(rig.performance().sending() == Sending{});
}

}  // namespace pvj::test
