#include "show/whole_scenes.hpp"

#include "base/text.hpp"
#include "show/layers/playlist.hpp"
#include "show/named_looks.hpp"

namespace pvj {
namespace {

std::string newSceneName(const std::vector<SceneDescription>& scenes) {
    for (std::size_t number = scenes.size() + 1;; ++number) {
        std::string name = "scene" + std::to_string(number);
        if (!indexNamedInAnyCase(scenes, name)) return name;
    }
}

std::string_view afterLastSlash(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

/// A file's name and its folder's, which stay the same when a show moves to another machine. A text is its words.
std::string_view pictureName(const SourceSpec& source) {
    const std::string_view path = source.name;
    const std::size_t last = path.rfind('/');
    if (source.isText() || last == std::string_view::npos || last == 0) return path;
    return path.substr(path.rfind('/', last - 1) + 1);
}

/// `remembered` is printable, so that it can stand in a file.
bool isSamePicture(std::string_view name, std::string_view remembered) {
    const bool hasEscapes = remembered.find('\\') != std::string_view::npos;
    return name == remembered || (hasEscapes && printable(name) == remembered);
}

/// The start of the addresses of the layer, effect or modulator that an address belongs to, and of its layer too.
void addOwners(const std::string& text, const ParameterStore& store, std::set<std::string>& prefixes) {
    const std::optional<Target> target = store.resolve(text);
    if (!target) return;
    const Address address = Address::parse(store.address(*target));
    prefixes.insert(Address::prefixOf(address.section, address.owner));
    prefixes.insert(address.shaderPrefix());
}

/// Whether it is for a layer or modulator that rests, or says that no named look is on.
bool concernsOtherLook(const Setting& setting, const Look& look) {
    if (setting.address == kGlobalTable[kLookName].name) return look.store().text(kLookName).empty();
    if (look.structure()->looks.empty()) return false;
    const std::optional<Target> target = look.store().resolve(setting.address);
    return target && isResting(lookThatOwns(target->id, *look.structure(), look.store()), look.store());
}

}  // namespace

void storeWholeScene(const Look& look, std::size_t index, std::vector<SceneDescription>& scenes) {
    const auto belongsInScene = [](const ParamSpec& spec) {
        return isPartOfLook(spec) && !spec.has(Trait::SharedByLooks);
    };
    std::vector<Setting> values = look.values().settings(belongsInScene);
    // An overlay stays as it is from scene to scene.
    for (const std::string& overlay : look.overlayNames()) {
        const std::string prefix = Address::prefixOf(Section::Layer, overlay);
        std::erase_if(values, [&prefix](const Setting& setting) { return setting.address.starts_with(prefix); });
    }
    std::erase_if(values, [&look](const Setting& setting) { return concernsOtherLook(setting, look); });
    // Rounded as the file rounds them, so that the scene is the same after it has been saved and read.
    for (Setting& setting : values) setting.value = asWritten(setting.value);

    const bool followsLooks = std::ranges::any_of(scenes, &SceneDescription::followsLooks);
    while (scenes.size() <= index)
        scenes.push_back({.name = newSceneName(scenes), .stored = true, .followsLooks = followsLooks});
    SceneDescription& scene = scenes[index];
    scene.values = std::move(values);
    scene.stored = true;
    scene.isWhole = true;
    scene.pictures.clear();
    const ShowStructure& structure = *look.structure();
    for (std::size_t layer = 0; layer < structure.layers.size(); ++layer) {
        const PlaylistDescription& playlist = look.playlistOf(layer);
        if (playlist.name.empty() || playlist.sources->empty() || look.isOn(layer, "overlay")) continue;
        if (look.isResting(layer)) continue;
        const std::int64_t position = look.layers()[layer].track().state().position;
        scene.pictures[structure.layers[layer].name] =
            printable(pictureName(sourceAt(playlist, structure.seed.value_or(0), position)));
    }
}

std::vector<Setting> wholeSettings(const SceneDescription& scene, const Look& look,
                                   const std::vector<Setting>& ofNamedLook) {
    const ShowStructure& structure = *look.structure();
    std::set<std::string> named;
    for (const Setting& setting : *scene.values) addOwners(setting.address, look.store(), named);
    for (const auto& [layer, picture] : scene.pictures)
        addOwners(Address::ofLayer(layer, "item").text(), look.store(), named);

    std::vector<Setting> settings;
    std::set<std::string> leftAlone;
    for (std::size_t index = 0; index < structure.layers.size(); ++index) {
        const std::string& layer = structure.layers[index].name;
        if (look.isResting(index)) {
            leftAlone.insert(foldCase(layer));
            continue;
        }
        const bool isNamed =
            !structure.layers[index].look.empty() || named.contains(Address::prefixOf(Section::Layer, layer));
        if (!isNamed) leftAlone.insert(foldCase(layer));
        settings.push_back({Address::ofLayer(layer, "solo").text(), 0.0});
        if (!isNamed && look.isOn(index, "overlay")) continue;
        settings.push_back({Address::ofLayer(layer, "visible").text(), isNamed ? 1.0 : 0.0});
    }
    // What belongs to a layer that is hidden, or to an overlay, need not change.
    const auto isLeftAlone = [&leftAlone](const std::string& text) {
        const Address address = Address::parse(text);
        return address.section == Section::Layer && leftAlone.contains(foldCase(address.owner));
    };
    forEachShader(structure, [&](const ShaderUse&, const ShaderPlace& place) {
        if (place.role == ShaderKind::Effect && !named.contains(place.prefix) && !isLeftAlone(place.addressOfMix()))
            settings.push_back({place.addressOfMix(), 0.0});
    });
    for (const ModulatorDescription& modulator : structure.modulators) {
        if (!modulator.look.empty() || named.contains(Address::prefixOf(Section::Modulator, modulator.name))) continue;
        if (!std::ranges::all_of(modulator.targets, isLeftAlone))
            settings.push_back({Address::ofModulator(modulator.name, "on").text(), 0.0});
    }

    settings.insert(settings.end(), ofNamedLook.begin(), ofNamedLook.end());
    settings.insert(settings.end(), scene.values->begin(), scene.values->end());
    for (const auto& [layer, picture] : scene.pictures) {
        const std::string item = Address::ofLayer(layer, "item").text();
        if (std::ranges::find(settings, item, &Setting::address) == settings.end()) settings.push_back({item, 1.0});
    }
    return settings;
}

bool looksLike(const Look& look, const SceneDescription& scene) {
    const ParameterStore& store = look.store();
    if (!sameName(lookOfScene(scene, *look.structure(), store), store.text(kLookName))) return false;
    std::map<ParamId, Value> wanted;
    for (const Command& command : commandsFor(wholeSettings(scene, look), store))
        wanted[command.target.id] = command.value;
    return std::ranges::all_of(wanted, [&store](const auto& entry) {
        const Target target{entry.first};
        if (store.spec(target).has(Trait::MovesByItself)) return true;
        return store.coerce(target, entry.second) == store.coerce(target, asWritten(store.portable(target)));
    });
}

// The search starts at the picture on show, so a layer that has it already stays where it is. A file of the same name
// in another folder will do if there is no better, as after a folder has been renamed.
std::optional<Value> itemShowing(const SceneDescription& scene, const Look& look, std::size_t layer) {
    const ShowStructure& structure = *look.structure();
    const auto isThisLayer = [&](const auto& entry) { return sameName(entry.first, structure.layers[layer].name); };
    const auto remembered = std::ranges::find_if(scene.pictures, isThisLayer);
    if (remembered == scene.pictures.end()) return std::nullopt;

    const PlaylistDescription& playlist = look.playlistOf(layer);
    const std::int64_t count = std::ssize(*playlist.sources);
    const std::int64_t position = look.layers()[layer].track().state().position;
    std::optional<Value> sameFileName;
    for (std::int64_t ahead = 0; ahead < count; ++ahead) {
        const std::int64_t item = wrapIndex(position + ahead, count);
        const SourceSpec& source =
            sourceAt(playlist, structure.seed.value_or(0), position - wrapIndex(position, count) + item);
        if (isSamePicture(pictureName(source), remembered->second)) return static_cast<double>(item + 1);
        if (!sameFileName && isSamePicture(afterLastSlash(source.name), afterLastSlash(remembered->second)))
            sameFileName = static_cast<double>(item + 1);
    }
    return sameFileName;
}

}  // namespace pvj
