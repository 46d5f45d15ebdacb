#include "live/sending/readback_ring.hpp"
#include "live/sending/settled_size.hpp"
#include "offline/headless_context.hpp"
#include "support/performance_rig.hpp"

namespace pvj::test {

TEST_CASE("the readback ring drops frames while its reader holds them, and gives each upright and opaque") {
    const HeadlessContext context;
    ReadbackRing ring;
    const gl::RenderTarget source({1, 2}, GL_RGBA8);
    const std::array<std::uint8_t, 8> bottomThenTop{1, 2, 3, 0, 10, 20, 30, 0};
    source.texture().bind(0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 2, GL_RGBA, GL_UNSIGNED_BYTE, bottomThenTop.data());
    const auto bytesOf = [](const LentFrame& frame) {
        return std::vector<int>(frame.bytes.get(), frame.bytes.get() + 8);
    };

    int started = 0;
    std::vector<LentFrame> held;
    for (int frame = 0; frame < 20; ++frame) {
        started += ring.start(source, {.size = {1, 2}, .time = 1.0 * frame}) ? 1 : 0;
        glFinish();
        std::ranges::move(ring.collect(), std::back_inserter(held));
    }
    CHECK(started == 4);
    REQUIRE(held.size() == 4);
    CHECK(held.back().time == 3);
    CHECK(bytesOf(held.front()) == std::vector{10, 20, 30, 255, 1, 2, 3, 255});

    held.pop_back();
    REQUIRE(ring.start(source, {.size = {1, 2}, .order = LentFrame::Order::Bgra}));
    glFinish();
    CHECK(bytesOf(ring.collect().at(0)) == std::vector{30, 20, 10, 255, 3, 2, 1, 255});
    CHECK(glGetError() == GL_NO_ERROR);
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
