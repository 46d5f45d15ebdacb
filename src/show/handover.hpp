#pragma once

#include "show/show.hpp"

namespace pvj {

// The two ways in which a deck gets another set. Each changes the show only once the new one has been built.

/// For an edit of the deck's set. Only values that differ between `next` and `Show::describe` are set, so everything
/// else plays on. Each layer stays on its picture, wherever that now is in its playlist, and under a new name too. The
/// cue cannot change what the show owns.
void changeSet(Show& show, Side side, const SetWithValues& next);

/// For another set. It starts afresh, but for the tempo, an outside source of it, the level, a blackout and the mix.
void openSet(Show& show, Side side, const SetWithValues& set);

}  // namespace pvj
