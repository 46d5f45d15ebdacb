#include "formats/set/scenes.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "base/text.hpp"
#include "formats/set/addresses.hpp"
#include "formats/set/shader_uses.hpp"
#include "isf/shader_catalog.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

constexpr std::string_view kAfterClip = "clip";

/// A stored scene must open even if its transition has gone, so there that is only a warning.
void readSceneTransition(Reader& reader, const yaml::Node* node, bool isStored, const SetOptions& options,
                         SceneDescription& scene) {
    if (node == nullptr || sameName(node->text, kMorph)) return;
    Diagnostics forgiven;
    Reader forgiving(reader.file(), forgiven);
    std::vector<Setting> noInputs;
    scene.transition = ShaderUseReader(isStored ? forgiving : reader, options, noInputs).readTransitionFile(node);
    reader.diagnostics().addAsWarnings(forgiven);
}

void readFollowing(Reader& reader, const yaml::Node& node, SceneDescription& scene) {
    const yaml::Node* after = node.find("after");
    scene.followsAfterClip = after != nullptr && sameName(after->text, kAfterClip);
    if (after != nullptr && !scene.followsAfterClip) {
        scene.after = parseDuration(after->text);
        if (!scene.after || scene.after->amount < kShortestHold)
            reader.error(*after, "`after` is a length, such as 8 bars or 20s, or the word `clip`");
    }
    scene.then = reader.reference(node.find("then")).value_or("");
    if (node.find("then") != nullptr && after == nullptr)
        reader.error(*node.find("then"), "`then` needs `after`, which says when that scene follows");
}

void readPictures(Reader& reader, const yaml::Node* map, SceneDescription& scene) {
    if (!reader.expectNamed(map, "`pictures`")) return;
    for (std::size_t at = 0; at < map->items.size(); ++at) {
        if (const std::optional<std::string> picture = reader.text(&map->items[at]))
            scene.pictures[nameInAddress(map->keys[at].text)] = *picture;
    }
}

void readScene(Reader& reader, const yaml::Node& node, const Schema* schema, const SetOptions& options,
               SceneDescription& scene) {
    if (!reader.expectMap(&node, "a scene",
                          {"whole", "fade", "quantize", "transition", "after", "then", "pictures", "energy", "color",
                           "follows_looks", "after_look", "values"}))
        return;
    scene.isWhole = reader.flag(node.find("whole")).value_or(false);
    readSceneTransition(reader, node.find("transition"), schema == nullptr, options, scene);
    readFollowing(reader, node, scene);
    readPictures(reader, node.find("pictures"), scene);
    if (!scene.pictures.empty() && !scene.isWhole)
        reader.error(*node.find("pictures"), "`pictures` needs `whole: true`");
    scene.fade = reader.duration(node.find("fade")).value_or(scene.fade);
    scene.quantize = static_cast<Quantize>(reader.choice(node.find("quantize"), kQuantizeNames).value_or(0));
    scene.energy = reader.number(node.find("energy"), {0, 1});
    if (const auto color = readValueFor(reader, node.find("color"), {.name = "color", .kind = Kind::Color}, nullptr))
        scene.color = std::get<Color>(*color);
    scene.values = readSceneValues(reader, node.find("values"), schema);
}

}  // namespace

std::vector<Setting> readSceneValues(Reader& reader, const yaml::Node* values, const Schema* schema) {
    if (!reader.expectNamed(values, "`values`")) return {};
    std::vector<Setting> settings;
    const auto readOne = [&](const yaml::Node& key, const std::string& address, const yaml::Node& written) {
        const AddressMeaning meaning = readAddress(reader, key, address, schema);
        const ParamSpec* spec = meaning.spec;
        if (spec == nullptr) return;
        if (spec->readOnly() || isSceneAddress(address) || spec->has(Trait::SteersMix) || meaning.side == Side::Cue)
            reader.error(key, fmt::format("a scene cannot set {}", address));
        // A stored scene holds every input, and must not keep a set from opening after an edit of a shader.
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
    return settings;
}

yaml::Node sceneValuesNode(const std::vector<Setting>& settings) {
    yaml::Node values = yaml::Node::map();
    for (const Setting& setting : settings) values.add(setting.address, valueNode(setting.address, setting.value));
    return values;
}

std::vector<SceneDescription> readScenes(Reader& reader, const yaml::Node* map, const Schema* schema,
                                         const SetOptions& options) {
    std::vector<SceneDescription> scenes;
    if (!reader.expectNamed(map, "`scenes`")) return scenes;
    for (std::size_t index = 0; index < map->items.size(); ++index) {
        SceneDescription& scene = scenes.emplace_back();
        giveName(scene, reader.label(&map->keys[index]).value_or("unnamed"));
        reportSameAddress(reader, map->keys[index], scenes);
        readScene(reader, map->items[index], schema, options, scene);
    }
    return scenes;
}

bool followsLooks(Reader& reader, const yaml::Node* map, const std::string& scene) {
    const yaml::Node* node = map != nullptr ? map->find(scene) : nullptr;
    return node != nullptr && reader.flag(node->find("follows_looks")).value_or(false);
}

void checkFollowers(Reader& reader, const yaml::Node* map, const std::vector<SceneDescription>& scenes) {
    if (map == nullptr) return;
    for (const yaml::Node& node : map->items) {
        const yaml::Node* then = node.find("then");
        if (then != nullptr && !indexAddressedAs(scenes, then->text))
            reader.warn(*then, fmt::format("the set has no scene '{}', so none follows{}", then->text,
                                           suggestion(then->text, namesOf(scenes))));
    }
}

std::string pathAsWritten(const Path& path, const Path& folder, const std::string& lead) {
    if (isShippedShader(path)) return nameOfShippedShader(path);
    if (SourceSpec::fromPath(path).isNode()) return path;
    const std::string relative = path.lexically_relative(folder);
    // A file may be named like a PipeWire source.
    if (SourceSpec::fromPath(relative).isNode()) return "./" + relative;
    return folder.empty() || relative.empty() || relative.starts_with("../..") ? path.string() : lead + relative;
}

yaml::Node scenesNode(const std::vector<SceneDescription>& scenes, const Path& folder) {
    yaml::Node all = yaml::Node::map();
    for (const SceneDescription& scene : scenes) {
        yaml::Node node = yaml::Node::map();
        if (scene.isWhole) node.add("whole", "true");
        node.add("fade", toText(scene.fade));
        if (scene.quantize != Quantize::None) node.add("quantize", nameOf(scene.quantize, kQuantizeNames));
        if (scene.transition)
            node.add("transition", scene.transition->empty() ? std::string(kDissolve)
                                                             : pathAsWritten(*scene.transition, folder, "./"));
        if (scene.followsOn()) node.add("after", scene.after ? toText(*scene.after) : std::string(kAfterClip));
        if (scene.followsOn() && !scene.then.empty()) node.add("then", scene.then);
        yaml::Node pictures = yaml::Node::map();
        for (const auto& [layer, picture] : scene.pictures) pictures.add(layer, textNode(picture));
        if (!scene.pictures.empty()) node.add("pictures", std::move(pictures));
        if (scene.energy) node.add("energy", toText({}, *scene.energy));
        if (scene.color) node.add("color", toHex(*scene.color));
        node.add("values", sceneValuesNode(*scene.values));
        all.add(shownName(scene), std::move(node));
    }
    return all;
}

}  // namespace pvj
