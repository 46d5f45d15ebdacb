#include "session/adoption.hpp"

#include "base/named.hpp"
#include "show/whole_scenes.hpp"

namespace pvj {
namespace {

/// Returns whether it was missing, and there was room for it.
template <typename Named>
bool addIfMissing(const Named& thing, std::size_t limit, std::vector<Named>& things) {
    if (things.size() >= limit || indexNamedInAnyCase(things, thing.name)) return false;
    things.push_back(thing);
    return true;
}

class Adopter {
public:
    Adopter(ShowDescription& show, const Look& other) : show_(show), other_(other.describe()) {}

    void adopt() {
        for (const PlaylistDescription& playlist : other_.playlists) {
            if (addIfMissing(playlist, kMaxPlaylists, show_.playlists))
                copySettings(ShaderPlace::ofTransition(playlist.name).prefix);
        }
        for (const LayerDescription& layer : other_.layers) {
            if (addIfMissing(layer, kMaxLayers, show_.layers)) {
                copySettings(Address::prefixOf(Section::Layer, layer.name));
                if (layer.look.empty()) show_.settings.push_back({Address::ofLayer(layer.name, "visible").text(), 0.0});
            } else if (const std::optional<std::size_t> own = indexNamed(show_.layers, layer.name)) {
                adoptEffects(layer.effects, layer.name, show_.layers[*own].effects);
            }
        }
        adoptEffects(other_.effects, "", show_.effects);
        for (const NamedLook& look : other_.looks) addIfMissing(look, kMaxNamedLooks, show_.looks);
        for (const ModulatorDescription& modulator : other_.modulators) {
            if (!addIfMissing(modulator, kMaxModulators, show_.modulators)) continue;
            copySettings(Address::prefixOf(Section::Modulator, modulator.name));
            if (modulator.look.empty())
                show_.settings.push_back({Address::ofModulator(modulator.name, "on").text(), 0.0});
        }
    }

private:
    void copySettings(const std::string& prefix) {
        for (const Setting& setting : other_.settings) {
            if (setting.address.starts_with(prefix)) show_.settings.push_back(setting);
        }
    }

    void adoptEffects(const std::vector<ShaderUse>& effects, const std::string& layer, std::vector<ShaderUse>& chain) {
        for (const ShaderUse& effect : effects) {
            if (!addIfMissing(effect, kMaxEffects, chain)) continue;
            const ShaderPlace place = ShaderPlace::ofEffect(layer, effect.name);
            copySettings(place.prefix);
            show_.settings.push_back({place.addressOfMix(), 0.0});
        }
    }

    ShowDescription& show_;
    ShowDescription other_;
};

}  // namespace

void adoptWhatIsMissing(ShowDescription& show, const Look& other) {
    Adopter(show, other).adopt();
}

void addCueAsScene(ShowDescription& show, const Look& live, const Look& cue) {
    std::vector<SceneDescription> both;
    storeWholeScene(live, 0, both);
    const auto isLikeCue = [&cue](const SceneDescription& scene) { return scene.isWhole && looksLike(cue, scene); };
    if (isLikeCue(both[0]) || std::ranges::any_of(show.scenes, isLikeCue) || show.scenes.size() >= kMaxScenes) return;
    storeWholeScene(cue, 1, both);
    both[1].name = freshName(show.scenes, "cue");
    show.scenes.push_back(both[1]);
}

}  // namespace pvj
