#pragma once

#include "formats/yaml/reader.hpp"
#include "show/description.hpp"

namespace pvj {

/// Reads a `scenes:` map. Without a schema the scenes may name any layer and playlist. That is how stored scenes are
/// read: they outlive what they were made with, and that is nobody's mistake.
std::vector<SceneDescription> readScenes(Reader& reader, const yaml::Node* map, const Schema* schema);
yaml::Node scenesNode(const std::vector<SceneDescription>& scenes);

/// Where scenes stored live go: beside the set, or for a folder or a shipped set, in the user's settings.
Path storedScenesFile(const Path& set);
/// The scenes in such a file. None if there is no file, and nothing if it is damaged.
std::optional<std::vector<SceneDescription>> loadStoredScenes(const Path& file, Diagnostics& diagnostics);
/// Leaves out the scenes that are not stored ones.
std::string storedScenesText(std::vector<SceneDescription> scenes);

}  // namespace pvj
