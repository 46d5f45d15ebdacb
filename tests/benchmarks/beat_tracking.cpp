// Feeds raw mono 32-bit floats from standard input to the beat tracker. After every 20 ms it prints the seconds fed,
// the tempo and the beat, or two `nan` while not locked. The tracker's processor time goes to standard error.
// Usage: portalvj-beat-tracking SAMPLE_RATE < SAMPLES
#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

#include "audio/beat_tracker.hpp"

int main(int argc, char** argv) {
    const double rate = argc == 2 ? std::atof(argv[1]) : 0;
    if (!(rate >= 8000 && rate <= 384000)) {
        fmt::print(stderr, "Usage: portalvj-beat-tracking SAMPLE_RATE < SAMPLES\n");
        return 2;
    }
    pvj::BeatTracker tracker(rate);
    std::vector<float> block(static_cast<std::size_t>(rate / 50));
    double samples = 0;
    std::clock_t ticks = 0;
    while (std::fread(block.data(), sizeof(float), block.size(), stdin) == block.size()) {
        const std::clock_t start = std::clock();
        tracker.feed(block);
        ticks += std::clock() - start;
        samples += static_cast<double>(block.size());
        const pvj::HeardBeat heard = tracker.reading().value_or(pvj::HeardBeat{.bpm = NAN, .beat = NAN});
        fmt::print("{:.5f} {:.4f} {:.5f}\n", samples / rate, heard.bpm, heard.beat);
    }
    fmt::print(stderr, "{:.4f} s of processor time\n", static_cast<double>(ticks) / CLOCKS_PER_SEC);
}
