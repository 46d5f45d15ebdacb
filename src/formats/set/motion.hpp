#pragma once

#include "formats/set/set_file.hpp"

namespace pvj {

/// A modulator that names a `note` also adds the binding that fires it.
void readModulators(Reader& reader, const yaml::Node* map, SetFile& set);
/// A scene of a name that the show already has takes its place.
void readScenes(Reader& reader, const yaml::Node* map, bool stored, ShowDescription& show);

/// Where scenes stored live go: beside the set, or for a folder or a shipped set, in the user's settings.
Path storedScenesFile(const Path& set);
yaml::Node scenesNode(const std::vector<SceneDescription>& scenes);
std::string storedScenesText(std::vector<SceneDescription> scenes);

}  // namespace pvj
