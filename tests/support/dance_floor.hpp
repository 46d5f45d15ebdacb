#pragma once

#include <doctest/doctest.h>

#include <string_view>

#include "audio/whole_song.hpp"
#include "base/math.hpp"

namespace pvj::test {

/// Low, so that minutes of sound are quick to make and to track. One test tries the usual rates.
inline constexpr int kQuickRate = 12000;

/// Patterns have a character for each sixteenth of a bar: `x` is a hit.
struct Groove {
    std::string_view kick = "................";
    std::string_view snare = "................";
    std::string_view bass = "................";
    std::string_view hat = "................";
    double gain = 1;
    bool hasChords = false;    ///< Four in turn, one for each bar.
    bool hasBassLine = false;  ///< The chord's root, held through each off-beat.
    bool hasRiser = false;     ///< It rises for as long as the groove is played.
};

inline constexpr Groove kTechnoGroove{
    .kick = "x...x...x...x...", .bass = "..x...x...x...x.", .hat = "..x...x...x...x."};
inline constexpr Groove kBreakbeatGroove{
    .kick = "x.x.......x.....", .snare = "....x.......x...", .bass = "......x.......x.", .hat = "x.x.x.x.x.x.x.x."};
inline constexpr Groove kNoDrums{};

/// Plays grooves over a steady noise to a listener, and checks throughout that its count never runs backwards, and
/// jumps only when it says so.
class DanceFloor {
public:
    explicit DanceFloor(int rate = kQuickRate) : rate_(rate), listener_(rate) {}

    std::vector<float> synthesise(const Groove& groove, double bpm, double seconds) {
        std::vector<float> samples(static_cast<std::size_t>(seconds * rate_));
        for (float& sample : samples) {
            const double sixteenths = beat_ * 4;
            const auto whole = static_cast<std::size_t>(sixteenths);
            const std::size_t step = whole % 16;
            const double since = (sixteenths - static_cast<double>(whole)) * 15 / bpm;
            const double noise = nextNoise();
            double sound = 0;
            if (groove.kick[step] == 'x') sound += 0.8 * std::sin(kTurn * (50 * since + 2 - 2 * std::exp(-since * 50)));
            if (groove.snare[step] == 'x') sound += 0.5 * noise;
            if (groove.bass[step] == 'x') sound += 0.4 * std::sin(kTurn * 60 * since);
            if (groove.hat[step] == 'x') sound += 0.05 * (noise - lastNoise_);
            const double held = (groove.hasChords ? chord() : 0) + (groove.hasBassLine ? bassLine() : 0) +
                                (groove.hasRiser ? riser(noise) : 0);
            sample = static_cast<float>(groove.gain * (sound * std::exp(-since * 35) + held) + 0.02 * noise);
            seconds_ += 1.0 / rate_;
            lastNoise_ = noise;
            beat_ += bpm / 60 / rate_;
        }
        return samples;
    }

    void play(const Groove& groove, double bpm, double seconds) {
        constexpr double kBlockSeconds = 0.1;
        bpm_ = bpm;
        grooveSeconds_ = {seconds_, seconds_ + seconds};
        for (long block = 0; block < std::lround(seconds / kBlockSeconds); ++block) {
            const Heard before = listener_.heard();
            listener_.feed(synthesise(groove, bpm, kBlockSeconds),
                           [this](const MusicListener::Step& step) { steps.push_back(step); });
            const Heard after = listener_.heard();
            if (!before.beat || !after.beat) continue;
            REQUIRE(after.beat->beat > before.beat->beat);
            if (after.music.track == before.music.track && after.music.corrections == before.music.corrections)
                REQUIRE(after.beat->beat < before.beat->beat + 0.4);
        }
    }

    void skipBeats(double beats) { beat_ += beats; }
    std::optional<HeardBeat> reading() const { return listener_.heard().beat; }
    HeardMusic music() const { return listener_.heard().music; }
    /// The true count.
    double beat() const { return beat_; }

    /// Within 0.5 BPM and 30 ms.
    bool readsRight() const {
        const std::optional<HeardBeat> heard = reading();
        if (!heard) return false;
        const double secondsOff = std::remainder(heard->beat - beat_, 1.0) * 60 / bpm_;
        return std::abs(heard->bpm - bpm_) <= 0.5 && std::abs(secondsOff) <= 0.03;
    }

    std::vector<MusicListener::Step> steps;

private:
    double rootTurns() const {
        constexpr std::array kRootHertz{220.0, 174.6, 261.6, 196.0};
        return kTurn * seconds_ * kRootHertz[static_cast<std::size_t>(beat_ / 4) % kRootHertz.size()];
    }
    double bassLine() const {
        const double turns = rootTurns() / 4;
        const double gate = smoothstep(0.5, 0.52, wrap(beat_, 1)) * smoothstep(1, 0.92, wrap(beat_, 1));
        return 0.25 * gate * (std::sin(turns) + std::sin(2 * turns) / 2 + std::sin(3 * turns) / 3);
    }
    double chord() const {
        const double turns = rootTurns();
        return 0.05 * (std::sin(turns) + std::sin(1.5 * turns) + std::sin(2 * turns) + std::sin(3 * turns) / 2);
    }
    double riser(double noise) {
        const double progress = (seconds_ - grooveSeconds_.low) / (grooveSeconds_.high - grooveSeconds_.low);
        riserTurns_ += 300 * std::pow(6, progress) / rate_;
        return 0.2 * progress * (noise - lastNoise_ + wrap(riserTurns_, 1) - 0.5);
    }
    double nextNoise() { return static_cast<double>(randomAt(7, noiseCount_++) % 2001) / 1000 - 1; }

    int rate_;
    MusicListener listener_;
    double bpm_ = 0;
    double beat_ = 0.3;
    std::uint64_t noiseCount_ = 0;
    double lastNoise_ = 0;
    double seconds_ = 0;
    Range grooveSeconds_{};
    double riserTurns_ = 0;
};

}  // namespace pvj::test
