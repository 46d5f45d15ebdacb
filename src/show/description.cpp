#include "show/description.hpp"

#include "base/named.hpp"
#include "base/text.hpp"
#include "picture/media_names.hpp"

namespace pvj {

std::shared_ptr<const Schema> schemaOf(const ShowStructure& structure) {
    Schema::Contents contents{.playlists = namesOf(structure.playlists),
                              .modulators = namesOf(structure.modulators),
                              .scenes = namesOf(structure.scenes)};
    for (const LayerDescription& layer : structure.layers)
        contents.layers.push_back({.name = layer.name, .inputs = layer.inputs});
    return std::make_shared<const Schema>(contents);
}

void putScene(std::vector<SceneDescription>& scenes, SceneDescription scene) {
    const auto hasItsName = [&scene](const SceneDescription& other) { return sameName(other.name, scene.name); };
    const auto place = std::ranges::find_if(scenes, hasItsName);
    if (place == scenes.end()) {
        scenes.push_back(std::move(scene));
    } else {
        *place = std::move(scene);
    }
}

std::vector<SourceSpec> playlistSources(std::vector<std::string> files, PlayOrder order) {
    if (order == PlayOrder::Sorted) sortByName(files);
    std::vector<SourceSpec> sources;
    sources.reserve(files.size());
    for (std::string& file : files) sources.push_back(SourceSpec::fromPath(std::move(file)));
    return sources;
}

}  // namespace pvj
