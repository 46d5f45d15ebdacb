#include "show/set/adoption.hpp"

#include "base/text.hpp"

namespace pvj {
namespace {

class Adopter {
public:
    Adopter(SetWithValues& set, const SetWithValues& other) : set_(set), other_(other), taken_(allParts(set)) {}

    void adopt() {
        for (const PlaylistDescription& playlist : other_.playlists) {
            if (set_.playlists.size() >= kMaxPlaylists || indexNamedInAnyCase(set_.playlists, playlist.name)) continue;
            set_.playlists.push_back(playlist);
            copySettings(ShaderPlace::ofTransition(playlist.name).prefix);
        }
        for (const Look& look : other_.looks) {
            if (set_.looks.size() >= kMaxLooks || set_.lookNamed(look.name) != nullptr) continue;
            Look adopted{.name = look.name,
                         .effects = look.effects,
                         .macros = look.macros,
                         .values = look.values,
                         .recallsOnCommand = look.recallsOnCommand,
                         .keepsChanges = look.keepsChanges,
                         .vary = look.vary};
            adoptParts(look, adopted);
            set_.looks.push_back(std::move(adopted));
        }
        const Look before = set_.own;
        adoptParts(other_.own, set_.own);
        // The other set may have added parts to a look that both have. They must not change that look here.
        for (const Look& look : other_.looks) {
            if (look.keepsChanges) adoptParts(look, set_.own);
        }
        for (const LayerDescription& layer : std::span(set_.own.layers).subspan(before.layers.size()))
            set_.settings.push_back({Address::ofLayer(layer.name, "visible").text(), 0.0});
        for (const ModulatorDescription& modulator : std::span(set_.own.modulators).subspan(before.modulators.size()))
            set_.settings.push_back({Address::ofModulator(modulator.name, "on").text(), 0.0});
        adoptEffects();
    }

private:
    void copySettings(const std::string& prefix) {
        for (const Setting& setting : other_.settings) {
            if (setting.address.starts_with(prefix)) set_.settings.push_back(setting);
        }
    }

    /// Returns whether the set lacked it, and had room for it. It is then the last of `parts`.
    template <typename Part>
    static bool addIfMissing(Part part, std::size_t limit, std::vector<Part>& taken, std::vector<Part>& parts) {
        if (taken.size() >= limit || indexNamedInAnyCase(taken, part.name)) return false;
        part.place = nextPlace(taken);
        taken.push_back(part);
        parts.push_back(std::move(part));
        return true;
    }

    void adoptParts(const Look& from, Look& into) {
        for (LayerDescription layer : from.layers) {
            if (std::ranges::count(taken_.layers, layer.identity, &LayerDescription::identity) > 0)
                layer.identity = freshIdentity(layer.name, taken_.layers);
            if (addIfMissing(layer, kMaxLayers, taken_.layers, into.layers))
                copySettings(Address::prefixOf(Section::Layer, layer.name));
        }
        for (const ModulatorDescription& modulator : from.modulators) {
            if (addIfMissing(modulator, kMaxModulators, taken_.modulators, into.modulators))
                copySettings(Address::prefixOf(Section::Modulator, modulator.name));
        }
    }

    void switchOff(const std::string& layer, const ShaderUse& effect) {
        const ShaderPlace place = ShaderPlace::ofEffect(layer, effect.name);
        copySettings(place.prefix);
        set_.settings.push_back({place.addressOfMix(), 0.0});
    }

    void adoptEffects() {
        for (const ShaderUse& effect : other_.own.effects) {
            const bool hasRoom = mostMasterEffects(set_) < kMaxEffects;
            if (hasRoom && addIfMissing(effect, SIZE_MAX, taken_.effects, set_.own.effects)) switchOff("", effect);
        }
        const std::vector<LayerDescription> theirs = allParts(other_).layers;
        forEachLook(set_, [&](Look& look) {
            for (LayerDescription& layer : look.layers) {
                const std::optional<std::size_t> same = indexNamed(theirs, layer.name);
                for (const ShaderUse& effect : same ? theirs[*same].effects : std::vector<ShaderUse>{}) {
                    if (layer.effects.size() >= kMaxEffects || indexNamedInAnyCase(layer.effects, effect.name))
                        continue;
                    layer.effects.push_back(effect);
                    switchOff(layer.name, effect);
                }
            }
        });
    }

    SetWithValues& set_;
    const SetWithValues& other_;
    Look taken_;  ///< All parts that the set has.
};

/// Whether a set with these parts has room for those of the look, and no other use for their names.
bool fitsBeside(const Look& look, const Look& parts) {
    const auto clashesWithLayer = [&parts](const LayerDescription& layer) {
        return indexNamedInAnyCase(parts.layers, layer.name) ||
               std::ranges::count(parts.layers, layer.identity, &LayerDescription::identity) > 0;
    };
    const auto clashesWithModulator = [&parts](const ModulatorDescription& modulator) {
        return indexNamedInAnyCase(parts.modulators, modulator.name).has_value();
    };
    const auto clashesWithEffect = [&parts](const ShaderUse& effect) {
        const std::optional<std::size_t> same = indexNamedInAnyCase(parts.effects, effect.name);
        return same && parts.effects[*same].file != effect.file;
    };
    return std::ranges::none_of(look.layers, clashesWithLayer) &&
           std::ranges::none_of(look.modulators, clashesWithModulator) &&
           std::ranges::none_of(look.effects, clashesWithEffect) &&
           parts.layers.size() + look.layers.size() <= kMaxLayers &&
           parts.modulators.size() + look.modulators.size() <= kMaxModulators;
}

/// The starts of the addresses of the parts that the scenes name, and the texts among their values, such as the names
/// of playlists and looks. All are in folded case.
std::set<std::string> wordsOf(const std::vector<SceneDescription>& scenes) {
    std::set<std::string> words;
    for (const SceneDescription& scene : scenes) {
        for (const Setting& setting : *scene.values) {
            const Address address = Address::parse(setting.address);
            words.insert(
                {foldCase(Address::prefixOf(address.section, address.owner)), foldCase(address.shaderPrefix())});
            if (const auto* text = std::get_if<std::string>(&setting.value)) words.insert(foldCase(*text));
        }
    }
    return words;
}

}  // namespace

void adoptWhatIsMissing(SetWithValues& set, const SetWithValues& other) {
    Adopter(set, other).adopt();
}

std::optional<SetWithValues> partsThatScenesNeed(const std::vector<SceneDescription>& scenes,
                                                 const SetWithValues& current, const Set& saved) {
    const std::set<std::string> words = wordsOf(scenes);
    const auto isNamed = [&words](const std::string& word) { return words.contains(foldCase(word)); };
    const Look has = allParts(saved);
    SetWithValues needs;
    for (const Look& look : current.looks) {
        if (isNamed(look.name) && saved.lookNamed(look.name) == nullptr) needs.looks.push_back(look);
    }
    for (const LayerDescription& layer : allParts(current).layers) {
        const std::optional<std::size_t> same = indexNamedInAnyCase(has.layers, layer.name);
        const auto isLacking = [&](const ShaderUse& effect) {
            return !indexNamedInAnyCase(has.layers[*same].effects, effect.name);
        };
        const bool isNeeded = same ? std::ranges::any_of(layer.effects, isLacking)
                                   : indexNamed(current.own.layers, layer.name).has_value();
        if (isNeeded && isNamed(Address::prefixOf(Section::Layer, layer.name))) needs.own.layers.push_back(layer);
    }
    for (const ModulatorDescription& modulator : current.own.modulators) {
        if (isNamed(Address::prefixOf(Section::Modulator, modulator.name)) &&
            !indexNamedInAnyCase(has.modulators, modulator.name))
            needs.own.modulators.push_back(modulator);
    }
    for (const ShaderUse& effect : current.own.effects) {
        if (isNamed(ShaderPlace::ofEffect("", effect.name).prefix) && !indexNamedInAnyCase(has.effects, effect.name))
            needs.own.effects.push_back(effect);
    }
    const auto isLackingPlaylist = [&](const PlaylistDescription& playlist) {
        return isNamed(playlist.name) && !indexNamedInAnyCase(saved.playlists, playlist.name);
    };
    if (needs == SetWithValues{} && std::ranges::none_of(current.playlists, isLackingPlaylist)) return std::nullopt;

    const Look parts = allParts(needs);
    std::ranges::copy_if(current.settings, std::back_inserter(needs.settings), [&parts](const Setting& setting) {
        const Address address = Address::parse(setting.address);
        return parts.owns(address) || (address.section == Section::Global && address.isOfShader());
    });
    std::ranges::copy_if(
        current.playlists, std::back_inserter(needs.playlists), [&](const PlaylistDescription& playlist) {
            const auto showsIt = [&playlist](const Setting& setting) { return setting.value == Value(playlist.name); };
            return isNamed(playlist.name) || std::ranges::any_of(needs.settings, showsIt);
        });
    return needs;
}

void adoptStoredScenes(SetWithValues& set, const SetWithValues& other) {
    for (const SceneDescription& scene : other.scenes) {
        if (scene.stored) putScene(set.scenes, scene);
    }
    if (const auto needs = partsThatScenesNeed(set.scenes, other, set)) adoptWhatIsMissing(set, *needs);
}

bool takeLook(SetWithValues& set, const SetWithValues& other, const Look& look) {
    const std::optional<std::size_t> index = indexNamed(set.looks, look.name);
    if (!index) return false;
    const Look old = std::exchange(set.looks[*index], {.name = look.name});

    // Some of its parts may have been adopted as the set's own, which have the same identities and are switched off.
    std::erase_if(set.own.layers, [&](const LayerDescription& layer) {
        const bool isOff = valueIn(set.settings, Address::ofLayer(layer.name, "visible").text()) == Value(0.0);
        return isOff && std::ranges::count(look.layers, layer.identity, &LayerDescription::identity) > 0;
    });
    std::erase_if(set.own.modulators, [&](const ModulatorDescription& modulator) {
        const bool isOff = valueIn(set.settings, Address::ofModulator(modulator.name, "on").text()) == Value(0.0);
        return isOff && indexNamed(look.modulators, modulator.name);
    });
    if (!fitsBeside(look, allParts(set)) || set.own.effects.size() + look.effects.size() > kMaxEffects) return false;

    set.looks[*index] = look;
    std::erase_if(set.settings, [&](const Setting& setting) {
        const Address address = Address::parse(setting.address);
        return old.owns(address) || look.owns(address);
    });
    std::ranges::copy_if(other.settings, std::back_inserter(set.settings),
                         [&look](const Setting& setting) { return look.owns(Address::parse(setting.address)); });
    adoptWhatIsMissing(set, {{.playlists = other.playlists}, other.settings});
    return true;
}

}  // namespace pvj
