#include "show/description.hpp"

#include "base/named.hpp"
#include "base/text.hpp"
#include "picture/media_names.hpp"

namespace pvj {
namespace {

Schema::Shader schemaPartOf(const ShaderUse& use, const ShaderPlace& place) {
    Schema::Shader shader{.prefix = place.prefix};
    if (place.role == ShaderKind::Effect) shader.parameters.push_back(mixSpec());
    for (const ParamSpec& input : use.inputs)
        shader.parameters.emplace_back(input).name = place.addressOfInput(input.name).substr(place.prefix.size());
    for (ParamSpec& parameter : shader.parameters)
        parameter.group = use.name.empty() ? Path(use.file).stem().string() : use.name;
    return shader;
}

}  // namespace

std::shared_ptr<const Schema> schemaOf(const ShowStructure& structure) {
    Schema::Contents contents{.playlists = namesOf(structure.playlists),
                              .modulators = namesOf(structure.modulators),
                              .scenes = namesOf(structure.scenes)};
    for (const LayerDescription& layer : structure.layers) contents.layers.push_back({.name = layer.name});
    forEachShader(structure, [&contents](const ShaderUse& use, const ShaderPlace& place) {
        const std::optional<std::size_t> layer = indexNamed(contents.layers, Address::parse(place.prefix).owner);
        (layer ? contents.layers[*layer].shaders : contents.shaders).push_back(schemaPartOf(use, place));
    });
    return std::make_shared<const Schema>(contents);
}

bool PlaylistDescription::names(const std::string& file) const {
    const Path wanted = Path(file).lexically_normal();
    return std::ranges::any_of(items, [&wanted](std::string item) {
        // An item finds its file in any letter case, and with backslashes.
        std::ranges::replace(item, '\\', '/');
        return sameName(Path(item).lexically_normal().string(), wanted.string());
    });
}

double MacroTarget::valueAt(double position) const {
    if (!middle) return std::lerp(range.low, range.high, position);
    return position < 0.5 ? std::lerp(range.low, *middle, 2 * position)
                          : std::lerp(*middle, range.high, 2 * position - 1);
}

void putScene(std::vector<SceneDescription>& scenes, SceneDescription scene) {
    const bool goesBeforeLooks = scene.stored && !scene.followsLooks;
    if (const std::optional<std::size_t> index = indexNamedInAnyCase(scenes, scene.name)) {
        if (!goesBeforeLooks || !scenes[*index].followsLooks) {
            scenes[*index] = std::move(scene);
            return;
        }
        scenes.erase(scenes.begin() + static_cast<std::ptrdiff_t>(*index));
    }
    const auto place = goesBeforeLooks ? std::ranges::find_if(scenes, &SceneDescription::followsLooks) : scenes.end();
    scenes.insert(place, std::move(scene));
}

std::vector<SourceSpec> playlistSources(std::vector<std::string> files, PlayOrder order) {
    if (order == PlayOrder::Sorted) sortByName(files);
    std::vector<SourceSpec> sources;
    sources.reserve(files.size());
    for (std::string& file : files) sources.push_back(SourceSpec::fromPath(std::move(file)));
    return sources;
}

}  // namespace pvj
