#pragma once

#include <cstdint>

#include "show/show.hpp"

namespace pvj {

/// Whether the deck plays a look that keeps changes, in that look's own scene.
bool keepsChangesNow(const Deck& deck);

/// Writes the performer's changes into the looks that keep them.
///
/// That changes the set, which is too slow to do for each message of a fader. So it is done once the controls have
/// rested for a moment, and in any case before a scene is recalled and when the set is saved. It is no step for Undo:
/// an undone value is kept like any other.
class LookKeeper {
public:
    explicit LookKeeper(Show& show) : show_(show) {}

    /// Whenever the performer has changed something.
    void noteChange() { quietSeconds_ = 0; }
    void countTime(double seconds) {
        if (quietSeconds_) *quietSeconds_ += seconds;
    }
    // `shareSet` says whether the two decks play the same set.
    void keepIfQuiet(bool shareSet);
    void keepNow(bool shareSet);
    /// After that deck's set has changed from `before`. The other deck gets the look too, unless it is playing it.
    void share(Side from, const Set& before);

    /// Rises whenever it has changed the show.
    int changes() const { return changes_; }

private:
    Show& show_;
    std::optional<double> quietSeconds_;  ///< Unset while there is nothing to keep.
    int changes_ = 0;
};

}  // namespace pvj
