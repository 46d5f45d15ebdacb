#include "formats/set/motion.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/set/addresses.hpp"
#include "params/modulator_table.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;

void readModulator(Reader& reader, const Node& node, std::size_t index, SetFile& set) {
    ShowDescription& show = set.show;
    const std::string prefix = "/mod/" + show.modulators[index].name + "/";
    if (node.type == Node::Type::Null) reader.error(node, "a modulator needs `to`, the address that it moves");
    if (node.find("note") != nullptr)
        show.settings.insert(show.settings.end(), {{prefix + "shape", "envelope"}, {prefix + "trigger", "note"}});
    // An envelope is fired by the beat unless it is told otherwise.
    if (const Node* shape = node.find("shape"); shape != nullptr && sameName(shape->text, "envelope"))
        show.settings.push_back({prefix + "unit", "beats"});
    if (!readSettings(reader, &node, "a modulator", kModulatorTable, prefix, {"to", "period", "note", "channel"}, show))
        return;

    if (const std::optional<Duration> period = reader.duration(node.find("period"))) {
        if (period->amount < 0.001) reader.error(*node.find("period"), "this period is too short");
        if (node.find("rate") != nullptr || node.find("unit") != nullptr)
            reader.error(*node.find("period"), "give either `period`, or `rate` and `unit`");
        show.settings.push_back({prefix + "rate", 1 / std::max(period->amount, 0.001)});
        show.settings.push_back({prefix + "unit", split(kModulatorTable[ModulatorKey("unit").index].choices,
                                                        ' ')[static_cast<std::size_t>(period->unit)]});
    }
    if (const std::optional<int> note = reader.integer(node.find("note"), {0, 127})) {
        Binding& binding = set.bindings.emplace_back();
        binding.source = {ControlKind::Note, *note, reader.integer(node.find("channel"), {1, 16}).value_or(0)};
        binding.to = prefix + "fire";
    }
    if (Reader::items(node.find("to")).empty()) reader.error(node, "a modulator needs `to`, the address that it moves");
    for (const Node& target : Reader::items(node.find("to"))) {
        const std::optional<std::string> address = reader.text(&target);
        const AddressMeaning meaning = address ? readAddress(reader, target, *address, &show) : AddressMeaning{};
        if (meaning.spec == nullptr) continue;
        if (!canBeModulated(*meaning.spec) || meaning.component != Component::Whole || meaning.section == "selected") {
            reader.error(
                target,
                fmt::format(
                    "{} cannot be modulated; choose a number of a named layer, the master, the camera or a modulator",
                    *address));
        }
        show.modulators[index].targets.push_back(*address);
    }
}

void readScene(Reader& reader, const Node& node, const ShowDescription& show, SceneDescription& scene) {
    if (!reader.expectMap(&node, "a scene", {"fade", "quantize", "values"})) return;
    scene.fade = reader.duration(node.find("fade")).value_or(scene.fade);
    scene.quantize = static_cast<Quantize>(reader.choice(node.find("quantize"), kQuantizeNames).value_or(0));
    const Node* values = node.find("values");
    if (!reader.expectNamed(values, "`values`")) return;
    for (std::size_t at = 0; at < values->items.size(); ++at) {
        const Node& key = values->keys[at];
        // A stored scene outlives the layers and playlists that it was made with, and that is nobody's mistake.
        const ShowDescription* known = scene.stored ? nullptr : &show;
        const AddressMeaning meaning = readAddress(reader, key, key.text, known);
        if (meaning.spec == nullptr) continue;
        if (meaning.spec->readOnly() || foldCase(key.text).starts_with("/scene/"))
            reader.error(key, fmt::format("a scene cannot set {}", key.text));
        if (const std::optional<Value> value = readValueFor(reader, &values->items[at], *meaning.spec, known))
            scene.values.push_back({key.text, *value});
    }
}

}  // namespace

void readModulators(Reader& reader, const Node* map, SetFile& set) {
    if (!reader.expectNamed(map, "`modulators`")) return;
    for (const Node& key : map->keys) set.show.modulators.push_back({reader.name(&key).value_or("unnamed"), {}});
    for (std::size_t index = 0; index < map->items.size(); ++index)
        readModulator(reader, map->items[index], index, set);
}

void readScenes(Reader& reader, const Node* map, bool stored, ShowDescription& show) {
    if (!reader.expectNamed(map, "`scenes`")) return;
    for (std::size_t index = 0; index < map->items.size(); ++index) {
        SceneDescription scene;
        scene.name = reader.name(&map->keys[index]).value_or("unnamed");
        scene.stored = stored;
        readScene(reader, map->items[index], show, scene);
        const auto same = std::ranges::find_if(
            show.scenes, [&scene](const SceneDescription& other) { return sameName(other.name, scene.name); });
        (same != show.scenes.end() ? *same : show.scenes.emplace_back()) = scene;
    }
}

Path storedScenesFile(const Path& set) {
    std::error_code ignored;
    const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(set), ignored);
    const bool isShipped = std::filesystem::equivalent(real.parent_path(), dataFolder() / "sets", ignored);
    if (isShipped || std::filesystem::is_directory(real, ignored))
        return configFolder() / "scenes" / (fileKey(isShipped ? real.filename() : real) + ".yaml");
    return Path(real).replace_extension(".scenes.yaml");
}

Node scenesNode(const std::vector<SceneDescription>& scenes) {
    Node all = Node::map();
    for (const SceneDescription& scene : scenes) {
        Node node = Node::map();
        node.add("fade", toText(scene.fade));
        if (scene.quantize != Quantize::None)
            node.add("quantize", split(kQuantizeNames, ' ')[static_cast<std::size_t>(scene.quantize)]);
        node.add("values", settingsNode(scene.values));
        all.add(scene.name, node);
    }
    return all;
}

std::string storedScenesText(std::vector<SceneDescription> scenes) {
    std::erase_if(scenes, [](const SceneDescription& scene) { return !scene.stored; });
    Node root = Node::map();
    root.add("version", "1");
    root.add("scenes", scenesNode(scenes));
    return "# Scenes stored live. portalvj rewrites this file: edits are kept, comments are not.\n" +
           yaml::write(root) + "\n";
}

}  // namespace pvj
