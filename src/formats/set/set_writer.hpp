#pragma once

#include "formats/set/set_file.hpp"

namespace pvj {

/// A set as a person would write it: defaults are left out, and paths near `folder` are relative to it.
yaml::Node setNode(const SetFile& set, const Path& folder);
std::string setText(const SetFile& set, const Path& folder);

}  // namespace pvj
