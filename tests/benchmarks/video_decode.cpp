// Pulls every frame of each clip through the show's own streams, all at once and as fast as they come.
// Usage: portalvj-video-decode FRAMES_A_SECOND FRAMES CLIP...
#include <fmt/core.h>

#include <thread>

#include "base/time.hpp"
#include "media/source_registry.hpp"

int main(int argc, char** argv) {
    if (argc < 4) return 2;
    const double rate = std::stod(argv[1]);
    const int frames = std::stoi(argv[2]);
    const pvj::SourceRegistry source;
    const double start = pvj::steadySeconds();
    std::vector<std::unique_ptr<pvj::VideoStream>> streams;
    for (int clip = 3; clip < argc; ++clip) streams.push_back(source.play(pvj::SourceSpec::fromPath(argv[clip]), 0));
    for (int frame = 0; frame < frames; ++frame) {
        for (const auto& stream : streams) {
            if (!stream->frameAt(frame / rate, true)) return 1;
        }
    }
    const double seconds = pvj::steadySeconds() - start;
    fmt::print("{:.2f} ms a frame, {:.1f} times real time\n", 1000 * seconds / frames, frames / rate / seconds);
}
