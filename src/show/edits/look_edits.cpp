#include "base/files.hpp"
#include "show/deck/whole_scenes.hpp"
#include "show/edits/each_edit.hpp"
#include "show/set/variations.hpp"

namespace pvj::edits {
namespace {

/// Changes the start of every address that a look's file holds.
void replacePrefix(SetWithValues& file, const std::string& from, const std::string& to) {
    const auto replace = [&](std::string& address) {
        if (sameName(address.substr(0, from.size()), from)) address.replace(0, from.size(), to);
    };
    for (Setting& setting : file.settings) replace(setting.address);
    for (ModulatorDescription& modulator : file.own.modulators) std::ranges::for_each(modulator.targets, replace);
    for (MacroDescription& macro : file.own.macros) {
        for (MacroTarget& target : macro.targets) replace(target.address);
    }
    changeVariedValues(file.own, [&replace](Variable::Choice& choice) {
        for (VariedValue& varied : choice) replace(varied.address);
    });
}

/// Gives each of `parts` a name that is not `taken`, and a place after those. `prefixOf` gives the start of the
/// addresses for a name.
template <typename Part, typename PrefixOf>
void fitIn(const std::vector<Part>& taken, std::vector<Part>& parts, SetWithValues& file, const PrefixOf& prefixOf) {
    std::vector<Part> names = taken;
    names.insert(names.end(), parts.begin(), parts.end());
    std::size_t place = nextPlace(taken);
    for (Part& part : parts) {
        part.place = place++;
        if (!indexNamedInAnyCase(taken, part.name)) continue;
        const std::string name = freshName(names, part.name);
        replacePrefix(file, prefixOf(part.name), prefixOf(name));
        part.name = name;
        // A label spells the old name.
        if constexpr (requires { part.label; }) part.label.clear();
        names.push_back(part);
    }
}

/// An address must find one part in the whole set. Only an effect that is the same in several looks keeps its name in
/// all of them, so that one fader plays it whichever is on.
void fitIntoSet(const Set& set, SetWithValues& file) {
    Look taken = allParts(set);
    Look& look = file.own;
    fitIn(taken.layers, look.layers, file,
          [](const std::string& name) { return Address::prefixOf(Section::Layer, name); });
    for (LayerDescription& layer : look.layers) {
        layer.identity = freshIdentity(layer.name, taken.layers);
        taken.layers.push_back(layer);
    }
    fitIn(taken.modulators, look.modulators, file,
          [](const std::string& name) { return Address::prefixOf(Section::Modulator, name); });

    Look common;
    std::erase_if(look.effects, [&](const ShaderUse& effect) {
        const auto same = std::ranges::find_if(taken.effects, [&effect](const ShaderUse& other) {
            return other.name == effect.name && other.file == effect.file && other.images == effect.images;
        });
        if (same != taken.effects.end() && !indexNamed(set.own.effects, effect.name)) common.effects.push_back(*same);
        return same != taken.effects.end();
    });
    fitIn(taken.effects, look.effects, file,
          [](const std::string& name) { return ShaderPlace::ofEffect("", name).prefix; });
    addParts(look, common);
}

/// A look's own playlist may move on by a hold. On an act that has none, its layers keep that pace and order
/// themselves.
void keepOwnPace(SetWithValues& file) {
    const RunningParts alone = runningPartsOf(file);
    for (std::size_t layer = 0; layer < alone.layers().size(); ++layer) {
        const PlaylistDescription& own = alone.playlistOf(layer);
        if (!own.hold || alone.isOn(layer, "hold_beats")) continue;
        const auto give = [&](LayerKey key, double value) {
            file.settings.push_back(
                {Address::ofLayer(alone.layerName(layer), key).text(), kLayerTable[key.index].limits.clamp(value)});
        };
        give("hold_beats", std::ceil(own.hold->beats({})));
        give("fade_beats", own.fade.beats({}));
        give("in_order", own.order == PlayOrder::Shuffle ? 0 : 1);
    }
}

/// Each look starts at another place in a shuffled playlist, or all would open with the same pictures.
/// `name` is how the layers name the playlist.
void showPlaylist(SetWithValues& file, const PlaylistDescription& playlist, const std::string& name,
                  std::size_t looksBefore) {
    constexpr std::size_t kItemsApart = 53;
    const std::size_t count = playlist.sources->size();
    const std::size_t offset = playlist.order == PlayOrder::Shuffle ? kItemsApart * looksBefore : 0;
    const RunningParts alone = runningPartsOf(file);
    for (std::size_t layer = 0; layer < alone.layers().size(); ++layer) {
        if (alone.playlistOf(layer).name.empty() || alone.isOn(layer, "in_order") || offset == 0 || count == 0)
            continue;
        const auto item = static_cast<std::size_t>(alone.layers()[layer].track().state().position);
        file.settings.push_back({Address::ofLayer(alone.layerName(layer), "item").text(),
                                 static_cast<double>((item + offset) % count + 1)});
    }
    for (Setting& setting : file.settings) {
        const Address address = Address::parse(setting.address);
        if (address.section == Section::Layer && address.leaf == LayerKey("playlist").name()) setting.value = name;
    }
    file.playlists.clear();
}

/// The settings of the file's layers and modulators go into the set. All that make the look go into the result.
std::vector<Setting> shareOutSettings(const SetWithValues& file, SetWithValues& set) {
    Look parts = file.own;
    addParts(parts, {.effects = set.own.effects});
    const std::shared_ptr<const Schema> schema = schemaOf(parts, set);
    std::vector<Setting> values;
    for (const Setting& setting : file.settings) {
        const std::optional<Target> target = schema->resolve(setting.address);
        if (!target || isRackAddress(setting.address)) continue;
        const ParamSpec& spec = schema->spec(target->id);
        if (schema->ownerOf(target->id).section != Section::Global) set.settings.push_back(setting);
        if (!isPartOfLook(spec) || spec.has(Trait::OfShow) || spec.has(Trait::MovesByItself) ||
            spec.has(Trait::OutlastsLook))
            continue;
        std::erase_if(values, [&setting](const Setting& earlier) { return earlier.address == setting.address; });
        values.push_back(setting);
    }
    return values;
}

/// The pictures that the performer is most likely to mean: the act's, the first playlist with a file, or the layers'
/// images.
std::string ownPictures(SetWithValues& set) {
    if (!set.acts.empty()) return std::string(kPlaylistOfAct);
    for (const PlaylistDescription& playlist : set.playlists) {
        if (std::ranges::any_of(*playlist.sources, &SourceSpec::isFile)) return playlist.name;
    }
    std::vector<std::string> files;
    for (const LayerDescription& layer : allParts(set).layers) {
        if (layer.image && layer.image->isFile()) files.push_back(layer.image->name);
    }
    return files.empty() ? "" : playlistOfItems(set, files, files).name;
}

}  // namespace

void keepWayBack(SetWithValues& set) {
    if (!set.playingLook().empty()) return;
    const RunningParts own = runningPartsOf(set);
    bool showsLayer = false;
    for (std::size_t layer = 0; layer < own.layers().size(); ++layer)
        showsLayer = showsLayer || (own.isOn(layer, "visible") && !own.isOn(layer, "overlay"));
    const auto isLikeIt = [&own](const SceneDescription& scene) { return scene.isWhole && looksLike(own, scene); };
    if (!showsLayer || std::ranges::any_of(set.scenes, isLikeIt)) return;
    std::vector<SceneDescription> mine;
    storeWholeScene(own, 0, mine);
    mine[0].name = freshName(set.scenes, "mine");
    mine[0].stored = false;
    set.scenes.push_back(mine[0]);
}

void apply(SetWithValues& set, const AddLook& addition) {
    keepWayBack(set);
    const std::string playlist = indexNamed(set.playlists, addition.playlist) ? addition.playlist : ownPictures(set);
    std::vector<Look> taken = set.looks;
    for (const SceneDescription& scene : set.scenes) taken.push_back({.name = scene.name});
    addLook(set, freshName(taken, addition.name), *addition.file, playlist);
}

}  // namespace pvj::edits

namespace pvj {

void addLook(SetWithValues& set, const std::string& name, const LookFile& file, const std::string& playlist) {
    SetWithValues design = file.set;
    // An effect at its default mix has no setting, but a look switches off the effects that it gives none for.
    for (const ShaderUse& effect : design.own.effects)
        design.settings.insert(design.settings.begin(), {ShaderPlace::ofEffect("", effect.name).addressOfMix(), 1.0});
    if (const std::optional<std::size_t> index = indexNamed(set.playlists, playlist)) {
        edits::showPlaylist(design, set.playlists[*index], playlist, set.looks.size());
    } else if (const PlaylistDescription* ofAct = playlist == kPlaylistOfAct ? playlistOfAct(set, "") : nullptr) {
        if (!ofAct->hold) edits::keepOwnPace(design);
        edits::showPlaylist(design, *ofAct, playlist, set.looks.size());
    }
    for (const PlaylistDescription& own : design.playlists) {
        if (!indexNamedInAnyCase(set.playlists, own.name)) set.playlists.push_back(own);
    }
    edits::fitIntoSet(set, design);

    Look look = design.own;
    look.name = name;
    look.values = edits::shareOutSettings(design, set);
    look.recallsOnCommand = file.recallsOnCommand;
    set.looks.push_back(std::move(look));
    set.scenes.push_back(sceneOfLook(name));
    set.scenes.back().energy = file.energy;

    const Look all = allParts(set);
    edits::requireRoom(set.looks.size(), kMaxLooks, "looks");
    edits::requireRoom(set.scenes.size(), kMaxScenes, "scenes");
    edits::requireRoom(set.playlists.size(), kMaxPlaylists, "playlists");
    edits::requireRoom(all.layers.size(), kMaxLayers, "layers");
    edits::requireRoom(all.modulators.size(), kMaxModulators, "modulators");
    edits::requireRoom(mostMasterEffects(set), kMaxEffects, "effects on the whole picture, with those of a look");
}

}  // namespace pvj
