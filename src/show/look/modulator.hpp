#pragma once

#include <deque>

#include "params/modulator_table.hpp"
#include "show/followed_audio.hpp"
#include "tempo/beat_clock.hpp"

namespace pvj {

/// One wave, envelope or audio band.
class Modulator {
public:
    /// By row of the modulator table.
    struct Values {
        std::array<double, kModulatorTable.size()> numbers{};
        bool operator==(const Values&) const = default;
    };
    struct HeardLevel {
        double time = 0, level = 0;
        bool operator==(const HeardLevel&) const = default;
    };
    struct State {
        std::uint64_t seed = 0;
        Values values{};  ///< Its own parameters, as of the last frame.
        Phase phase{};
        double time = 0;  ///< Seconds since the start.
        double cycleSeconds = 1;
        std::deque<double> fireTimes{};
        std::deque<HeardLevel> heard{};  ///< The last seconds of its band, for copies that lag.
        bool operator==(const State&) const = default;
    };

    explicit Modulator(State state) : state_(std::move(state)) {}
    const State& state() const { return state_; }

    void advance(const Values& values, double seconds, const MusicalTime& music, const FollowedAudio& audio);
    void fire() { state_.fireTimes.push_back(state_.time); }
    void restart() { state_.phase = {}; }
    /// What it adds for a copy that stands `rank` steps behind the front.
    double offset(double rank) const;

private:
    double value(ModulatorKey key) const { return state_.values.numbers[key.index]; }
    ModulatorShape shape() const { return static_cast<ModulatorShape>(value("shape")); }
    EnvelopeTrigger trigger() const { return static_cast<EnvelopeTrigger>(value("trigger")); }
    double randomLevel(std::int64_t cycle) const;
    double wave(double cycles) const;
    double envelope(double seconds) const;

    State state_;
};

/// The index into FollowedAudio::levels, for a shape that follows the audio.
std::optional<std::size_t> bandOf(ModulatorShape shape);

}  // namespace pvj
