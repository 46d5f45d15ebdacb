// Pulls every frame of each clip through the show's own streams, all at once and as fast as they come.
// Usage: portalvj-video-decode FRAMES_A_SECOND FRAMES CLIP...
#include <fmt/core.h>

#include <ctime>

#include "base/time.hpp"
#include "media/source_registry.hpp"

int main(int argc, char** argv) {
    if (argc < 4) return 2;
    const double rate = std::stod(argv[1]);
    const int frames = std::stoi(argv[2]);
    const pvj::SourceRegistry source;
    std::vector<std::pair<std::unique_ptr<pvj::VideoStream>, pvj::ClipSpan>> streams;
    for (int clip = 3; clip < argc; ++clip) {
        const pvj::SourceSpec file = pvj::SourceSpec::fromPath(argv[clip]);
        const double duration = source.probe(file).duration;
        streams.emplace_back(source.play(file), pvj::ClipSpan{.to = duration, .duration = duration});
    }
    const double start = pvj::steadySeconds();
    const std::clock_t processorStart = std::clock();
    for (int frame = 0; frame < frames; ++frame) {
        for (const auto& [stream, span] : streams) {
            if (!stream->frameAt(frame / rate, span, true)) return 1;
        }
    }
    const double seconds = pvj::steadySeconds() - start;
    const double processorSeconds = static_cast<double>(std::clock() - processorStart) / CLOCKS_PER_SEC;
    fmt::print("{:.2f} ms a frame, {:.1f} times real time, {:.2f} ms of processor time a frame\n",
               1000 * seconds / frames, frames / rate / seconds, 1000 * processorSeconds / frames);
}
