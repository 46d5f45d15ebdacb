#pragma once

#include "show/plan/plan_palette.hpp"
#include "show/set/set.hpp"

namespace pvj {

/// Decides which palette the show is in, and fades from one to the next.
///
/// /palette/current is always the one in force. The palette of an act puts the night's own aside, which comes back in
/// the next act that has none. A choice by hand replaces both. With none in force, the autopilot's harmony shows.
class PalettePlayer {
public:
    struct State {
        std::optional<std::string> ofAct{};     ///< The live act's, as it was last followed. Unset as an act starts.
        std::optional<std::string> putAside{};  ///< The night's own, while an act's is in force.
        std::vector<Color> harmony{};
        /// What is seen. The weights add up to 1, and a share with no colours stands for no palette. Empty before the
        /// first frame.
        std::vector<PaletteShare> shares{};
        bool operator==(const State&) const = default;
    };

    explicit PalettePlayer(State state) : state_(std::move(state)) {}
    const State& state() const { return state_; }

    // Each `store` is the show's, and each `set` the live deck's.

    /// After anything that may have changed the live act, or the set.
    void follow(const Set& set, const std::string& act, ParameterStore& store);
    /// The next `follow` puts the act's palette in force, even over a choice by hand.
    void noteStartOfAct() { state_.ofAct.reset(); }
    /// For /palette/current and the actions under /palette. A name that the set lacks changes nothing.
    void choose(const Command& command, const Set& set, ParameterStore& store);
    void useHarmony(std::vector<Color> colors) { state_.harmony = std::move(colors); }

    /// The one that the set's file is to have. It is never an act's.
    std::string ofNight(const ParameterStore& store) const {
        return state_.putAside.value_or(store.text(kCurrentPalette));
    }
    void setOfNight(const std::string& name, ParameterStore& store);

    void advance(const Set& set, const ParameterStore& store, const MusicalTime& music);
    /// The next frame has the palette that is wanted then, with no fade.
    void cut() { state_.shares.clear(); }
    /// What would be seen once that act had started. `actSet` is the set of the deck that plays it.
    std::vector<PaletteShare> sharesInAct(const Set& actSet, const std::string& act, const Set& set,
                                          const ParameterStore& store) const;

private:
    PaletteShare shareOf(const PaletteDescription* palette, const ParameterStore& store) const;

    State state_;
};

/// Whether `PalettePlayer::choose` takes it.
bool choosesPalette(ParamId id);

}  // namespace pvj
