#pragma once

#include <set>

#include "show/look/modulator.hpp"
#include "show/look/parameter_values.hpp"
#include "show/set/composition.hpp"

namespace pvj {

/// A modulator of the look that plays, as it adds to a parameter that the show owns, such as the level.
struct OutsideModulation {
    ParamId id = 0;  ///< In the show's store.
    const Modulator* modulator = nullptr;
    double gain = 1;
};

struct ModulatedValues;

/// The modulators of one composition, and which parameters each adds to.
class Modulators {
public:
    Modulators() = default;
    /// Also fits the knob of each modulator's depth to its targets.
    Modulators(const Composition& composition, ParameterStore& store);
    /// Finds the targets. It is needed first, and whenever the slots of the store have changed.
    void link(const Composition& composition, const ParameterStore& store);
    /// What they add to the parameters in the show's store. It holds until these modulators are copied or destroyed.
    std::vector<OutsideModulation> onShow(const ParameterStore& showStore) const;

    void advance(const ModulatedValues& values, double seconds, const MusicalTime& music, const FollowedAudio& audio);

    /// For a look that comes on: those with `restart` go back to their beginnings.
    void restart(const ParameterStore& store);
    /// The sum of all that modulates `id`.
    double offset(ParamId id, double rank) const;
    bool modulates(ParamId id) const { return id < byTarget_.size() && !byTarget_[id].empty(); }
    bool modulatesAnyOf(Schema::IdRange ids) const {
        const auto first = targets_.lower_bound(ids.first);
        return first != targets_.end() && *first < ids.end;
    }
    /// Whether a modulator that is on adds to the parameter.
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

    void addLink(const std::string& address, Link link, const ParameterStore& store);

    std::vector<Modulator> modulators_;
    std::vector<std::vector<Link>> byTarget_;                 ///< For each ParamId, the modulators that add to it.
    std::set<ParamId> targets_;                               ///< Those that have any.
    std::vector<std::pair<std::string, Link>> outsideLinks_;  ///< To addresses whose values are in another store.
};

/// The values that the picture shows: with glides, and with what the modulators add.
struct ModulatedValues {
    const ParameterValues& values;
    const Modulators& modulators;
    std::span<const OutsideModulation> outside{};

    bool modulates(ParamId id) const {
        return modulators.modulates(id) || std::ranges::count(outside, id, &OutsideModulation::id) > 0;
    }
    bool modulatesAnyOf(Schema::IdRange ids) const {
        const auto isAmongThem = [ids](const OutsideModulation& one) {
            return one.id >= ids.first && one.id < ids.end;
        };
        return modulators.modulatesAnyOf(ids) || std::ranges::any_of(outside, isAmongThem);
    }
    /// `value` with all that modulates `id` added, within its limits. `rank`: how many steps behind the front of its
    /// stack the copy stands.
    double modulate(ParamId id, double value, double rank) const;
    /// Not for a colour.
    double number(ParamId id) const { return modulate(id, std::get<double>(values.shown(id)), 0); }
    double number(GlobalKey key) const { return number(key.index); }
};

}  // namespace pvj
