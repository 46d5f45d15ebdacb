#include <atomic>

#include "devices/osc/osc_codec.hpp"
#include "live/performance.hpp"
#include "media/clip_writer.hpp"
#include "media/media_source.hpp"
#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("input, reloads, saving and recording run on their threads while frames go on") {
    const Folder folder;
    const std::string text = "version: 1\nlayers: [{name: a, image: a.jpg, size: ";
    Log log(Log::Output::None);
    PlayOptions options;
    options.set = folder.write("set.yaml", text + "0.1}]");
    options.osc.port = 20000 + getpid() % 20000;
    options.feedbackPort = 0;
    options.record = folder.path / "a.take";
    Performance performance(options, log);
    const std::jthread sender([&options](const std::stop_token& stop) {
        const UdpSocket socket({kLoopbackHost, 0});
        for (; !stop.stop_requested(); sleepSeconds(0.001))
            socket.send({kLoopbackHost, static_cast<std::uint16_t>(*options.osc.port)},
                        encodeOsc({"/layer/a/x", {0.5}}));
    });
    FakeLoader loader;
    LayerValues values;
    for (int frame = 0; frame < 5000 && (values["size"] != 0.25 || values["x"] != 0.5); ++frame, sleepSeconds(0.004)) {
        if (frame % 100 == 50) writeFileWhole(options.set, text + "0.25}]");
        values = performance.advance(steadySeconds(), {kFrame}, loader).portals.at(0).values;
    }
    CHECK(values["size"] == 0.25);
    CHECK(values["x"] == 0.5);
    performance.finish();
}

TEST_CASE("a stream gives the right frame however it is asked to jump") {
    const Folder folder;
    ClipWriter writer(folder.path / "a.mp4", {{32, 32}, 10});
    for (int frame = 0; frame < 10; ++frame) writer.addFrame({{32, 32}, std::vector<std::uint8_t>(4096, 255)});
    writer.finish();
    const std::unique_ptr<VideoStream> stream = MediaSource().play(folder.path / "a.mp4", 0);
    for (std::uint64_t trial = 0; trial < 60; ++trial) {
        const double seconds = static_cast<double>(randomAt(4, trial) % 70) / 10;
        const std::shared_ptr<const VideoFrame> frame = stream->frameAt(seconds + 0.05, trial % 3 != 0);
        if (trial % 3 != 0) REQUIRE(frame->time == Approx(seconds));
    }
}

}  // namespace pvj::test
