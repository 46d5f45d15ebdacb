// Hears raw mono 32-bit floats from standard input. For every 20 ms it prints the seconds, the count of the show's
// clock, the passage and the tension. The processor time of the hearing goes to standard error.
// Usage: portalvj-beat-tracking SAMPLE_RATE [--whole-song] < SAMPLES
#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "audio/whole_song.hpp"
#include "tempo/beat_clock.hpp"

int main(int argc, char** argv) {
    using namespace pvj;
    const bool isWhole = argc == 3 && std::string_view(argv[2]) == "--whole-song";
    const double rate = argc == 2 || isWhole ? std::atof(argv[1]) : 0;
    if (!(rate >= 8000 && rate <= 384000)) {
        fmt::print(stderr, "Usage: portalvj-beat-tracking SAMPLE_RATE [--whole-song] < SAMPLES\n");
        return 2;
    }
    MusicListener listener(rate);
    std::vector<MusicListener::Step> steps;
    std::vector<float> block(static_cast<std::size_t>(rate));
    while (const std::size_t count = std::fread(block.data(), sizeof(float), block.size(), stdin))
        listener.feed(std::span(block).first(count),
                      [&steps](const MusicListener::Step& step) { steps.push_back(step); });
    const double length = static_cast<double>(steps.size()) * kStepSeconds;
    fmt::print(stderr, "{:.2f}% of a core\n", 100 * threadSeconds() / length);

    const WholeSong song(steps);
    BeatClock clock;
    double bpm = MusicalTime{}.bpm;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const double seconds = static_cast<double>(index + 1) * kStepSeconds;
        const Heard heard = isWhole ? song.at(seconds) : steps[index].heard;
        if (heard.beat) bpm = heard.beat->bpm;
        std::optional<BeatReading> reading = heard.reading();
        if (reading) reading->isKnownAhead = isWhole;
        clock.advance(kStepSeconds, bpm, 0, reading);
        fmt::print("{:.2f} {:.5f} {} {:.3f}\n", seconds, clock.music().beat, static_cast<int>(heard.music.passage),
                   heard.music.tension);
    }
}
