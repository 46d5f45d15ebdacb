#pragma once

#include "params/store.hpp"

namespace pvj {

/// How things stand with the act, clip or title that a pad chooses.
enum class PadState { Empty, Idle, Waiting, Playing };

/// The parameters of a running show, as controls see them. It is asked what a ParameterStore is asked, and passes each
/// question to the store that has the answer: the show's, that of a deck's look, or that of a look that is not playing.
///
/// A plain address means the live deck, and one under /cue means the cue. While /cue/controls is on, so do /slot,
/// /selected and /selection. What the show owns, such as the tempo or a logo, has no address under /cue.
class ShowParameters {
public:
    virtual ~ShowParameters() = default;
    /// The globals with the trait OfShow, and the overlays.
    virtual const ParameterStore& showStore() const = 0;
    /// That of the look that the deck plays. Null for a cue that is off.
    virtual const ParameterStore* lookStore(Side side) const = 0;
    /// The places in the set of the looks that the deck does not play, and that may have the address or pattern.
    virtual std::vector<std::size_t> otherLooksWith(Side side, std::string_view address) const = 0;
    virtual const ParameterStore& otherLookStore(Side side, std::size_t look) const = 0;

    /// For a target with the trait TakesName.
    virtual PadState padState(Target target, const Value& choice) const = 0;

    /// The deck that /slot and /selected mean.
    Side editedSide() const;
    const ParameterStore& storeOf(Target target) const;
    bool isOfShow(Target target) const { return &storeOf(target) == &showStore(); }

    std::optional<Target> resolve(std::string_view address) const;
    std::optional<std::array<Target, 2>> resolvePoint(const std::string& address) const;
    /// It reaches the looks that are not playing only if it names nothing else.
    std::vector<Target> match(std::string_view pattern) const;
    std::string address(Target target) const;
    /// Where the parameter that had this address is now, just after the two decks have changed places.
    std::string addressAfterSwap(const std::string& before) const;

    const Parameter& parameter(Target target) const { return storeOf(target)[target.id]; }
    const ParamSpec& spec(Target target) const { return storeOf(target).spec(target); }
    Range knob(Target target) const { return storeOf(target).knob(target); }
    double number(Target target) const { return storeOf(target).number(target); }
    double number(GlobalKey key) const { return number(Target{key.index}); }
    Value portable(Target target) const { return storeOf(target).portable(target); }
    bool holds(Target target, const Value& value) const { return storeOf(target).holds(target, value); }

private:
    /// The address within the cue, if it means the cue.
    std::optional<std::string_view> withinCue(std::string_view address) const;
    std::optional<Target> resolveOn(Side side, std::string_view address) const;
    std::vector<Target> matchOn(Side side, std::string_view pattern) const;
};

/// Sends settings one by one. Those under /cue go last, since an earlier one may switch the cue on.
void sendSettings(std::vector<Setting> settings, const ShowParameters& show, CommandSink& sink);

}  // namespace pvj
