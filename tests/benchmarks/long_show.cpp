// Plays a set, or the demo, for hours on a fake clock, under input, reloads, replugs and vanishing pictures, and draws
// every hundredth frame. Fails on a black frame, or if memory, GL objects, threads or descriptors grow after the second
// hour. Usage: portalvj-long-show [HOURS [SET]]
#include <fmt/core.h>

#include "control/controller.hpp"
#include "formats/loading.hpp"
#include "live/files/set_files.hpp"
#include "media/stills/stills.hpp"
#include "media/text_provider.hpp"
#include "offline/headless_context.hpp"
#include "render/frame_renderer.hpp"
#include "render/textures/plan_textures.hpp"
#include "session/set_and_file.hpp"
#include "session/set_session.hpp"

#include <fstream>

namespace pvj {
namespace {

/// The shipped pictures, small, with a different fifth of them missing every minute.
struct FlakyDisk : SourceProvider {
    Picture decode(const SourceSpec& source, std::size_t /*maxPixels*/) const override {
        if (source.isText()) return texts.decode(source, 20'000);
        if (randomAt(SourceHash()(source), minute) % 5 == 0) throw Failure("gone");
        return stills.decode(source, 20'000);
    }
    SourceFacts probe(const SourceSpec& source) const override {
        return source.isText() ? texts.probe(source) : stills.probe(source);
    }
    StillProvider stills;
    TextProvider texts;
    std::uint64_t minute = 0;
};

/// Resident megabytes, GL objects, threads, descriptors.
std::array<long, 4> resources() {
    long pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    const auto entries = [](const char* folder) {
        return std::distance(std::filesystem::directory_iterator(folder), {});
    };
    return {pages / 256, gl::liveObjects(), entries("/proc/self/task"), entries("/proc/self/fd")};
}

/// Titles that never repeat, the acts, the palettes and the rack, in turn.
OscMessage messageOfTheNight(std::uint64_t count) {
    switch (count % 5) {
        case 0: return {"/title/text", {fmt::format("Guest number {}", count)}};
        case 1: return {"/act/next", {}};
        case 2: return {"/title/hide", {}};
        case 3: return {"/palette/next", {}};
        default: return {"/rack/split/latch", {static_cast<double>(count % 2)}};
    }
}

int longShow(double hours, const std::string& name) {
    constexpr std::uint64_t kFramesAMinute = 1800;
    Log log(Log::Output::None);
    const HeadlessContext context;
    FlakyDisk disk;
    PictureCache pictures(disk, {600'000, 0, 20'000, true}, log);
    ProgramCache programs(log);
    PlanTextures textures(pictures, disk, programs, log);
    FrameRenderer renderer(programs, log);
    const gl::RenderTarget target({160, 90}, GL_RGBA8);
    const SetFile set = loadSetOrFail(findSet(name), log);
    History history;
    SetSession session(set.show, {.path = "demo", .file = asWrittenInFile(set)}, history);
    Controller controller(log, 9000);
    const std::vector<Mapping> mappings = loadPlayableSet(findSet(name), {}, {}).mappings;

    std::array<long, 4> early{};
    long blackFrames = 0;
    struct SessionSink : CommandSink {
        explicit SessionSink(SetSession& sessionIn) : session(sessionIn) {}
        void apply(const Command& command) override { session.apply(command); }
        SetSession& session;
    } sink(session);
    PortId port = 0;
    for (std::uint64_t frame = 0; static_cast<double>(frame) <= hours * 60 * kFramesAMinute; ++frame) {
        const double now = static_cast<double>(frame) / 30;
        if (frame % kFramesAMinute == 0) {
            controller.handle(MidiPortEvent{port, false, ""}, {session.show(), sink, now});
            ++disk.minute;
            // Each reload is a step for Undo. With two a minute its history is full before memory is first compared.
            for (const double height : {0.1, static_cast<double>(disk.minute % 10) / 100}) {
                SetFile edited = set;
                edited.show.settings.push_back({"/camera/y", height});
                session.reload(edited, session.mappings());
            }
            controller.setMappings(mappings);
            controller.handle(MidiPortEvent{++port, true, "nanoKONTROL2"}, {session.show(), sink, now});
        }
        const ControlContext controls{session.show(), sink, now};
        for (std::uint64_t message = 0; message < (frame % 900 == 0 ? 2000 : 1); ++message) {
            const std::uint64_t random = randomAt(frame, message);
            controller.handle(MidiEvent{port, {0xb0, 17, static_cast<std::uint8_t>(random % 64)}, now}, controls);
            controller.handle(OscEvent{{kLoopbackHost + static_cast<std::uint32_t>(frame / 900 % 20), 1},
                                       {{random % 2 == 0 ? "/camera/x" : fmt::format("/stray/{}", random),
                                         {static_cast<double>(random % 9) / 30}}},
                                       now},
                              controls);
        }
        if (frame % 600 == 300)
            controller.handle(OscEvent{{kLoopbackHost, 1}, {messageOfTheNight(frame / 600)}, now}, controls);
        controller.finishInput(controls);
        const FramePlan& plan = session.advance({1.0 / 30}, pictures);
        pictures.update();
        if (frame % 10 == 0) controller.takeOutput(session.show(), now);
        blackFrames += plan.portals.empty() ? 1 : 0;
        if (frame % 100 == 0) {
            renderer.workAhead();
            renderer.draw(textures.prepare(plan, target.size()), {target.framebuffer(), target.size()});
            Image image{target.size(), std::vector<std::uint8_t>(target.size().area() * 4)};
            glReadPixels(0, 0, image.size.width, image.size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
            blackFrames +=
                std::ranges::count_if(image.pixels, [](std::uint8_t level) { return level > 24 && level < 255; }) < 500
                    ? 1
                    : 0;
        }
        if (frame % (60 * kFramesAMinute) != 0 || frame == 0) continue;
        const std::array<long, 4> used = resources();
        fmt::print("hour {}: {} MB, {} GL objects, {} threads, {} descriptors, {} black frames\n",
                   frame / 60 / kFramesAMinute, used[0], used[1], used[2], used[3], blackFrames);
        if (frame <= 120 * kFramesAMinute) early = used;
    }
    const std::array<long, 4> late = resources();
    return blackFrames == 0 && late[0] <= early[0] + 16 && late[1] <= early[1] + 16 && late[2] <= early[2] &&
                   late[3] <= early[3]
               ? 0
               : 1;
}

}  // namespace
}  // namespace pvj

int main(int argc, char** argv) {
    return pvj::longShow(argc > 1 ? std::stod(argv[1]) : 12, argc > 2 ? argv[2] : "");
}
