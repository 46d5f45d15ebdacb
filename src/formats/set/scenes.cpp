#include "formats/set/scenes.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/set/addresses.hpp"

namespace pvj {
namespace {

void readScene(Reader& reader, const yaml::Node& node, const Schema* schema, SceneDescription& scene) {
    if (!reader.expectMap(&node, "a scene", {"fade", "quantize", "values"})) return;
    scene.fade = reader.duration(node.find("fade")).value_or(scene.fade);
    scene.quantize = static_cast<Quantize>(reader.choice(node.find("quantize"), kQuantizeNames).value_or(0));
    const yaml::Node* values = node.find("values");
    if (!reader.expectNamed(values, "`values`")) return;
    std::vector<Setting> settings;
    const auto readOne = [&](const yaml::Node& key, const std::string& address, const yaml::Node& written) {
        const ParamSpec* spec = readAddress(reader, key, address, schema).spec;
        if (spec == nullptr) return;
        if (spec->readOnly() || isSceneAddress(address))
            reader.error(key, fmt::format("a scene cannot set {}", address));
        // A stored look holds every input, and must not keep a set from opening after an edit of a shader.
        Diagnostics forgiven;
        Reader forgiving(reader.file(), forgiven);
        const auto value = readValueFor(spec->has(Trait::OfShader) ? forgiving : reader, &written, *spec, schema);
        if (value) settings.push_back({address, *value});
        reader.diagnostics().addAsWarnings(forgiven);
    };
    for (std::size_t at = 0; at < values->items.size(); ++at) {
        const yaml::Node& key = values->keys[at];
        const yaml::Node& written = values->items[at];
        if (isPointNode(written) && Address::parse(key.text).isOfShader()) {
            for (std::size_t axis = 0; axis < kPointParts.size(); ++axis)
                readOne(key, key.text + kPointParts[axis], written.items[axis]);
        } else {
            readOne(key, key.text, written);
        }
    }
    scene.values = std::move(settings);
}

}  // namespace

std::vector<SceneDescription> readScenes(Reader& reader, const yaml::Node* map, const Schema* schema) {
    std::vector<SceneDescription> scenes;
    if (!reader.expectNamed(map, "`scenes`")) return scenes;
    for (std::size_t index = 0; index < map->items.size(); ++index) {
        SceneDescription& scene = scenes.emplace_back();
        scene.name = reader.name(&map->keys[index]).value_or("unnamed");
        readScene(reader, map->items[index], schema, scene);
    }
    return scenes;
}

yaml::Node scenesNode(const std::vector<SceneDescription>& scenes) {
    yaml::Node all = yaml::Node::map();
    for (const SceneDescription& scene : scenes) {
        yaml::Node values = yaml::Node::map();
        for (const Setting& setting : *scene.values)
            values.add(setting.address, valueNode(setting.address, setting.value));
        yaml::Node node = yaml::Node::map();
        node.add("fade", toText(scene.fade));
        if (scene.quantize != Quantize::None) node.add("quantize", nameOf(scene.quantize, kQuantizeNames));
        node.add("values", std::move(values));
        all.add(scene.name, std::move(node));
    }
    return all;
}

Path storedScenesFile(const Path& set) {
    std::error_code ignored;
    const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(set), ignored);
    const bool isShipped = std::filesystem::equivalent(real.parent_path(), dataFolder() / "sets", ignored);
    if (isShipped || std::filesystem::is_directory(real, ignored))
        return configFolder() / "scenes" / (fileKey(isShipped ? real.filename() : real) + ".yaml");
    return Path(real).replace_extension(".scenes.yaml");
}

std::optional<std::vector<SceneDescription>> loadStoredScenes(const Path& file, Diagnostics& diagnostics) {
    if (!isThere(file)) return std::vector<SceneDescription>{};
    // Two shows may each fill the file with scenes of their own.
    constexpr std::size_t kMaxStoredScenes = 4 * kMaxScenes;
    const std::size_t errorsBefore = diagnostics.errorCount();
    Reader reader(file, diagnostics, yaml::kOwnFileLimits);
    const std::optional<yaml::Node> root = reader.load();
    if (!root || !reader.expectMap(&*root, "a file of stored scenes", {"version", "scenes"})) return std::nullopt;
    std::vector<SceneDescription> scenes =
        readScenes(reader, reader.limited(*root, "scenes", kMaxStoredScenes), nullptr);
    for (SceneDescription& scene : scenes) scene.stored = true;
    if (diagnostics.errorCount() > errorsBefore) return std::nullopt;
    return scenes;
}

std::string storedScenesText(std::vector<SceneDescription> scenes) {
    std::erase_if(scenes, [](const SceneDescription& scene) { return !scene.stored; });
    yaml::Node root = yaml::Node::map();
    root.add("version", "1");
    root.add("scenes", scenesNode(scenes));
    return "# Scenes stored live. portalvj rewrites this file: edits are kept, comments are not.\n" +
           yaml::write(root) + "\n";
}

}  // namespace pvj
