#pragma once

#include "show/show.hpp"

namespace pvj {

/// The values from before a drag, a click or a recall, for Undo. A step covers its one parameter. For a macro or a
/// trigger, which may set any others, it covers the deck's whole look.
class ValueStep {
public:
    /// Just before the first command to `target`.
    ValueStep(const Show& show, Target target);

    /// Empty for a command that needs no such step.
    const std::string& name() const { return name_; }
    /// The deck's set with the kept values. It keeps those that the deck has now in their place, for the way back.
    SetWithValues exchange(const Show& show, Side side);

private:
    bool covers(const Setting& setting, const Show& show) const;

    std::string name_;
    std::set<std::string> addresses_;  ///< One, or the x and y of a point. None for the whole look.
    std::vector<Setting> kept_;
};

}  // namespace pvj
