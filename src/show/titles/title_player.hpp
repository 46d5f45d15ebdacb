#pragma once

#include "params/show_parameters.hpp"
#include "show/look/running_parts.hpp"
#include "show/titles/title_styles.hpp"

namespace pvj {

/// Carries out the addresses under /title. One title is on at a time. It enters and leaves on the beat, and a new one
/// enters once the one before has left.
class TitlePlayer {
public:
    struct Showing {
        TitleDescription title{};       ///< Nameless for words that were sent to /title/text.
        double beats = 0, seconds = 0;  ///< Since it began to enter.
        bool isToLeave = false;         ///< On the next beat or bar.
        std::optional<double> left{};   ///< From 0 to 1, once it has begun to leave.
        bool isWhole = false;           ///< It was there from the first frame, with no entry.
        bool operator==(const Showing&) const = default;
    };

    struct State {
        std::optional<Showing> on{};
        std::optional<TitleDescription> waiting{};
        bool isDue = false;  ///< The beat or bar of the waiting one has come.
        std::string last{};  ///< The name of the set's title that was last asked for.
        bool operator==(const State&) const = default;

        /// Whether a title waits, or is on and not yet leaving.
        bool hasTitleToHide() const { return waiting || (on && !on->isToLeave && !on->left); }
    };

    /// A title of the set follows that set's edits, and leaves if the set has lost it.
    TitlePlayer(State state, const Set& set);
    const State& state() const { return state_; }

    /// Does nothing unless `id` is /title/text or an action under /title. `store` is the show's. With `atOnce` the
    /// title is there in full in the next frame.
    void act(ParamId id, const Value& value, bool atOnce, const Set& set, ParameterStore& store);
    /// The title of the act that ends gives way to that of the act that starts. Either name may be empty.
    void followAct(const std::string& ending, const std::string& starting, bool atOnce, const Set& set,
                   ParameterStore& store);
    /// Moves the title on, and returns its portals.
    std::vector<Portal> advance(const LookFrame& frame, const Set& set, ParameterStore& store);
    /// Sets the readings under /title.
    void report(const Set& set, ParameterStore& store) const;
    PadState padState(const Value& choice, const Set& set) const;

private:
    void show(const TitleDescription& title, bool atOnce);
    void hide();
    /// The one that is on, unless it is leaving or about to.
    const TitleDescription* staying() const;
    /// The one that waits, or else the one that stays.
    const TitleDescription* wanted() const { return state_.waiting ? &*state_.waiting : staying(); }
    void moveOn(const LookFrame& frame, Quantize quantize);

    State state_;
};

}  // namespace pvj
