#pragma once

#include "show/layers/picture_track.hpp"

namespace pvj {

// How /clip/launch and /clip/full name a picture or clip.

/// A number from 1 is a place in the act's listed order. A name is the end of a file's path, in any letter case, or the
/// words of a text. It is looked up in the act's playlist, and then in the set's others.
std::optional<LaunchedClip> clipChosenBy(const Value& choice, const Set& set, const std::string& act);
/// Whether the name fits that source. It may fit others too.
bool fitsClipName(const std::string& name, const SourceSpec& source);
/// A name that finds this source in any act: its file, its folder, and as many more folders as it takes.
std::string clipNameOf(const SourceSpec& source, const Set& set);

}  // namespace pvj
