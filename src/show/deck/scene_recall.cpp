#include "show/deck/scene_recall.hpp"

#include "show/deck/whole_scenes.hpp"
#include "show/look/playing_look.hpp"

namespace pvj {
namespace {

/// How one layer was before the recall.
struct LayerBefore {
    double presence = 1;
    bool cuts = false;
    bool isNamed = false;
};

/// The master effects that ready-made looks set, by the start of their addresses. Such an effect may be one of the
/// set's own. It is then off in every look that does not set it.
std::set<std::string> effectsOfLooks(const Composition& composition) {
    std::set<std::string> prefixes;
    for (const ShaderUse& effect : composition.parts.effects) {
        const ShaderPlace place = ShaderPlace::ofEffect("", effect.name);
        const auto setsIt = [mix = place.addressOfMix()](const Look& look) {
            return valueIn(*look.values, mix).has_value();
        };
        if (std::ranges::any_of(composition.set->looks, setsIt)) prefixes.insert(place.prefix);
    }
    return prefixes;
}

std::vector<Command> commandsOf(const SceneRecall& recall, const RunningParts& parts) {
    if (!recall.scene.isWhole) return commandsFor(recall.settings, parts.store());
    std::vector<Setting> settings = switchesOfWholeScene(recall.scene, parts);
    std::ranges::copy(recall.settings, std::back_inserter(settings));
    for (const auto& [layer, picture] : recall.scene.pictures) {
        const std::string item = Address::ofLayer(layer, "item").text();
        if (!valueIn(settings, item)) settings.push_back({item, 1.0});
    }
    return commandsFor(settings, parts.store());
}

/// A scene that recalled or stored scenes could go on for ever. Its look is on already.
bool isForbidden(ParamId id, const ParameterStore& store) {
    const ParamSpec& spec = *store[id].spec;
    return id == kLookName || spec.has(Trait::SteersMix) ||
           (spec.role == Role::Action && isSceneAddress(store.address({id})));
}

}  // namespace

// Everything that the look could have set goes to its default, and then to the look's own value. Last, each of its
// macros sets its targets from where it stands.
std::vector<Setting> startOfLook(const RunningParts& parts, LookStart start) {
    const Look* look = parts.composition().look();
    if (look == nullptr) return {};
    const ParameterStore& store = parts.store();
    const std::set<std::string> effects = effectsOfLooks(parts.composition());
    std::map<ParamId, Value> values;
    for (ParamId id = 0; id < store.size(); ++id) {
        const ParamSpec& spec = *store[id].spec;
        if (!isPartOfLook(spec) || spec.has(Trait::OfShow) || spec.has(Trait::MovesByItself) ||
            spec.has(Trait::OutlastsLook))
            continue;
        const auto [section, index] = store.schema().ownerOf(id);
        if (section != Section::Global) {
            if (start.resetsParts && look->owns({section, store.schema().names(section)[index]}))
                values[id] = startValue(spec);
        } else if (isMacro(id)) {
            values[id] = store[id].value;
        } else if (!spec.has(Trait::OfShader)) {
            values[id] = startValue(spec);
        } else if (effects.contains(Address::parse(store.address({id})).shaderPrefix())) {
            values[id] = spec.name == kMixName ? Value(0.0) : startValue(spec);
        }
    }
    for (const Command& command : commandsFor(*look->values, store)) {
        const ParamId id = command.target.id;
        if (values.contains(id) && (start.resetsMacros || !isMacro(id))) values[id] = command.value;
    }

    std::vector<Setting> settings;
    settings.reserve(values.size());
    for (const auto& [id, value] : values) settings.push_back({store.address({id}), value});
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        const Target macro{kFirstMacro + index};
        const Value position = store.coerce(macro, values.at(macro.id)).value_or(0.0);
        std::ranges::move(settingsOfMacro(look->macros[index], std::get<double>(position)),
                          std::back_inserter(settings));
    }
    return settings;
}

// Each value is applied as an ordinary command, so that it is checked and has its usual effects. One that can move
// smoothly then goes back to where the picture is, and morphs from there. A layer that a whole scene brings into view
// has nothing to morph from, so it takes its values at once and fades in.
void recallScene(const SceneRecall& recall, RunningParts& parts, const std::function<void(const Command&)>& send) {
    const SceneDescription& scene = recall.scene;
    const ParameterStore& store = parts.store();
    std::vector<LayerBefore> layers;
    for (std::size_t index = 0; index < parts.layers().size(); ++index) {
        const double presence = parts.layers()[index].presence(store);
        const bool appears = scene.isWhole && presence == 0;
        layers.push_back({.presence = presence, .cuts = appears || (recall.cuts && !parts.isOwnOverlay(index))});
    }

    for (Command command : commandsOf(recall, parts)) {
        const ParamId id = command.target.id;
        if (!parts.composition().holds(id) || isForbidden(id, store)) continue;
        const auto [section, index] = store.schema().ownerOf(id);
        const bool isOfLayer = section == Section::Layer;
        if (isOfLayer && id != parts.layers()[index].id("solo")) layers[index].isNamed = true;
        if (isOfLayer && id == parts.layers()[index].id("item"))
            command.value = itemShowing(scene, parts, index).value_or(command.value);

        const Value before = parts.values().shown(id);
        send(command);
        const Parameter& parameter = store[id];
        const bool cuts = isOfLayer ? layers[index].cuts : recall.cuts && !parameter.spec->has(Trait::OfShow);
        if (cuts || recall.fade.amount <= 0 || !parameter.spec->glides() || parameter.automatic) continue;
        if (parameter.value != before) parts.values().startMorph(id, before, recall.fade, recall.progress);
    }

    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (!layers[index].isNamed) continue;
        Layer& layer = parts.layer(index);
        const bool fades = parts.isOn(index, "overlay") ? scene.isWhole || recall.cuts : scene.isWhole && !recall.cuts;
        if (fades)
            layer.fadeVisibility({.from = layers[index].presence, .length = recall.fade, .progress = recall.progress},
                                 store);
        if (!fades && recall.cuts) layer.fadeVisibility({}, store);
        if (layers[index].cuts) layer.cutToPictures();
        if (scene.followsAfterClip) send({.target = {layer.id("clip_restart")}, .origin = {}});
    }
}

}  // namespace pvj
