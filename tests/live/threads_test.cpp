#include <atomic>

#include "devices/osc/osc_codec.hpp"
#include "formats/set/stored_scenes_file.hpp"
#include "live/devices/devices.hpp"
#include "live/performance.hpp"
#include "media/clip_writer.hpp"
#include "media/source_registry.hpp"
#include "support/performance_rig.hpp"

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
    Disk disk(log);
    Performance performance(options, startByHand(options, log), disk);
    Devices devices({}, false, log);
    const std::jthread sender([&options](const std::stop_token& stop) {
        const UdpSocket socket({kLoopbackHost, 0});
        for (; !stop.stop_requested(); sleepSeconds(0.001))
            socket.send({kLoopbackHost, static_cast<std::uint16_t>(*options.osc.port)},
                        encodeOsc({"/layer/a/x", {0.5}}));
    });
    FakeLoader loader;
    FramePlan plan;
    const auto frameShows = [&](double size) {
        const double now = steadySeconds();
        disk.poll(now);
        performance.followFiles(loader, 16.0 / 9);
        devices.follow(performance.venue(), performance.show(), performance.sending(), now);
        for (const InputEvent& event : devices.takeInput().items) performance.handle(event, now);
        performance.finishInput(now);
        plan = performance.advance({.seconds = kFrame}, loader);
        return plan.portals.at(0).values["x"] == 0.5 && plan.portals[0].values["size"] == size;
    };
    repeatUntil([&] { return frameShows(0.1); });
    writeFileWhole(options.set, text + "0.25}]");
    repeatUntil([&] { return frameShows(0.25); });
    performance.handle(request::SetValue{.address = "/scene/store"}, {}, steadySeconds());
    repeatUntil([&] { return frameShows(0.25) && isThere(storedScenesFile(options.set)); });
    performance.finish();
    disk.saver.finish(60);

    Diagnostics diagnostics;
    CHECK(loadSet(options.set, diagnostics).show.scenes == performance.show().set()->scenes);
    CHECK(plansOfTake(options.record).back() == plan);
}

TEST_CASE("a stream gives the right frame however it is asked to jump") {
    const Folder folder;
    ClipWriter writer(folder.path / "a.mp4", {{32, 32}, 10});
    for (int frame = 0; frame < 10; ++frame) writer.addFrame({{32, 32}, std::vector<std::uint8_t>(4096, 255)});
    writer.finish();
    const std::unique_ptr<VideoStream> stream = SourceRegistry().play(SourceSpec::fromPath(folder.path / "a.mp4"));
    for (std::uint64_t trial = 0; trial < 60; ++trial) {
        const double seconds = static_cast<double>(randomAt(4, trial) % 70) / 10;
        const std::shared_ptr<const VideoFrame> frame =
            stream->frameAt(seconds + 0.05, {.to = 1, .duration = 1}, trial % 3 != 0);
        if (trial % 3 != 0) REQUIRE(frame->time == Approx(seconds));
    }
}

}  // namespace pvj::test
