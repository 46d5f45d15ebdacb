#pragma once

#include "params/store.hpp"
#include "show/set/acts.hpp"

namespace pvj {

/// Decides which act of one deck starts when: at once, or on the next beat or bar. The deck changes the pictures.
class ActPlayer {
public:
    /// `waiting` is the name of the act that waits for its beat or bar, or empty.
    ActPlayer(const Set& set, const std::string& waiting);

    const std::vector<ActDescription>& acts() const { return acts_; }
    const std::string& waiting() const { return waiting_; }

    /// The act that an action under /act means, if there is one. `value` is as the store has coerced it.
    std::optional<ActDescription> chosenBy(ParamId id, const Value& value, const Schema& schema,
                                           const std::string& current) const;
    /// Replaces an act that is still waiting. An empty name only ends the wait.
    void await(const std::string& act) { waiting_ = act; }
    /// The waiting act, if its moment has come.
    std::optional<ActDescription> takeDue(Quantize quantize, const MusicalTime& music);
    /// Sets the readings under /act.
    void report(const std::string& current, ParameterStore& store) const;

private:
    std::vector<ActDescription> acts_;
    std::string waiting_;
};

}  // namespace pvj
