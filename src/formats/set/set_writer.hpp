#pragma once

#include "formats/set/set_file.hpp"

namespace pvj {

/// A set as a person would write it: defaults are left out, and paths near `folder` are relative to it.
std::string setText(const SetFile& set, const Path& folder);
/// The same as a tree. With no folder, paths are absolute.
yaml::Node setNode(SetFile set, const Path& folder);

/// The files that hold a set.
struct SetTexts {
    std::string set;
    /// For the side file. Unset when the stored scenes are in the set itself, as they are unless it would pass a limit.
    std::optional<std::string> storedScenes{};
};

/// What "Save as" writes to `file`. It has been read back: throws Failure, with the cause, if it would not open.
SetTexts textsToSave(SetFile set, const Path& file);

}  // namespace pvj
