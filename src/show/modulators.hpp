#pragma once

#include "show/description.hpp"
#include "show/modulator.hpp"
#include "show/parameter_values.hpp"

namespace pvj {

/// All of a show's modulators, and which parameters each adds to.
class Modulators {
public:
    /// Also fits the knob of each modulator's depth to its targets.
    Modulators(const ShowStructure& structure, ParameterStore& store);
    /// Finds the targets of those that are not resting. It is needed first, and whenever another named look is on.
    void link(const ShowStructure& structure, const ParameterStore& store);

    void advance(const ParameterValues& values, double seconds, const MusicalTime& music, const AudioLevels& audio);

    /// `value` with all that modulates `id` added, within its limits.
    double apply(const ParameterStore& store, ParamId id, double value, double rank = 0) const;
    bool modulates(ParamId id) const { return id < byTarget_.size() && !byTarget_[id].empty(); }
    /// Whether a modulator that is on adds to it.
    bool moves(ParamId id, const ParameterStore& store) const;
    /// Those that are on and follow the audio input.
    std::vector<std::size_t> listeners(const ParameterStore& store) const;
    Modulator& operator[](std::size_t index) { return modulators_[index]; }
    const Modulator& operator[](std::size_t index) const { return modulators_[index]; }

private:
    struct Link {
        std::size_t modulator = 0;
        double gain = 1;  ///< Through a macro, the width of the target's range.
    };

    void linkThroughMacros(const ShowStructure& structure, const ParameterStore& store);

    std::vector<Modulator> modulators_;
    std::vector<std::size_t> awake_;           ///< Those that are not resting.
    std::vector<std::vector<Link>> byTarget_;  ///< For each ParamId, the modulators that add to it.
};

/// The values that the picture shows: with glides, and with what the modulators add.
struct ModulatedValues {
    const ParameterValues& values;
    const Modulators& modulators;

    /// `rank`: how many steps behind the front of its stack the copy stands. Not for a colour.
    double number(ParamId id, double rank = 0) const {
        return modulators.apply(values.store(), id, std::get<double>(values.shown(id)), rank);
    }
    double number(GlobalKey key) const { return number(key.index); }
};

}  // namespace pvj
