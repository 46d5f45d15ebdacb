#include "formats/set/looks.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "formats/set/macros.hpp"
#include "formats/set/scenes.hpp"
#include "show/look.hpp"
#include "show/named_looks.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;

bool isDefinedInSet(const Node& entry) {
    return entry.find("values") != nullptr || entry.find("macros") != nullptr;
}

void readTraits(Reader& reader, const Node* node, LookDesign& design) {
    if (!reader.expectMap(node, "`look`", {"energy", "recall_on_command"})) return;
    design.energy = reader.number(node->find("energy"), {0, 1});
    design.recallsOnCommand = reader.flag(node->find("recall_on_command")).value_or(false);
}

/// A word is a shipped look, and anything with a dot or a slash is a path.
std::optional<Path> findLookFile(Reader& reader, const Node& node) {
    const std::optional<std::string> written = reader.text(&node);
    if (!written) return std::nullopt;
    const bool isPath = written->find_first_of("/.") != std::string::npos;
    const Path file = isPath ? reader.path(*written) : shippedLookFile(foldCase(*written));
    if (isThere(file)) return file;
    const std::string hint = suggestion(*written, shippedLookNames());
    reader.error(node, isPath ? fmt::format("there is no look file '{}'", *written)
                              : fmt::format("there is no look called '{}'{}", *written,
                                            hint.empty() ? "; `portalvj list looks` shows them all" : hint));
    return std::nullopt;
}

/// Empty if none is given, so that the look keeps its own.
std::string readPlaylistName(Reader& reader, const Node* node, const ShowStructure& show) {
    const std::optional<std::string> written = reader.text(node);
    if (!written) return "";
    if (const auto index = indexNamedInAnyCase(show.playlists, *written)) return show.playlists[*index].name;
    reader.error(
        *node, fmt::format("the set has no playlist '{}'{}", *written, suggestion(*written, namesOf(show.playlists))));
    return "";
}

void bringInLook(Reader& reader, const Node& key, const Node& entry, const SetOptions& options, SetFile& set) {
    const bool isLong = entry.type == Node::Type::Map;
    if (isLong) reader.expectMap(&entry, "a look", {"file", "playlist", "energy"});
    const std::optional<std::string> name = reader.name(&key);
    const std::string playlist = readPlaylistName(reader, isLong ? entry.find("playlist") : &entry, set.show);
    const std::optional<Path> file = findLookFile(reader, entry.find("file") != nullptr ? *entry.find("file") : key);
    if (!name || !file) return;
    set.lookFiles.push_back(*file);
    std::optional<LookDesign> design = loadLook(*file, reader.diagnostics(), options);
    if (!design) return;
    if (const std::optional<double> energy = reader.number(entry.find("energy"), {0, 1})) design->energy = energy;

    addLook(set.show, *name, *design, playlist);
    if (!indexNamed(set.show.looks, *name))
        return reader.error(key, "with this look the set has more layers, modulators or effects than it may");
    set.show.scenes.back().followsLooks = true;
}

void defineLook(Reader& reader, const Node& key, const Node& entry, const Schema& schema, ShowDescription& show) {
    reader.expectMap(&entry, "a look", {"values", "macros", "recall_on_command"});
    NamedLook look{.name = reader.name(&key).value_or("unnamed"),
                   .values = readSceneValues(reader, entry.find("values"), &schema),
                   .recallsOnCommand = reader.flag(entry.find("recall_on_command")).value_or(false)};
    std::vector<Setting> positions;
    readMacros(reader, entry.find("macros"), schema, look.macros, positions);
    if (!positions.empty())
        reader.error(*entry.find("macros"), "here a macro's `value` goes among the look's `values`");
    show.looks.push_back(std::move(look));
}

void checkLookName(Reader& reader, const Node* node, const ShowStructure& show) {
    if (node == nullptr || node->text.empty() || indexNamedInAnyCase(show.looks, node->text)) return;
    reader.error(*node,
                 fmt::format("the set has no look '{}'{}", node->text, suggestion(node->text, namesOf(show.looks))));
}

void checkLookNames(Reader& reader, const Node& root, const ShowStructure& show) {
    if (const Node* master = root.find("master")) checkLookName(reader, master->find("look"), show);
    for (const char* section : {"layers", "modulators"}) {
        if (root.find(section) == nullptr) continue;
        for (const Node& part : root.find(section)->items) checkLookName(reader, part.find("look"), show);
    }
}

/// What the set itself gives for the master, the camera or a macro wins, until another look comes on.
void startWithLook(const std::string& name, ShowDescription& show) {
    const NamedLook& look = show.looks[indexNamedInAnyCase(show.looks, name).value()];
    show.settings.insert(show.settings.begin(), look.values->begin(), look.values->end());
    show.settings.push_back({std::string(kGlobalTable[kLookName].name), look.name});
    // The effects that came with looks have been switched off.
    for (const Setting& setting : *look.values) {
        if (Address::parse(setting.address).isOfShader()) show.settings.push_back(setting);
    }
    const Look started(show);
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        std::ranges::move(settingsOfMacro(look.macros[index], started.store().number(Target{kFirstMacro + index})),
                          std::back_inserter(show.settings));
    }
}

}  // namespace

Path shippedLookFile(const std::string& name) {
    return dataFolder() / "sets/looks" / (name + ".yaml");
}

std::vector<std::string> shippedLookNames() {
    return yamlNamesIn(dataFolder() / "sets/looks");
}

std::optional<LookDesign> loadLook(const Path& file, Diagnostics& diagnostics, const SetOptions& options) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    Reader reader(file, diagnostics);
    const std::optional<Node> root = reader.load();
    if (!root) return std::nullopt;
    if (const Node* looks = root->find("looks")) {
        reader.error(*looks, "a set with `looks` of its own cannot be a look");
        return std::nullopt;
    }
    SetOptions alone = options;
    alone.storedScenes = SetOptions::StoredScenes::Inline;
    LookDesign design{.show = readSet(reader, *root, alone).show};
    if (diagnostics.errorCount() > errorsBefore) return std::nullopt;
    readTraits(reader, root->find("look"), design);
    return design;
}

void readOwnLook(Reader& reader, const Node* node, ShowDescription& show) {
    if (node == nullptr) return;
    LookDesign unused;
    readTraits(reader, node, unused);
    const std::vector<Setting> written = show.settings;
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        const auto position = std::ranges::find(written, kGlobalTable[kFirstMacro + index].name, &Setting::address);
        std::ranges::move(
            settingsOfMacro(show.macros[index], position != written.end() ? std::get<double>(position->value) : 0),
            std::back_inserter(show.settings));
    }
}

void bringInLooks(Reader& reader, const Node* map, const SetOptions& options, SetFile& set) {
    if (!reader.expectNamed(map, "`looks`")) return;
    for (std::size_t at = 0; at < map->items.size(); ++at) {
        if (!isDefinedInSet(map->items[at])) bringInLook(reader, map->keys[at], map->items[at], options, set);
    }
}

void finishLooks(Reader& reader, const Node& root, ShowDescription& show) {
    const std::vector<NamedLook> broughtIn = show.looks;
    const Node* map = root.find("looks");
    if (map != nullptr && map->type == Node::Type::Map && map->items.size() <= kMaxNamedLooks) {
        const std::shared_ptr<const Schema> schema = schemaOf(show);
        for (std::size_t at = 0; at < map->items.size(); ++at) {
            if (isDefinedInSet(map->items[at])) defineLook(reader, map->keys[at], map->items[at], *schema, show);
        }
    }
    checkLookNames(reader, root, show);
    if (broughtIn.empty() || reader.diagnostics().hasErrors()) return;

    const Node* chosen = root.find("master") != nullptr ? root.find("master")->find("look") : nullptr;
    const Look asWritten(show);
    const auto isOverlay = [&asWritten](std::size_t layer) { return asWritten.isOn(layer, "overlay"); };
    if (chosen != nullptr && indexNamedInAnyCase(broughtIn, chosen->text)) {
        startWithLook(chosen->text, show);
    } else if (chosen == nullptr && std::ranges::all_of(asWritten.store().slotLayers(), isOverlay)) {
        startWithLook(broughtIn.front().name, show);
    }
}

Node looksNode(const ShowStructure& show) {
    Node all = Node::map();
    for (const NamedLook& look : show.looks) {
        Node node = Node::map();
        if (look.recallsOnCommand) node.add("recall_on_command", "true");
        node.add("macros", macrosNode(look.macros, {}));
        node.add("values", sceneValuesNode(*look.values));
        all.add(look.name, std::move(node));
    }
    return all;
}

}  // namespace pvj
