#pragma once

#include "show/show.hpp"

namespace pvj {

/// The values from before a drag, a click or a recall, for Undo. A step covers its one parameter, and a
/// macro's step also the targets. A recall or another look may set any value, so that step covers the whole look.
class ValueStep {
public:
    /// Just before the first command to `target`.
    ValueStep(const Show& show, Target target, const std::vector<std::string>& otherAddresses = {});

    /// Empty for a command that needs no such step.
    const std::string& name() const { return name_; }
    /// The master, the camera and the macros' targets are another look's once that plays, so their step has to wait.
    bool suits(const Deck& deck) const { return !look_ || *look_ == deck.look().name(); }
    /// The deck's set with the kept values. It keeps those that the deck has now in their place, for the way back.
    SetWithValues exchange(const Show& show, Side side);

    /// The same for the scene that the deck is said to show. Nothing for a step that leaves that alone.
    std::optional<std::string> exchangeScene(const Deck& deck);

private:
    bool covers(const Setting& setting, const Show& show) const;

    std::string name_;
    std::set<std::string> addresses_;  ///< None for the whole look.
    std::optional<std::string> look_;
    std::optional<std::string> scene_;
    std::vector<Setting> kept_;
};

}  // namespace pvj
