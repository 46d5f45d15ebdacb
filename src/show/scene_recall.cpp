#include "show/scene_recall.hpp"

#include "show/named_looks.hpp"
#include "show/whole_scenes.hpp"

namespace pvj {
namespace {

/// How one layer was before the recall.
struct LayerBefore {
    double presence = 1;
    bool cuts = false;
    bool isNamed = false;
};

/// Switches to the scene's named look, and returns the values with which that starts.
std::vector<Setting> enterNamedLook(const SceneRecall& recall, Look& look) {
    const ShowStructure& structure = *look.structure();
    const std::string before = look.store().text(kLookName);
    const std::string name = lookOfScene(recall.scene, structure, look.store());
    const bool isNamed = lookNamedIn(recall.scene).has_value();
    if (!isNamed && sameName(name, before)) return {};
    look.applyAlone({.target = {kLookName}, .value = name, .origin = {}});
    return startOfLook(structure, look.store(),
                       {.resetsParts = isNamed && !recall.keepsParts, .resetsMacros = before.empty()});
}

std::vector<Command> commandsOf(const SceneDescription& scene, const Look& look,
                                const std::vector<Setting>& ofNamedLook) {
    const ParameterStore& store = look.store();
    if (scene.isWhole) return commandsFor(wholeSettings(scene, look, ofNamedLook), store);
    // A macro's targets morph like the scene's own values, which come later and so win.
    std::vector<Command> commands = commandsFor(ofNamedLook, store);
    const std::vector<Command> own = commandsFor(*scene.values, store);
    for (const Command& command : own) std::ranges::move(look.commandsOfMacro(command), std::back_inserter(commands));
    commands.insert(commands.end(), own.begin(), own.end());
    return commands;
}

/// A scene that recalled or stored scenes could go on for ever. Its named look is on already.
bool isForbidden(ParamId id, const ParameterStore& store) {
    const ParamSpec& spec = *store[id].spec;
    return id == kLookName || spec.has(Trait::SteersMix) ||
           (spec.role == Role::Action && isSceneAddress(store.address({id})));
}

}  // namespace

// Each value is applied as an ordinary command, so that it is checked and has its usual effects. One that can move
// smoothly then goes back to where the picture is, and morphs from there. A layer that a whole scene brings into view
// has nothing to morph from, so it takes its values at once and fades in.
void recallScene(const SceneRecall& recall, Look& look, const std::function<void(const Command&)>& send) {
    const SceneDescription& scene = recall.scene;
    const ParameterStore& store = look.store();
    const std::vector<Setting> ofNamedLook = enterNamedLook(recall, look);
    std::vector<LayerBefore> layers;
    for (std::size_t index = 0; index < look.layers().size(); ++index) {
        const double presence = look.layers()[index].presence(store);
        const bool appears = scene.isWhole && presence == 0;
        const bool stays = look.isOn(index, "overlay") && look.structure()->layers[index].look.empty();
        layers.push_back({.presence = presence, .cuts = appears || (recall.cuts && !stays)});
    }

    for (Command command : commandsOf(scene, look, ofNamedLook)) {
        const ParamId id = command.target.id;
        if (isForbidden(id, store)) continue;
        const auto [section, index] = store.schema().ownerOf(id);
        const bool isOfLayer = section == Section::Layer;
        if (isOfLayer && id != look.layers()[index].id("solo")) layers[index].isNamed = true;
        if (isOfLayer && id == look.layers()[index].id("item"))
            command.value = itemShowing(scene, look, index).value_or(command.value);

        const Value before = look.values().shown(id);
        if (isMacro(id)) {
            look.applyAlone(command);
        } else {
            send(command);
        }
        const Parameter& parameter = store[id];
        const bool cuts = isOfLayer ? layers[index].cuts : recall.cuts && !parameter.spec->has(Trait::SharedByLooks);
        if (cuts || recall.fade.amount <= 0 || !parameter.spec->glides() || parameter.automatic) continue;
        if (parameter.value != before) look.values().startMorph(id, before, recall.fade, recall.progress);
    }

    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (!layers[index].isNamed) continue;
        Layer& layer = look.layer(index);
        const bool fades = look.isOn(index, "overlay") ? scene.isWhole || recall.cuts : scene.isWhole && !recall.cuts;
        if (fades)
            layer.fadeVisibility({.from = layers[index].presence, .length = recall.fade, .progress = recall.progress},
                                 store);
        if (!fades && recall.cuts) layer.fadeVisibility({}, store);
        if (layers[index].cuts) layer.cutToPictures();
        if (scene.followsAfterClip) send({.target = {layer.id("clip_restart")}, .origin = {}});
    }
}

}  // namespace pvj
