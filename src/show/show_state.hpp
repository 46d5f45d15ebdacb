#pragma once

#include "show/autopilot/autopilot.hpp"
#include "show/deck.hpp"
#include "show/mix.hpp"

namespace pvj {

/// A running show at one moment, as one value. A show restored from it gives the very plans that the original would
/// have given. Reload, undo, crash recovery and takes all go through it. What it inherits is the live deck.
///
/// Each part of a show keeps all that it remembers in its own State. A new field there is therefore captured with no
/// further work. To be saved it needs a name in formats/state/state_json.cpp, and the random night test fails until it
/// has one.
struct ShowState : DeckState {
    BeatClock::State clock;
    Tempo::Hearing hearing;
    Autopilot::State autopilot;
    std::optional<DeckState> cue;
    Mix::State mix;
    std::int64_t swaps = 0;  ///< How often the two looks have changed places.
    /// The picture that a freeze holds. Unset until the show has had one.
    std::optional<FramePlan> lastPlan;
    bool operator==(const ShowState&) const = default;
};

/// The structures of all its looks but the live one. Files hold them apart from the state, as they change seldom.
using OtherStructures = std::vector<Shared<ShowStructure>>;
OtherStructures otherStructuresOf(const ShowState& state);
/// A look for which `others` has none gets `live`.
void attachStructures(ShowState& state, const Shared<ShowStructure>& live, const OtherStructures& others);

}  // namespace pvj
