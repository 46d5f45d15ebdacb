#pragma once

#include "formats/set/set_file.hpp"

namespace pvj {

/// Reads a `scenes:` map. Without a schema the scenes may name any layer and playlist. That is how stored scenes are
/// read: they outlive what they were made with, and that is nobody's mistake.
std::vector<SceneDescription> readScenes(Reader& reader, const yaml::Node* map, const Schema* schema,
                                         const SetOptions& options = {});
/// Whether that scene of the map says that it stands after the scenes of the set's looks.
bool followsLooks(Reader& reader, const yaml::Node* map, const std::string& scene);
/// Warns of each `then` in the map that names none of `scenes`.
void checkFollowers(Reader& reader, const yaml::Node* map, const std::vector<SceneDescription>& scenes);
/// Paths near `folder` are relative to it. With no folder they are absolute.
yaml::Node scenesNode(const std::vector<SceneDescription>& scenes, const Path& folder = {});
/// A shipped shader is its name, and a path near `folder` is relative to it, behind `lead`.
std::string pathAsWritten(const Path& path, const Path& folder, const std::string& lead = "");

/// A scene's `values`, which a ready-made look has too.
std::vector<Setting> readSceneValues(Reader& reader, const yaml::Node* values, const Schema* schema);
yaml::Node sceneValuesNode(const std::vector<Setting>& settings);

}  // namespace pvj
