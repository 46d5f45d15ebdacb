#include "base/files.hpp"
#include "show/edits/each_edit.hpp"
#include "show/named_looks.hpp"
#include "show/whole_scenes.hpp"

namespace pvj::edits {
namespace {

/// Changes the start of every address that the look holds.
void replacePrefix(ShowDescription& look, const std::string& from, const std::string& to) {
    const auto replace = [&](std::string& address) {
        if (sameName(address.substr(0, from.size()), from)) address.replace(0, from.size(), to);
    };
    for (Setting& setting : look.settings) replace(setting.address);
    for (ModulatorDescription& modulator : look.modulators) std::ranges::for_each(modulator.targets, replace);
    for (MacroDescription& macro : look.macros) {
        for (MacroTarget& target : macro.targets) replace(target.address);
    }
}

/// Gives each of `own` whose name is `taken` a free one. `prefixOf` gives the start of the addresses for a name.
template <typename Named, typename PrefixOf>
void avoidNames(std::vector<Named> taken, std::vector<Named>& own, ShowDescription& look, const PrefixOf& prefixOf) {
    const std::vector<Named> before = taken;
    taken.insert(taken.end(), own.begin(), own.end());
    for (Named& thing : own) {
        if (!indexNamedInAnyCase(before, thing.name)) continue;
        const std::string name = freshName(taken, thing.name);
        replacePrefix(look, prefixOf(thing.name), prefixOf(name));
        thing.name = name;
        taken.push_back(thing);
    }
}

bool isSameEffect(const ShaderUse& a, const ShaderUse& b) {
    return a.name == b.name && a.file == b.file && a.images == b.images;
}

/// Looks share the master's effects that they have in common, since one chain holds only so many.
void avoidNamesOf(const ShowStructure& show, ShowDescription& look) {
    avoidNames(show.layers, look.layers, look,
               [](const std::string& name) { return Address::prefixOf(Section::Layer, name); });
    avoidNames(show.modulators, look.modulators, look,
               [](const std::string& name) { return Address::prefixOf(Section::Modulator, name); });
    std::erase_if(look.effects, [&show](const ShaderUse& effect) {
        return std::ranges::any_of(show.effects, [&](const ShaderUse& other) { return isSameEffect(effect, other); });
    });
    avoidNames(show.effects, look.effects, look,
               [](const std::string& name) { return ShaderPlace::ofEffect("", name).prefix; });
}

bool isPlaylistOfLayer(const Setting& setting) {
    const Address address = Address::parse(setting.address);
    return address.section == Section::Layer && address.leaf == LayerKey("playlist").name();
}

/// Each look starts at another place in a shuffled playlist, or all would open with the same pictures.
void showPlaylist(ShowDescription& look, const PlaylistDescription& playlist, std::size_t looksBefore) {
    constexpr std::size_t kItemsApart = 53;
    const std::size_t count = playlist.sources->size();
    const std::size_t offset = playlist.order == PlayOrder::Shuffle ? kItemsApart * looksBefore : 0;
    const Look alone(look);
    for (std::size_t layer = 0; layer < look.layers.size(); ++layer) {
        if (alone.playlistOf(layer).name.empty() || offset == 0 || count == 0) continue;
        const auto item = static_cast<std::size_t>(alone.layers()[layer].track().state().position);
        look.settings.push_back({Address::ofLayer(look.layers[layer].name, "item").text(),
                                 static_cast<double>((item + offset) % count + 1)});
    }
    for (Setting& setting : look.settings) {
        if (isPlaylistOfLayer(setting)) setting.value = playlist.name;
    }
    look.playlists.clear();
}

bool hasRoom(const ShowStructure& show, const ShowStructure& look) {
    return show.looks.size() < kMaxNamedLooks && show.scenes.size() + 2 <= kMaxScenes &&
           show.layers.size() + look.layers.size() <= kMaxLayers &&
           show.modulators.size() + look.modulators.size() <= kMaxModulators &&
           show.playlists.size() + look.playlists.size() <= kMaxPlaylists &&
           show.effects.size() + look.effects.size() <= kMaxEffects;
}

/// The settings of its layers and modulators go into the show. All that make the look go into the result.
std::vector<Setting> shareOutSettings(const ShowDescription& look, ShowDescription& show) {
    const std::shared_ptr<const Schema> schema = schemaOf(show);
    std::vector<Setting> values;
    for (const Setting& setting : look.settings) {
        const std::optional<Target> target = schema->resolve(setting.address);
        if (!target) continue;
        const ParamSpec& spec = schema->spec(target->id);
        if (schema->ownerOf(target->id).section != Section::Global) show.settings.push_back(setting);
        if (!isPartOfLook(spec) || spec.has(Trait::SharedByLooks) || spec.has(Trait::MovesByItself)) continue;
        std::erase_if(values, [&setting](const Setting& earlier) { return earlier.address == setting.address; });
        values.push_back(setting);
    }
    return values;
}

/// The pictures that the performer is most likely to mean: the first playlist with a file, or else the layers' images.
std::string ownPictures(ShowDescription& show) {
    for (const PlaylistDescription& playlist : show.playlists) {
        if (std::ranges::any_of(*playlist.sources, &SourceSpec::isFile)) return playlist.name;
    }
    std::vector<std::string> files;
    for (const LayerDescription& layer : show.layers) {
        if (layer.image && layer.image->isFile()) files.push_back(layer.image->name);
    }
    const PlaylistDescription* playlist = files.empty() ? nullptr : playlistOfItems(show, files, files);
    return playlist != nullptr ? playlist->name : "";
}

/// A look's scene hides the set's own layers, so there has to be a scene that brings them back.
void keepWayBack(ShowDescription& show) {
    const Look look(show);
    const auto isOwn = [&look](std::size_t layer) {
        return look.isOn(layer, "visible") && !look.isOn(layer, "overlay");
    };
    const auto isLikeIt = [&look](const SceneDescription& scene) { return scene.isWhole && looksLike(look, scene); };
    if (!look.store().text(kLookName).empty() || std::ranges::none_of(look.store().slotLayers(), isOwn)) return;
    if (std::ranges::any_of(show.scenes, isLikeIt)) return;
    std::vector<SceneDescription> own;
    storeWholeScene(look, 0, own);
    own[0].name = freshName(show.scenes, "mine");
    own[0].stored = false;
    show.scenes.push_back(own[0]);
}

}  // namespace

void apply(ShowDescription& show, const AddLook& addition) {
    const std::size_t looksBefore = show.looks.size();
    ShowDescription changed = show;
    keepWayBack(changed);
    const std::string playlist =
        indexNamed(show.playlists, addition.playlist) ? addition.playlist : ownPictures(changed);
    std::vector<NamedLook> taken = changed.looks;
    for (const SceneDescription& scene : changed.scenes) taken.push_back({.name = scene.name});
    addLook(changed, freshName(taken, addition.name), *addition.design, playlist);
    if (changed.looks.size() > looksBefore) show = std::move(changed);
}

}  // namespace pvj::edits

namespace pvj {

void addLook(ShowDescription& show, const std::string& name, const LookDesign& design, const std::string& playlist) {
    ShowDescription look = design.show;
    // An effect at its default mix has no setting, but a look switches off the effects that it gives none for.
    for (const ShaderUse& effect : look.effects)
        look.settings.insert(look.settings.begin(), {ShaderPlace::ofEffect("", effect.name).addressOfMix(), 1.0});
    if (const std::optional<std::size_t> index = indexNamed(show.playlists, playlist))
        edits::showPlaylist(look, show.playlists[*index], show.looks.size());
    std::erase_if(look.playlists, [&show](const PlaylistDescription& own) {
        return indexNamedInAnyCase(show.playlists, own.name).has_value();
    });
    edits::avoidNamesOf(show, look);
    if (!edits::hasRoom(show, look)) return;

    for (LayerDescription& layer : look.layers) layer.look = name;
    for (ModulatorDescription& modulator : look.modulators) modulator.look = name;
    for (const ShaderUse& effect : look.effects)
        show.settings.push_back({ShaderPlace::ofEffect("", effect.name).addressOfMix(), 0.0});
    std::ranges::copy(look.playlists, std::back_inserter(show.playlists));
    std::ranges::copy(look.layers, std::back_inserter(show.layers));
    std::ranges::copy(look.modulators, std::back_inserter(show.modulators));
    std::ranges::copy(look.effects, std::back_inserter(show.effects));
    show.looks.push_back({.name = name,
                          .values = edits::shareOutSettings(look, show),
                          .macros = look.macros,
                          .recallsOnCommand = design.recallsOnCommand});
    SceneDescription scene = sceneOfLook(name);
    scene.energy = design.energy;
    scene.followsLooks = std::ranges::any_of(show.scenes, &SceneDescription::followsLooks);
    show.scenes.push_back(std::move(scene));
}

}  // namespace pvj
