#pragma once

#include "show/autopilot/autopilot.hpp"
#include "show/clips/clip_launcher.hpp"
#include "show/deck/mix.hpp"
#include "show/palette/palette_player.hpp"
#include "show/tempo.hpp"
#include "show/titles/title_player.hpp"

namespace pvj {

/// A running show at one moment, as one value. A show restored from it gives the very plans that the original would
/// have given. Edits, crash recovery and takes all go through it.
///
/// Each deck's look is here as a performer sees it, with the overlays. So nothing that works on a state has to know
/// that a running show plays those apart.
///
/// Each part of a show keeps all that it remembers in its own State. A new field there is therefore captured with no
/// further work. To be saved it needs a name in formats/state/state_fields.hpp, and the random night test fails until
/// it has one.
struct ShowState {
    ParameterStates values{};  ///< Of the rack, and the globals with the trait OfShow.
    DeckState live{};
    std::optional<DeckState> cue{};
    BeatClock::State clock{};
    Tempo::Hearing hearing{};
    Autopilot::State autopilot{};
    Mix::State mix{};
    std::int64_t swaps = 0;  ///< How often the two decks have changed places.
    /// The picture that a freeze holds, and the overlays in it alone. Unset until the show has had one.
    std::optional<FramePlan> lastPlan{};
    FramePlan lastOverlays{};
    ClipLauncher::State clips{};
    TitlePlayer::State titles{};
    ShaderEvents rackEvents{};
    std::optional<double> logoPresence{};  ///< From 0 to 1. Unset before the first frame.

    PalettePlayer::State palette{};

    DeckState& deck(Side side) { return side == Side::Cue ? cue.value() : live; }
    /// The parts that the show plays over both decks: the live set's own overlays, and the modulators that move nothing
    /// else. An overlay is left to the live deck if the cue has its name for an ordinary layer or another image, so
    /// that it goes out with the mix.
    PartNames overlays() const;
    /// The decks change places. The overlays stay on the wall, and so become parts of the new live set.
    void swapDecks();
    /// Drops what is large, changes in every frame, and is out of date by the time that a show has restarted.
    void dropWhatPasses();
    bool operator==(const ShowState&) const = default;
};

/// The sets of all looks of a state, the live one's first. Files hold them apart from the state, as they change seldom.
/// Those at the end that are the same as the first are left out.
using StateSets = std::vector<Shared<Set>>;
StateSets setsOf(const ShowState& state);
void attachSets(ShowState& state, const StateSets& sets);

}  // namespace pvj
