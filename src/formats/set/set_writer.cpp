#include "formats/set/set_writer.hpp"

#include <map>

#include "base/text.hpp"
#include "formats/mapping/binding_writer.hpp"
#include "formats/set/line_up.hpp"
#include "formats/set/looks.hpp"
#include "formats/set/macros.hpp"
#include "formats/set/own_mark.hpp"
#include "formats/set/palette_entries.hpp"
#include "formats/set/playlists.hpp"
#include "formats/set/scenes.hpp"
#include "formats/set/stored_scenes_file.hpp"
#include "formats/set/table_keys.hpp"
#include "formats/set/variables.hpp"
#include "show/palette/palettes.hpp"
#include "show/set/variations.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;

class SetWriter {
public:
    SetWriter(const SetFile& set, const Path& folder) : set_(set), folder_(folder), parts_(allParts(set.show)) {
        const Look* playing = set.show.lookNamed(set.show.playingLook());
        for (const ShaderUse& effect : parts_.effects) {
            const bool plays = indexNamed(set.show.own.effects, effect.name) ||
                               (playing != nullptr && indexNamed(playing->effects, effect.name));
            if (!plays) values_[ShaderPlace::ofEffect("", effect.name).addressOfMix()] = 0.0;
        }
        for (const Setting& setting : set.show.settings) values_[setting.address] = setting.value;
    }

    Node write() const {
        const SetWithValues& show = set_.show;
        Node root = Node::map();
        const auto addIfAny = [&root](const std::string& key, const Node& node) {
            if (!node.items.empty()) root.add(key, node);
        };
        root.add("version", "1");
        if (!set_.draftOf.empty()) root.add("draft_of", set_.draftOf.string());
        if (show.seed) root.add("seed", std::to_string(static_cast<std::int64_t>(*show.seed)));
        for (const std::string& section : globalSections()) {
            const bool hasEffects = section == "master" && !parts_.effects.empty();
            Node node = withValues(Node::map(!hasEffects), keysOfSection(section));
            if (hasEffects) node.add("effects", effectsNode(parts_.effects, ""));
            if (section == "mix") nameOwnTransition(node);
            addIfAny(section, node);
        }
        Node playlists = Node::map();
        for (const PlaylistDescription& playlist : show.playlists)
            playlists.add(shownName(playlist), playlistNode(playlist));
        addIfAny("playlists", playlists);
        addIfAny("palettes", palettesNode(show.palettes));
        addIfAny("titles", titlesNode(show.titles, folder_));
        addIfAny("acts", actsNode(show.acts));
        if (const Node rack = rackNode(); !isShippedRack(rack)) root.add("rack", rack);
        Node layers = Node::list();
        for (const LayerDescription& layer : parts_.layers) layers.items.push_back(layerNode(layer));
        root.add("layers", layers);
        Node modulators = Node::map();
        for (const ModulatorDescription& modulator : parts_.modulators)
            modulators.add(modulator.name, modulatorNode(modulator));
        addIfAny("pictures", picturesNode());
        if (!show.scene.empty()) root.add("opens_in", textNode(show.scene));
        addIfAny("modulators", modulators);
        addIfAny("macros", macrosNode(parts_.macros, show.settings));
        addIfAny("vary", ownVariablesNode(show));
        addIfAny("looks", looksNode(show));
        addIfAny("scenes", scenesNode(show.scenes, folder_));
        Node mappings = Node::list(true);
        for (const Path& file : set_.mappingFiles)
            mappings.items.push_back(Node::plain(
                file.parent_path() == dataFolder() / "mappings" ? file.stem().string() : pathText(file, "./")));
        addIfAny("mappings", mappings);
        Node bindings = Node::list();
        for (const Binding& binding : set_.bindings) bindings.items.push_back(bindingNode(binding));
        addIfAny("bindings", bindings);
        return root;
    }

private:
    std::string pathText(const Path& path, const std::string& lead = "") const {
        return pathAsWritten(path, folder_, lead);
    }

    /// In a file, `own` is spelt as the shader's path.
    void nameOwnTransition(Node& mix) const {
        const std::string& file = set_.show.mixTransition;
        for (Node& value : mix.items) {
            if (value.text == "own" && !file.empty()) value.text = pathText(file, "./");
        }
    }

    /// Whether the value differs from what a file that leaves the key out would give.
    bool needsWriting(const ParameterKey& key) const {
        const auto found = values_.find(key.address);
        if (key.spec->has(Trait::AlwaysWritten)) return true;
        if (found == values_.end()) return false;
        if (key.spec->has(Trait::ChoosesTempo)) return true;
        return toText(*key.spec, found->second) != defaultText(*key.spec);
    }

    Node withValues(Node node, const std::vector<ParameterKey>& keys) const {
        for (const ParameterKey& key : keys) {
            if (!needsWriting(key)) continue;
            const std::string text =
                values_.contains(key.address) ? toText(*key.spec, values_.at(key.address)) : defaultText(*key.spec);
            node.add(key.key, key.spec->kind == Kind::Text ? textNode(text) : Node::plain(text));
        }
        return node;
    }

    void addInputs(Node& owner, const ShaderUse& use, const ShaderPlace& place) const {
        Node inputs = Node::map(true);
        const auto keyOf = [&](std::size_t index) {
            const ParamSpec& spec = use.inputs[index];
            return ParameterKey{.key = spec.name, .address = place.addressOfInput(spec.name), .spec = &spec};
        };
        for (std::size_t index = 0; index < use.inputs.size(); ++index) {
            const ParameterKey key = keyOf(index);
            if (!key.spec->has(Trait::StartsPoint)) {
                inputs = withValues(std::move(inputs), {key});
                continue;
            }
            const ParameterKey y = keyOf(++index);
            if (!needsWriting(key) && !needsWriting(y)) continue;
            Node point = Node::list(true);
            for (const ParameterKey& half : {key, y}) {
                const bool isSet = values_.contains(half.address);
                point.items.push_back(
                    Node::plain(toText(*half.spec, isSet ? values_.at(half.address) : half.spec->defaultValue)));
            }
            inputs.add(key.key.substr(0, key.key.rfind('/')), point);
        }
        for (const auto& [name, text] : use.undeclaredValues) inputs.add(name, text);
        for (const auto& [name, file] : use.images) inputs.add(name, pathText(file));
        if (!inputs.items.empty()) owner.add("inputs", inputs);
    }

    Node effectsNode(const std::vector<ShaderUse>& effects, const std::string& layer) const {
        Node list = Node::list();
        for (const ShaderUse& effect : effects) {
            const ShaderPlace place = ShaderPlace::ofEffect(layer, effect.name);
            Node node = Node::map(true);
            node.add("name", effect.name);
            node.add("shader", pathText(effect.file, "./"));
            node = withValues(std::move(node), {{.key = "mix", .address = place.addressOfMix(), .spec = &mixSpec()}});
            addInputs(node, effect, place);
            list.items.push_back(std::move(node));
        }
        return list;
    }

    Node transitionNode(const ShaderUse& transition, const ShaderPlace& place) const {
        Node node = Node::map(true);
        node.add("shader", pathText(transition.file, "./"));
        addInputs(node, transition, place);
        return node.items.size() == 1 ? node.items.front() : node;
    }

    Node rackNode() const {
        Node list = Node::list(set_.show.rack.empty());
        for (const ShaderUse& effect : set_.show.rack) {
            const ShaderPlace place = ShaderPlace::ofRack(effect.name);
            Node node = Node::map(true);
            node.add("name", effect.name);
            node.add("shader", pathText(effect.file, "./"));
            for (const ParamSpec& spec : ParamTable::rack().specs()) {
                if (isWritable(spec))
                    node = withValues(std::move(node),
                                      {{.key = spec.name, .address = place.prefix + spec.name, .spec = &spec}});
            }
            addInputs(node, effect, place);
            list.items.push_back(std::move(node));
        }
        return list;
    }

    /// Whether it has the shipped effects, and nothing for each but its name and its shader.
    bool isShippedRack(const Node& rack) const {
        const auto isSame = [](const ShaderUse& a, const ShaderUse& b) { return a.name == b.name && a.file == b.file; };
        const auto hasNoValues = [](const Node& effect) { return effect.items.size() == 2; };
        return std::ranges::equal(set_.show.rack, shippedRack(), isSame) &&
               std::ranges::all_of(rack.items, hasNoValues);
    }

    Node playlistNode(const PlaylistDescription& playlist) const {
        Node node = Node::map();
        node.add("items", playlistItemsNode(playlist, folder_));
        if (!playlist.without->empty()) node.add("without", fileListNode(*playlist.without, folder_));
        if (!playlist.first->empty()) node.add("first", fileListNode(*playlist.first, folder_));
        if (playlist.subfolders) node.add("subfolders", "true");
        if (playlist.order != PlayOrder::Listed) node.add("order", nameOf(playlist.order, kPlayOrderNames));
        if (playlist.hold) node.add("hold", toText(*playlist.hold));
        node.add("fade", toText(playlist.fade));
        if (!playlist.transition.file.empty())
            node.add("transition", transitionNode(playlist.transition, ShaderPlace::ofTransition(playlist.name)));
        return node;
    }

    Node picturesNode() const {
        Node all = Node::map();
        for (const auto& [layer, picture] : set_.show.pictures) {
            Node node = Node::map(true);
            node.add("file", textNode(picture.file));
            node.add("item", std::to_string(picture.item));
            if (picture.round != 0) node.add("round", std::to_string(picture.round));
            all.add(layer, std::move(node));
        }
        return all;
    }

    void addLookOf(Node& node, const Address& part) const {
        if (const Look* look = set_.show.lookOwning(part)) node.add("look", look->name);
    }

    // A layer shows its text, or else its playlist, or else its image. The others of the three go under `behind`.
    Node layerNode(const LayerDescription& layer) const {
        Node node = Node::map();
        node.add("name", shownName(layer));
        addLookOf(node, {Section::Layer, layer.name});
        const Node values = withValues(Node::map(), keysOfLayer(layer.name));
        const bool showsText = values.find("text") != nullptr;
        const bool showsPlaylist = !showsText && values.find("playlist") != nullptr;
        Node behind = Node::map(true);
        Node& placeOfImage = showsText || showsPlaylist ? behind : node;
        if (layer.image && !layer.image->isText()) placeOfImage.add("image", pathText(layer.image->name));
        if (layer.mask) node.add("mask", pathText(layer.mask->name));
        for (std::size_t at = 0; at < values.items.size(); ++at)
            (showsText && values.keys[at].text == "playlist" ? behind : node)
                .add(values.keys[at].text, values.items[at]);
        if (layer.image && layer.image->isText() && (!showsText || !behind.items.empty()))
            placeOfImage.add("text", textNode(""));
        if (!behind.items.empty()) node.add("behind", behind);
        // A layer with nothing to show must not keep the whole set from being saved.
        if (!layer.image && !showsText && !showsPlaylist) node.add("text", textNode(""));
        addInputs(node, layer.generator, ShaderPlace::ofGenerator(layer.name));
        if (!layer.effects.empty()) node.add("effects", effectsNode(layer.effects, layer.name));
        return node;
    }

    Node modulatorNode(const ModulatorDescription& modulator) const {
        Node targets = Node::list(true);
        for (const std::string& target : modulator.targets) targets.items.push_back(Node::plain(target));
        Node node = Node::map(true);
        node.add("to", targets.items.size() == 1 ? targets.items[0] : targets);
        addLookOf(node, {Section::Modulator, modulator.name});
        return withValues(node, keysOfModulator(modulator.name));
    }

    const SetFile& set_;
    const Path& folder_;
    Look parts_;
    std::map<std::string, Value> values_;
};

/// A scene may name a playlist that has gone, or hold a value that an edited shader no longer takes. That does no harm,
/// but in a set file it would be an error.
void dropStaleValues(SetWithValues& show) {
    const ParameterStore store(schemaOf(show));
    const auto isStale = [&store](const Setting& setting) {
        const ParamSpec* spec = store.schema().explain(setting.address).spec;
        if (spec == nullptr) return true;
        if (spec->has(Trait::OfShader))
            return !parseValue(*spec, spec->choices, valueNode(setting.address, setting.value).text).value;
        const auto* name = std::get_if<std::string>(&setting.value);
        return spec->kind == Kind::Choice && name != nullptr && !parseValue(*spec, store.choices(*spec), *name).value;
    };
    const auto dropFrom = [&isStale](Shared<std::vector<Setting>>& shared) {
        std::vector<Setting> values = *shared;
        if (std::erase_if(values, isStale) > 0) shared = std::move(values);
    };
    for (SceneDescription& scene : show.scenes) dropFrom(scene.values);
    const auto isVariedAndStale = [&isStale](const VariedValue& varied) {
        return isStale({varied.address, varied.value}) || (varied.upTo && isStale({varied.address, *varied.upTo}));
    };
    forEachLook(show, [&](Look& look) {
        dropFrom(look.values);
        changeVariedValues(look, [&](Variable::Choice& choice) { std::erase_if(choice, isVariedAndStale); });
    });
    std::erase_if(show.settings, [&show](const Setting& setting) {
        return setting.address == kGlobalTable[kCurrentPalette].name &&
               paletteNamed(show, toText({}, setting.value)) == nullptr;
    });
    const auto isOutOfReach = [&store](const MacroTarget& target) {
        const ParamSpec* spec = store.schema().explain(target.address).spec;
        return spec == nullptr || !canFollowMacro(*spec, 0) || !target.liesWithin(spec->limits);
    };
    forEachLook(show, [&](Look& look) {
        for (MacroDescription& macro : look.macros) std::erase_if(macro.targets, isOutOfReach);
    });
}

/// The same for a button that chooses a playlist that has gone.
void dropStaleBindings(SetFile& set) {
    const std::shared_ptr<const Schema> schema = schemaOf(set.show);
    std::erase_if(set.bindings, [&schema](const Binding& binding) {
        const ParamSpec* spec = schema->explain(binding.to).spec;
        const auto* name = binding.value ? std::get_if<std::string>(&*binding.value) : nullptr;
        const bool choosesPlaylist = spec != nullptr && name != nullptr && spec->has(Trait::NamesPlaylist);
        return choosesPlaylist && !parseValue(*spec, schema->choices(*spec), *name).value;
    });
}

/// The first reason why that text would not open as a set; empty if it would.
std::string whyUnreadable(const std::string& text, const Path& file) {
    if (withOwnMark(text).size() > yaml::Limits{}.maxBytes) return "it would be larger than the limit of a set file";
    Diagnostics diagnostics;
    Reader reader(file, diagnostics);
    if (const std::optional<Node> root = reader.parse(text))
        readSet(reader, *root, {.lookUp = SetOptions::lookUpNothing});
    const std::vector<Diagnostic> problems = diagnostics.sorted();
    const auto error = std::ranges::find_if(problems, &Diagnostic::isError);
    return error == problems.end() ? "" : error->message;
}

}  // namespace

SetTexts textsToSave(SetFile set, const Path& file) {
    SetTexts texts{.set = setText(set, file.parent_path())};
    if (whyUnreadable(texts.set, file).empty()) return texts;

    texts.storedScenes = storedScenesText(StoredScenesFile::of(set.show, set.show));
    // A stored scene that stands among the written ones leaves an empty one there, so that it keeps its number.
    std::vector<SceneDescription>& scenes = set.show.scenes;
    while (!scenes.empty() && scenes.back().stored) scenes.pop_back();
    for (SceneDescription& scene : scenes) {
        if (scene.stored) scene.values = {};
    }
    texts.set = setText(set, file.parent_path());
    const std::string problem = whyUnreadable(texts.set, file);
    if (!problem.empty()) throw Failure(file.string() + " was not saved, as it would not open: " + problem);
    return texts;
}

Node setNode(SetFile set, const Path& folder) {
    dropStaleValues(set.show);
    dropStaleBindings(set);
    return SetWriter(set, folder).write();
}

std::string setText(const SetFile& set, const Path& folder) {
    const Node root = setNode(set, folder);
    std::string text;
    for (std::size_t at = 0; at < root.items.size(); ++at) {
        Node section = Node::map();
        section.add(root.keys[at].text, root.items[at]);
        const bool standsApart = !root.items[at].items.empty() && !root.items[at].oneLine;
        text += (standsApart ? "\n" : "") + yaml::write(section) + "\n";
    }
    return text;
}

}  // namespace pvj
