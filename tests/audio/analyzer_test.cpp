#include "audio/analyzer.hpp"

#include "support/rig.hpp"

namespace pvj::test {
namespace {

double hiss(double time) {
    return static_cast<double>(randomAt(5, static_cast<std::uint64_t>(time * 96000)) % 2001) / 1000 - 1;
}

/// A hit every quarter of a second: kick, hat, snare, hat, over a held chord.
double drumLoop(double time) {
    const double since = wrap(time, 0.25);
    const std::int64_t step = floorToInt(time * 4) % 4;
    double sample = 0.05 * (std::sin(kTurn * 220 * time) + std::sin(kTurn * 277 * time));
    if (step == 0)
        sample += 0.8 * std::sin(kTurn * (50 * since + 2 * (1 - std::exp(-since * 40)))) * std::exp(-since * 20);
    if (step == 2) sample += (0.3 * hiss(time) + 0.25 * std::sin(kTurn * 190 * since)) * std::exp(-since * 25);
    if (step % 2 == 1) sample += 0.1 * (hiss(time) - hiss(time + 1.0 / 48000)) * std::exp(-since * 60);
    return sample;
}

/// What each frame hears, at 100 frames a second.
template <typename Signal>
std::vector<AudioLevels> hear(Signal signal, double gain, double seconds, int rate = 48000) {
    Analyzer analyzer(rate);
    std::vector<AudioLevels> frames;
    std::vector<float> block(static_cast<std::size_t>(rate / 100));
    for (double sample = 0; sample < seconds * rate; frames.push_back(analyzer.take())) {
        for (float& value : block) value = static_cast<float>(gain * signal(sample++ / rate));
        analyzer.feed(block);
    }
    return frames;
}

}  // namespace

TEST_CASE("every hit of a drum loop is found within 30 ms, and nothing else, loud or quiet") {
    for (const auto& [gain, rate] : {std::pair(1.0, 48000), std::pair(0.04, 44100)}) {
        const std::vector<AudioLevels> frames = hear(drumLoop, gain, 6, rate);
        int onsets = 0;
        double loudestBass = 0;
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            loudestBass = std::max(loudestBass, frames[frame].bands[1]);
            if (!frames[frame].onset) continue;
            ++onsets;
            CHECK(frame % 25 < 3);
        }
        CHECK(onsets == 24);
        CHECK(loudestBass > 0.95);
    }
}

TEST_CASE("a tone shows in its own band alone, and is no stream of onsets") {
    for (const auto& [hertz, band] : {std::pair(70.0, 1), std::pair(800.0, 2), std::pair(7000.0, 3)}) {
        const std::vector<AudioLevels> frames =
            hear([frequency = hertz](double time) { return std::sin(kTurn * frequency * time); }, 0.2, 1.5);
        for (int other = 1; other < 4; ++other)
            CHECK((other == band ? frames.back().bands[other] > 0.8 : frames.back().bands[other] < 0.2));
        CHECK(std::ranges::count(frames, true, &AudioLevels::onset) == 1);
    }
}

TEST_CASE("silence and faint hiss read as nothing") {
    for (const AudioLevels& frame : hear(hiss, 0.001, 3)) {
        REQUIRE(frame == AudioLevels{});
    }
}

}  // namespace pvj::test
