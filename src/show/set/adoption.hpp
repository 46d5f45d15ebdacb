#pragma once

#include "show/set/set.hpp"

namespace pvj {

// A stored scene names the parts that it shows. These bring the parts to a set that lacks them: that of the other deck,
// or one that was not saved after the scene was stored.

/// Gives `set` the playlists, looks, layers, effects and modulators that only `other` has. They are all switched off,
/// so the picture stays as it is.
void adoptWhatIsMissing(SetWithValues& set, const SetWithValues& other);

/// A small set of those parts of `current` that the scenes name and `saved` lacks. Nothing if there are none.
std::optional<SetWithValues> partsThatScenesNeed(const std::vector<SceneDescription>& scenes,
                                                 const SetWithValues& current, const Set& saved);

/// Gives `set` the stored scenes of `other`, and the parts that they need.
void adoptStoredScenes(SetWithValues& set, const SetWithValues& other);

/// Puts `look`, which `other` has, in the place of the set's look of that name. Returns false if it does not fit, and
/// `set` is then of no use.
bool takeLook(SetWithValues& set, const SetWithValues& other, const Look& look);

}  // namespace pvj
