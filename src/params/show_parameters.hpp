#pragma once

#include "params/store.hpp"

namespace pvj {

/// The parameters of both looks of a show, as controls see them. It is asked what a ParameterStore is asked, and passes
/// each question to the live look's store or to the cue's.
///
/// A plain address means the live look, and one under /cue means the cue. While /cue/controls is on, so do /slot,
/// /selected and /selection. What the looks share, such as the tempo, has no address under /cue.
class ShowParameters {
public:
    virtual ~ShowParameters() = default;
    /// The live look's, which also holds what the looks share.
    virtual const ParameterStore& store() const = 0;
    /// Null while the cue is off.
    virtual const ParameterStore* cueStore() const = 0;

    /// The look that /slot and /selected mean, and that the panel edits.
    Side editedSide() const;
    const ParameterStore& storeOf(Target target) const { return target.side == Side::Cue ? *cueStore() : store(); }

    std::optional<Target> resolve(std::string_view address) const;
    std::optional<std::array<Target, 2>> resolvePoint(const std::string& address) const;
    std::vector<Target> match(std::string_view pattern) const;
    std::string address(Target target) const;
    /// Where the parameter that had this address is now, just after the two looks have changed places.
    std::string addressAfterSwap(const std::string& before) const;

    const Parameter& parameter(Target target) const { return storeOf(target)[target.id]; }
    const ParamSpec& spec(Target target) const { return storeOf(target).spec(target); }
    Range knob(Target target) const { return storeOf(target).knob(target); }
    double number(Target target) const { return storeOf(target).number(target); }
    double number(GlobalKey key) const { return store().number(key); }
    Value portable(Target target) const { return storeOf(target).portable(target); }
    bool holds(Target target, const Value& value) const { return storeOf(target).holds(target, value); }

private:
    /// The address within the cue's store, if it means the cue.
    std::optional<std::string_view> withinCue(std::string_view address) const;
};

/// Sends settings whose addresses may be under /cue. Those go last, since an earlier one may switch the cue on.
void sendSettings(const std::vector<Setting>& settings, const ShowParameters& show, CommandSink& sink);

}  // namespace pvj
