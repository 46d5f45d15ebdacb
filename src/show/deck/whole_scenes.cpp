#include "show/deck/whole_scenes.hpp"

#include "base/text.hpp"
#include "show/layers/playlist.hpp"

namespace pvj {
namespace {

std::string newSceneName(const std::vector<SceneDescription>& scenes) {
    for (std::size_t number = scenes.size() + 1;; ++number) {
        std::string name = "scene" + std::to_string(number);
        if (!indexNamedInAnyCase(scenes, name)) return name;
    }
}

/// The starts of the addresses of the layers, effects and modulators that the scene names, in folded case.
std::set<std::string> partsNamedIn(const SceneDescription& scene, const ParameterStore& store) {
    std::set<std::string> prefixes;
    const auto add = [&](const std::string& text) {
        const std::optional<Target> target = store.resolve(text);
        const Address address = Address::parse(target ? store.address(*target) : text);
        prefixes.insert(foldCase(Address::prefixOf(address.section, address.owner)));
        if (target) prefixes.insert(foldCase(address.shaderPrefix()));
    };
    for (const Setting& setting : *scene.values) add(setting.address);
    for (const auto& [layer, picture] : scene.pictures) add(Address::ofLayer(layer, "item").text());
    return prefixes;
}

/// Whether the scene names layers, and the set has none of them any more.
bool hasLostItsLayers(const SceneDescription& scene, const Set& set) {
    bool namesLayer = false;
    for (const Setting& setting : *scene.values) {
        const Address address = Address::parse(setting.address);
        if (address.section != Section::Layer) continue;
        if (set.own.owns(address) || set.lookOwning(address) != nullptr) return false;
        namesLayer = true;
    }
    const std::string look = lookNamedIn(scene).value_or("");
    return namesLayer && set.lookNamed(look) == nullptr;
}

}  // namespace

void storeWholeScene(const RunningParts& look, std::size_t index, std::vector<SceneDescription>& scenes) {
    const ParameterStore& store = look.store();
    std::vector<Setting> values;
    for (ParamId id = 0; id < store.size(); ++id) {
        const auto [section, owner] = store.schema().ownerOf(id);
        if (!isPartOfLook(*store[id].spec) || !look.composition().holds(id)) continue;
        if ((section == Section::Layer && look.isOwnOverlay(owner)) || (id == kLookName && store.text(id).empty()))
            continue;
        // Rounded as the file rounds them, so that the scene is the same after it has been saved and read.
        values.push_back({store.address({id}), asWritten(store.portable({id}))});
    }

    while (scenes.size() <= index) scenes.push_back({.name = newSceneName(scenes), .stored = true});
    SceneDescription& scene = scenes[index];
    scene.values = std::move(values);
    scene.stored = true;
    scene.isWhole = true;
    scene.pictures.clear();
    for (std::size_t layer = 0; layer < look.layers().size(); ++layer) {
        const std::optional<std::string> picture = look.pictureNameOf(layer);
        if (picture && !look.isOn(layer, "overlay")) scene.pictures[look.layerName(layer)] = *picture;
    }
}

std::vector<Setting> switchesOfWholeScene(const SceneDescription& scene, const RunningParts& parts) {
    if (hasLostItsLayers(scene, parts.set())) return {};
    const std::set<std::string> prefixes = partsNamedIn(scene, parts.store());
    const Look* look = parts.composition().look();
    const auto isNamed = [&](const Address& address) {
        return prefixes.contains(foldCase(Address::prefixOf(address.section, address.owner))) ||
               (look != nullptr && look->owns(address));
    };
    // What belongs to a layer that is hidden, or to an overlay, need not change.
    const auto isLeftAlone = [&isNamed](const std::string& text) {
        const Address address = Address::parse(text);
        return address.section == Section::Layer && !isNamed(address);
    };

    std::vector<Setting> settings;
    for (std::size_t index = 0; index < parts.layers().size(); ++index) {
        const Address visible = Address::ofLayer(parts.layerName(index), "visible");
        settings.push_back({Address::ofLayer(parts.layerName(index), "solo").text(), 0.0});
        if (isNamed(visible) || !parts.isOn(index, "overlay"))
            settings.push_back({visible.text(), isNamed(visible) ? 1.0 : 0.0});
    }
    forEachShaderOfLook(parts.composition().parts, [&](const ShaderUse&, const ShaderPlace& place) {
        if (place.role != ShaderKind::Effect || prefixes.contains(foldCase(place.prefix))) return;
        if (!isLeftAlone(place.addressOfMix())) settings.push_back({place.addressOfMix(), 0.0});
    });
    for (const ModulatorDescription& modulator : parts.composition().parts.modulators) {
        const Address on = Address::ofModulator(modulator.name, "on");
        if (!isNamed(on) && !std::ranges::all_of(modulator.targets, isLeftAlone)) settings.push_back({on.text(), 0.0});
    }
    return settings;
}

bool looksLike(const RunningParts& look, const SceneDescription& scene) {
    const ParameterStore& store = look.store();
    const std::string& playing = look.composition().parts.name;
    if (lookOfScene(scene, look.set(), playing) != playing) return false;
    std::map<ParamId, Value> wanted;
    for (const std::vector<Setting>& settings : {switchesOfWholeScene(scene, look), *scene.values}) {
        for (const Command& command : commandsFor(settings, store)) wanted[command.target.id] = command.value;
    }
    return std::ranges::all_of(wanted, [&](const auto& entry) {
        const Target target{entry.first};
        if (store.spec(target).has(Trait::MovesByItself) || !look.composition().holds(target.id)) return true;
        return store.coerce(target, entry.second) == store.coerce(target, asWritten(store.portable(target)));
    });
}

// The search starts at the item that the scene has. Of two files whose paths end alike, that finds the stored one.
std::optional<Value> itemShowing(const SceneDescription& scene, const RunningParts& parts, std::size_t layer) {
    const auto isThisLayer = [&](const auto& entry) { return sameName(entry.first, parts.layerName(layer)); };
    const auto remembered = std::ranges::find_if(scene.pictures, isThisLayer);
    const PlaylistDescription& playlist = parts.playlistOf(layer);
    if (remembered == scene.pictures.end() || playlist.sources->empty()) return std::nullopt;

    const std::int64_t count = std::ssize(*playlist.sources);
    std::int64_t from = parts.layers()[layer].track().state().position;
    const std::optional<Value> item = valueIn(*scene.values, Address::ofLayer(remembered->first, "item").text());
    if (const double* number = item ? std::get_if<double>(&*item) : nullptr)
        from += wrapIndex(static_cast<std::int64_t>(*number) - 1, count) - wrapIndex(from, count);
    const auto position = positionOfPicture(remembered->second, playlist, parts.set().seed.value_or(0), from);
    if (!position) return std::nullopt;
    return static_cast<double>(wrapIndex(*position, count) + 1);
}

SceneDescription sceneOfLook(const std::string& name) {
    return {.name = name,
            .fade = {2, TimeUnit::Beats},
            .values = std::vector<Setting>{{std::string(kGlobalTable[kLookName].name), name}},
            .isWhole = true,
            .transition = ""};
}

std::optional<std::string> lookNamedIn(const SceneDescription& scene) {
    for (const Setting& setting : *scene.values) {
        const auto* name = std::get_if<std::string>(&setting.value);
        if (name != nullptr && sameName(setting.address, kGlobalTable[kLookName].name)) return *name;
    }
    return std::nullopt;
}

std::string lookOfScene(const SceneDescription& scene, const Set& set, const std::string& playing) {
    if (set.looks.empty() || scene.values->empty()) return playing;
    if (const std::optional<std::string> named = lookNamedIn(scene)) {
        // A stored scene may outlive its look. The picture that is there is better than none.
        const Look* look = set.lookNamed(*named);
        return look != nullptr ? look->name : named->empty() ? "" : playing;
    }
    const Look* first = nullptr;
    for (const Setting& setting : *scene.values) {
        const Address address = Address::parse(setting.address);
        const Look* owner = set.lookOwning(address);
        const bool isByNumber = address.section == Section::Slot || address.section == Section::Selected;
        if ((owner != nullptr && owner->name == playing) || (isByNumber && !playing.empty())) return playing;
        if (first == nullptr) first = owner;
    }
    if (first != nullptr) return first->name;
    return scene.isWhole && !hasLostItsLayers(scene, set) ? "" : playing;
}

std::optional<std::int64_t> variationOfScene(const SceneDescription& scene) {
    for (const Setting& setting : *scene.values) {
        const auto* number = std::get_if<double>(&setting.value);
        if (number != nullptr && sameName(setting.address, kGlobalTable[kVariation].name))
            return std::llround(kGlobalTable[kVariation].limits.clamp(*number));
    }
    return scene.isWhole && scene.values->size() > 1 ? std::optional<std::int64_t>(0) : std::nullopt;
}

}  // namespace pvj
