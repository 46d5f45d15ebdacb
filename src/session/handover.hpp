#pragma once

#include <set>

#include "show/show.hpp"

namespace pvj {

// How one show takes over from another. Both work on the whole ShowState, so whatever they do not mention goes on.

/// The addresses that one list sets and the other does not, or sets otherwise.
std::set<std::string> differences(const std::vector<Setting>& before, const std::vector<Setting>& after);

/// For an edit of the same set: the state of `running`, in the structure of `next`. Only the parameters that are new
/// or `edited` take their values from `next`. Each layer stays on its picture, wherever that now is in its playlist.
ShowState carryOver(const Show& running, const ShowDescription& next, const std::set<std::string>& edited);

/// For another set: it starts afresh, but for the beat, an outside tempo source, the level and a blackout.
ShowState carryBeatOver(const Show& running, const ShowDescription& next);

}  // namespace pvj
