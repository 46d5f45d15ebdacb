#include "formats/set/looks.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "formats/set/macros.hpp"
#include "formats/set/scenes.hpp"
#include "formats/set/variables.hpp"
#include "show/look/playing_look.hpp"
#include "show/set/acts.hpp"
#include "show/set/variations.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;

bool isDefinedInSet(const Node& entry) {
    return entry.find("values") != nullptr || entry.find("macros") != nullptr;
}

void readTraits(Reader& reader, const Node* node, LookFile& design) {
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
std::string readPlaylistName(Reader& reader, const Node* node, const Set& show) {
    const std::optional<std::string> written = reader.text(node);
    if (!written) return "";
    if (const auto index = indexAddressedAs(show.playlists, *written)) return show.playlists[*index].name;
    if (sameName(*written, kPlaylistOfAct) && !show.playlists.empty()) return std::string(kPlaylistOfAct);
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
    std::optional<LookFile> design = loadLook(*file, reader.diagnostics(), options);
    if (!design) return;
    if (const std::optional<double> energy = reader.number(entry.find("energy"), {0, 1})) design->energy = energy;

    try {
        SetWithValues larger = set.show;
        addLook(larger, *name, *design, playlist);
        set.show = std::move(larger);
    } catch (const Refusal& refusal) {
        reader.error(key, fmt::format("with this look the set has more than it may: {}", refusal.what()));
    }
}

void defineLook(Reader& reader, const Node& key, const Node& entry, const Schema& schema, SetWithValues& show) {
    reader.expectMap(&entry, "a look", {"values", "macros", "effects", "recall_on_command", "keeps_changes", "vary"});
    Look look{.name = reader.name(&key).value_or("unnamed"),
              .values = readSceneValues(reader, entry.find("values"), &schema),
              .recallsOnCommand = reader.flag(entry.find("recall_on_command")).value_or(false),
              .keepsChanges = reader.flag(entry.find("keeps_changes")).value_or(false),
              .vary = readVariables(reader, entry.find("vary"), schema)};
    std::vector<Setting> positions;
    readMacros(reader, entry.find("macros"), schema, look.macros, positions);
    if (!positions.empty())
        reader.error(*entry.find("macros"), "here a macro's `value` goes among the look's `values`");
    for (const Node& item : Reader::items(entry.find("effects"))) {
        if (const std::optional<std::size_t> index = indexNamedInAnyCase(show.own.effects, item.text)) {
            addParts(look, {.effects = {show.own.effects[*index]}});
        } else {
            reader.error(item, fmt::format("the master has no effect '{}'{}", item.text,
                                           suggestion(item.text, namesOf(show.own.effects))));
        }
    }
    show.looks.push_back(std::move(look));
}

/// An effect that a look has named is no longer the set's own. A look that was brought in may use it too.
void moveNamedEffectsIntoLooks(Set& set) {
    std::erase_if(set.own.effects, [&set](const ShaderUse& effect) {
        const auto hasIt = [&effect](const Look& look) { return indexNamed(look.effects, effect.name).has_value(); };
        if (std::ranges::none_of(set.looks, hasIt)) return false;
        for (Look& look : set.looks) {
            if (valueIn(*look.values, ShaderPlace::ofEffect("", effect.name).addressOfMix()))
                addParts(look, {.effects = {effect}});
        }
        return true;
    });
}

void checkLookName(Reader& reader, const Node* node, const Set& show) {
    if (node == nullptr || node->text.empty() || indexNamedInAnyCase(show.looks, node->text)) return;
    reader.error(*node,
                 fmt::format("the set has no look '{}'{}", node->text, suggestion(node->text, namesOf(show.looks))));
}

void checkLookNames(Reader& reader, const Node& root, const Set& show) {
    if (const Node* master = root.find("master")) checkLookName(reader, master->find("look"), show);
    for (const char* section : {"layers", "modulators"}) {
        if (root.find(section) == nullptr) continue;
        for (const Node& part : root.find(section)->items) checkLookName(reader, part.find("look"), show);
    }
}

/// What the set itself gives for the master, the camera or a macro wins, until another look comes on.
void startWithLook(const std::string& name, SetWithValues& show) {
    const Look& look = show.looks[indexNamedInAnyCase(show.looks, name).value()];
    show.settings.insert(show.settings.begin(), look.values->begin(), look.values->end());
    show.settings.push_back({std::string(kGlobalTable[kLookName].name), look.name});
    // The look's effects are the exception, since the set cannot give values for those that it does not list.
    for (const Setting& setting : *look.values) {
        if (Address::parse(setting.address).isOfShader()) show.settings.push_back(setting);
    }
    const RunningParts started = runningPartsOf(show);
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        std::ranges::move(settingsOfMacro(look.macros[index], started.store().number(Target{kFirstMacro + index})),
                          std::back_inserter(show.settings));
    }
    std::ranges::move(choicesOfVariation(*look.vary, variationOf(show)), std::back_inserter(show.settings));
}

}  // namespace

Path shippedLookFile(const std::string& name) {
    return dataFolder() / "sets/looks" / (name + ".yaml");
}

std::vector<std::string> shippedLookNames() {
    return yamlNamesIn(dataFolder() / "sets/looks");
}

std::optional<LookFile> loadLook(const Path& file, Diagnostics& diagnostics, const SetOptions& options) {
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
    alone.isLook = true;
    LookFile design{.set = readSet(reader, *root, alone).show};
    if (diagnostics.errorCount() > errorsBefore) return std::nullopt;
    readTraits(reader, root->find("look"), design);
    return design;
}

void readOwnLook(Reader& reader, const Node* node, SetWithValues& show) {
    if (node == nullptr) return;
    LookFile unused;
    readTraits(reader, node, unused);
    const std::vector<Setting> written = show.settings;
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        const auto position = std::ranges::find(written, kGlobalTable[kFirstMacro + index].name, &Setting::address);
        std::ranges::move(
            settingsOfMacro(show.own.macros[index], position != written.end() ? std::get<double>(position->value) : 0),
            std::back_inserter(show.settings));
    }
}

void bringInLooks(Reader& reader, const Node* map, const SetOptions& options, SetFile& set) {
    if (!reader.expectNamed(map, "`looks`")) return;
    for (std::size_t at = 0; at < map->items.size(); ++at) {
        if (!isDefinedInSet(map->items[at])) bringInLook(reader, map->keys[at], map->items[at], options, set);
    }
}

void finishLooks(Reader& reader, const Node& root, const LooksOfParts& looksOfParts, SetWithValues& show) {
    const std::vector<Look> broughtIn = show.looks;
    const Node* map = root.find("looks");
    if (map != nullptr && map->type == Node::Type::Map && map->items.size() <= kMaxLooks) {
        const std::shared_ptr<const Schema> schema = schemaOf(show);
        for (std::size_t at = 0; at < map->items.size(); ++at) {
            if (isDefinedInSet(map->items[at])) defineLook(reader, map->keys[at], map->items[at], *schema, show);
        }
    }
    checkLookNames(reader, root, show);
    movePartsIntoLooks(show, looksOfParts);
    moveNamedEffectsIntoLooks(show);
    if (broughtIn.empty() || reader.diagnostics().hasErrors()) return;

    const Node* chosen = root.find("master") != nullptr ? root.find("master")->find("look") : nullptr;
    const auto isOverlay = [&show](const LayerDescription& layer) {
        return valueIn(show.settings, Address::ofLayer(layer.name, "overlay").text()) == Value(1.0);
    };
    if (chosen != nullptr && indexNamedInAnyCase(broughtIn, chosen->text)) {
        startWithLook(chosen->text, show);
    } else if (chosen == nullptr && std::ranges::all_of(show.own.layers, isOverlay)) {
        startWithLook(broughtIn.front().name, show);
    }
}

bool looksNameTheirEffects(const Node& root) {
    const Node* map = root.find("looks");
    const auto namesThem = [](const Node& entry) { return entry.find("effects") != nullptr; };
    return map != nullptr && std::ranges::any_of(map->items, namesThem);
}

Node looksNode(const Set& show) {
    Node all = Node::map();
    for (const Look& look : show.looks) {
        Node node = Node::map();
        if (look.recallsOnCommand) node.add("recall_on_command", "true");
        if (look.keepsChanges) node.add("keeps_changes", "true");
        Node effects = Node::list(true);
        for (const ShaderUse& effect : look.effects) {
            if (!indexNamed(show.own.effects, effect.name)) effects.items.push_back(Node::plain(effect.name));
        }
        node.add("effects", std::move(effects));
        node.add("macros", macrosNode(look.macros, {}));
        node.add("values", sceneValuesNode(*look.values));
        if (!look.vary->empty()) node.add("vary", variablesNode(*look.vary));
        all.add(look.name, std::move(node));
    }
    return all;
}

}  // namespace pvj
