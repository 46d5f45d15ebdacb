#pragma once

#include <deque>

#include "input/audio_levels.hpp"
#include "params/modulator_table.hpp"
#include "show/description.hpp"
#include "show/glides.hpp"
#include "tempo/beat_clock.hpp"

namespace pvj {

/// One wave, envelope or audio band.
class Modulator {
public:
    /// In the order of the table's choices.
    enum class Shape { Sine, Triangle, Saw, Square, Random, Noise, Envelope, Level, Bass, Mid, High };
    enum class Trigger { Beat, Onset, Note };
    using Values = std::array<double, kModulatorTable.size()>;

    explicit Modulator(std::uint64_t seed) : seed_(seed) {}

    void advance(const Values& values, double seconds, const MusicalTime& music, const AudioLevels& audio);
    void fire() { fired_.push_back(time_); }
    double cycles() const { return phase_.cycles(); }
    void resume(double cycles) { phase_ = Phase(cycles); }
    /// What it adds for a copy that stands `rank` steps behind the front.
    double offset(double rank) const;

private:
    double value(ModulatorKey key) const { return values_[key.index]; }
    double wave(double cycles) const;
    double envelope(double seconds) const;

    std::uint64_t seed_;
    Values values_{};
    Phase phase_;
    double time_ = 0, cycleSeconds_ = 1;
    std::deque<double> fired_;
    std::deque<std::pair<double, double>> heard_;  ///< Time and level, for copies that lag.
};

/// All of a show's modulators, and what they add to which parameter.
class Modulators {
public:
    /// Adds the parameters of each to the store, which must already hold every other target.
    void build(const ShowDescription& description, ParameterStore& store);
    void advance(const ParameterStore& store, const Glides& glides, double seconds, const MusicalTime& music,
                 const AudioLevels& audio);
    /// Does nothing unless `id` is a modulator's `fire`.
    void fire(ParamId id);

    /// `value` with all that modulates `id` added, within its limits.
    double apply(const ParameterStore& store, ParamId id, double value, double rank = 0) const;
    bool modulates(ParamId id) const { return id < sources_.size() && !sources_[id].empty(); }
    Modulator& operator[](std::size_t index) { return modulators_[index]; }
    const Modulator& operator[](std::size_t index) const { return modulators_[index]; }
    bool needAudio(const ParameterStore& store) const;

private:
    std::vector<Modulator> modulators_;
    std::vector<ParamId> firstIds_;
    std::vector<std::vector<std::size_t>> sources_;  ///< By target.
};

}  // namespace pvj
