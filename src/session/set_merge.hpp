#pragma once

#include "show/set/set.hpp"

namespace pvj {

struct MergedSet {
    SetWithValues set;
    /// What `mine` had changed and has lost, such as "the layer moon" or an address.
    std::vector<std::string> collisions{};
};

/// `mine`, with the changes that lead from `base` to `theirs`. Where both have changed the same thing, `theirs` wins.
/// That is a reload if `theirs` is the edited file, and an undo if `theirs` is the set before `base`.
///
/// All three must give their values as `Show::describe` does, and the same sources for the same folders.
MergedSet mergeSets(SetWithValues base, SetWithValues mine, SetWithValues theirs);

/// Gives `set` the value that `from` has for the address, or else its default.
void takeValue(SetWithValues& set, const std::string& address, const SetWithValues& from);
/// The same for the layer's playlist, text and item.
void takeChoiceOfPictures(SetWithValues& set, const std::string& layer, const SetWithValues& from);

}  // namespace pvj
