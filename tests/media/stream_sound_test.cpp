#include "media/stream/stream_sound.hpp"

#include <doctest/doctest.h>

#include <random>

namespace pvj::test {

TEST_CASE("a stream's sound stays at the time it was heard, through drift, jitter, a gap and a new rate") {
    constexpr double kStart = 1000;
    constexpr int kSeconds = 200;
    StreamSound sound(kStart);
    std::mt19937 random(1);
    std::vector<double> clicks;
    std::size_t made = 0;
    const auto listen = [&] {
        const std::vector<float> samples = sound.take();
        for (std::size_t at = 0; at < samples.size(); at += 2) {
            const double time = static_cast<double>(made + at) / 2 / StreamSound::kRate;
            if (samples[at] > 0.3 && (clicks.empty() || time > clicks.back() + 0.5)) clicks.push_back(time);
        }
        made += samples.size();
    };

    // The card runs 0.05% slow, which alone would come to a tenth of a second. It clicks once in ten seconds.
    constexpr double kBlockSeconds = 0.02 * 1.0005;
    std::vector<double> heard;
    for (int block = 0; block < kSeconds * 50; ++block) {
        const double time = block * kBlockSeconds;
        const int rate = time < 105 ? 48000 : 44100;
        SoundBlock input{.samples = std::vector<float>(static_cast<std::size_t>(rate / 25)),
                         .rate = rate,
                         .endTime = kStart + time + kBlockSeconds + static_cast<double>(random() % 10) / 1000};
        if (block % 500 == 100) {
            std::fill_n(input.samples.begin(), 20, 1.0F);
            heard.push_back(time);
        }
        const bool isUnplugged = time > 104 && time < 109;
        if (!isUnplugged) sound.add(input);
        sound.keepUpWith(input.endTime);
        listen();
        REQUIRE(static_cast<double>(made) / 2 / StreamSound::kRate > time - 0.35);
    }
    REQUIRE(clicks.size() == heard.size());
    for (std::size_t click = 0; click < heard.size(); ++click) CHECK(std::abs(clicks[click] - heard[click]) < 0.02);
}

}  // namespace pvj::test
