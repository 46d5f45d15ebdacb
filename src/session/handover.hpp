#pragma once

#include <set>

#include "show/look.hpp"

namespace pvj {

// How one look takes over from another. These work on the whole LookState, so whatever they do not mention goes on.

/// The addresses that one list sets and the other does not, or sets otherwise.
std::set<std::string> differences(const std::vector<Setting>& before, const std::vector<Setting>& after);

/// Makes the description start with that named look on, if it has one of that name.
void keepNamedLookOn(const std::string& name, ShowDescription& show);

/// For an edit of the same set: the state of `running`, in the structure of `next`. Only the parameters that are new
/// or `edited` take their values from `next`. Each layer stays on its picture, wherever that now is in its playlist.
LookState carryOver(const Look& running, const ShowDescription& next, const std::set<std::string>& edited);

/// For another set: it starts afresh, but for the tempo, an outside source of it, the level, a blackout and the mix.
LookState carryBeatOver(const Look& running, const ShowDescription& next);

/// For `next`, in which one layer has a new name and nothing else has changed. The layer plays on.
LookState withLayerRenamed(const Look& running, const ShowStructure& next, const std::string& from,
                           const std::string& to);

}  // namespace pvj
