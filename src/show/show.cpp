#include "show/show.hpp"

#include <cassert>

#include "base/named.hpp"
#include "show/atmosphere.hpp"
#include "show/audio_follower.hpp"
#include "show/selection.hpp"

namespace pvj {
namespace {

/// Far to near, and then the overlays. Past the limit the farthest are left out.
void putInDrawingOrder(std::vector<Portal>& portals) {
    // A portal is large, so it is pointers that are sorted, and each portal moves once.
    std::vector<Portal*> order;
    order.reserve(portals.size());
    for (Portal& portal : portals) order.push_back(&portal);
    std::ranges::stable_sort(order, [](const Portal* a, const Portal* b) {
        return a->isOverlay() == b->isOverlay() ? a->distance > b->distance : b->isOverlay();
    });
    std::vector<Portal> sorted;
    sorted.reserve(portals.size());
    for (Portal* portal : std::span(order).last(std::min(order.size(), kMaxPortals)))
        sorted.push_back(std::move(*portal));
    portals = std::move(sorted);
}

/// Passes requests on, and notes whether a shader that is needed now has an input for sound.
class ListenerFinder : public PictureLoader {
public:
    explicit ListenerFinder(PictureLoader& inner) : inner_(inner) {}

    PictureStatus request(const SourceSpec& source, Need need) override {
        const PictureStatus status = inner_.request(source, need);
        hasFound_ = hasFound_ || (status.listens && need == Need::Now);
        return status;
    }
    bool hasFound() const { return hasFound_; }

private:
    PictureLoader& inner_;
    bool hasFound_ = false;
};

}  // namespace

Show::Show(const Shared<ShowStructure>& structure)
    : structure_(structure), values_(schemaOf(*structure)), modulators_(*structure, values_.store()) {
    for (std::size_t index = 0; index < structure_->layers.size(); ++index)
        layers_.emplace_back(structure_->layers[index], store().schema().layerParameters(index));
}

Show::Show(const ShowDescription& description) : Show(Shared<ShowStructure>(description)) {
    reportDerivedValues(1);
    for (const Command& command : commandsFor(description.settings, store())) Show::apply(command);
}

ShowState Show::capture() const {
    ShowState state;
    state.structure = structure_;
    state.parameters = values_.capture();
    state.clock = clock().state();
    state.flight = flight_;
    for (std::size_t index = 0; index < layers_.size(); ++index)
        state.layers.emplace(structure_->layers[index].name, layers_[index].capture());
    for (std::size_t index = 0; index < structure_->modulators.size(); ++index)
        state.modulators.emplace(structure_->modulators[index].name, modulators_[index].state());
    state.scenes = scenes_.state();
    state.shaders = shaders_.state();
    if (const std::optional<std::size_t> layer = selectedLayer(store()))
        state.selectedLayer = structure_->layers[*layer].name;
    if (canHoldPlan_) state.lastPlan = plan_;
    return state;
}

Show Show::restore(const ShowState& state) {
    const ShowStructure& structure = *state.structure;
    Show show(state.structure);
    show.values_.restore(state.parameters);
    show.tempo_ = Tempo(state.clock);
    show.flight_ = state.flight;
    for (std::size_t index = 0; index < structure.layers.size(); ++index) {
        const auto found = state.layers.find(structure.layers[index].name);
        show.layers_[index].restore(found != state.layers.end() ? found->second : Layer::State{}, show.store());
    }
    for (const auto& [name, modulator] : state.modulators) {
        if (const auto index = indexNamed(structure.modulators, name)) show.modulators_[*index] = Modulator(modulator);
    }
    show.scenes_ = ScenePlayer(state.scenes);
    show.shaders_ = ShaderPlanner(state.shaders);
    show.plan_ = state.lastPlan.value_or(FramePlan{});
    show.canHoldPlan_ = state.lastPlan.has_value();
    show.reportDerivedValues(static_cast<double>(indexNamed(structure.layers, state.selectedLayer).value_or(0) + 1));
    return show;
}

/// These addresses count layers, scenes and items by number, so they have to be worked out for each new structure.
void Show::reportDerivedValues(double selectedSlot) {
    selectSlot(selectedSlot, values_.store());
    scenes_.report(structure_->scenes, values_.store());
    for (const Layer& layer : layers_) layer.reportItem(values_.store(), *structure_);
}

void Show::apply(const Command& command) {
    const ParamId id = command.target.id;
    assert(id < store().size());
    const std::optional<Value> value = store().coerce(command.target, command.value);
    if (!value || store()[id].spec->readOnly()) return;
    if (store()[id].spec->role == Role::Action) {
        if (*value != Value(0.0)) act(id, std::get<double>(*value), command.age);
        return;
    }

    const Schema::Owner owner = store().schema().ownerOf(id);
    Layer* layer = owner.section == Section::Layer ? &layers_[owner.index] : nullptr;
    if (layer != nullptr && !layer->accepts(command, store())) return;
    if (!values_.set(command) && !store()[id].spec->has(Trait::Seeks)) return;
    if (layer != nullptr) layer->onCommand(id, values_.store(), *structure_);
    if (id == GlobalKey("/selection/slot").index) selectSlot(std::get<double>(*value), values_.store());
}

void Show::act(ParamId id, double value, double age) {
    const Schema& schema = store().schema();
    const auto [section, index] = schema.ownerOf(id);
    if (schema.spec(id).has(Trait::OfShader)) {
        shaders_.fire(schema.address(id));
    } else if (section == Section::Global) {
        actOnGlobal(id, value, age);
    } else if (section == Section::Modulator) {
        modulators_[index].fire();
    } else if (section == Section::Scene && id == schema.sceneParameter(index, "store")) {
        storeScene(index);
    } else if (section == Section::Scene) {
        recall(index);
    } else if (id == schema.layerParameter(index, "select")) {
        selectSlot(static_cast<double>(index + 1), values_.store());
    } else {
        layers_[index].onCommand(id, values_.store(), *structure_);
    }
}

void Show::actOnGlobal(ParamId id, double value, double age) {
    const auto sceneIndex = static_cast<std::size_t>(value) - 1;
    switch (id) {
        case GlobalKey("/scene/recall").index: recall(sceneIndex); break;
        case GlobalKey("/scene/store").index: storeScene(sceneIndex); break;
        case GlobalKey("/scene/next").index: recall(scenes_.neighbour(structure_->scenes, 1)); break;
        case GlobalKey("/scene/previous").index: recall(scenes_.neighbour(structure_->scenes, -1)); break;
        case GlobalKey("/selection/next").index: stepSelection(1, values_.store()); break;
        case GlobalKey("/selection/previous").index: stepSelection(-1, values_.store()); break;
        default: tempo_.act(id, age, values_.store());
    }
}

void Show::recall(std::optional<std::size_t> index) {
    if (!index || *index >= structure_->scenes.size()) return;
    if (structure_->scenes[*index].quantize == Quantize::None) {
        startScene(*index, 0);
    } else {
        scenes_.await(structure_->scenes[*index]);
    }
}

// Each value is applied as an ordinary command, so that it is checked and has its usual effects. One that can move
// smoothly then goes back to where the picture is, and morphs from there.
void Show::startScene(std::size_t index, double headStartSeconds) {
    const SceneDescription scene = structure_->scenes[index];
    scenes_.markActive(scene);
    scenes_.report(structure_->scenes, values_.store());
    for (const Command& command : commandsFor(*scene.values, store())) {
        const ParamId id = command.target.id;
        // A scene that recalled or stored scenes could go on for ever.
        if (store()[id].spec->role == Role::Action && isSceneAddress(store().address({id}))) continue;
        const Value before = values_.shown(id);
        apply(command);
        const Parameter& parameter = store()[id];
        if (!parameter.spec->glides() || parameter.automatic) continue;
        if (scene.fade.amount <= 0 || parameter.value == before) continue;
        values_.startMorph(id, before, scene.fade, headStartSeconds / scene.fade.seconds(clock().music()));
    }
}

void Show::storeScene(std::size_t index) {
    if (index >= kMaxScenes) return;
    ShowStructure structure = *structure_;
    std::vector<Setting> look = values_.settings(isPartOfLook);
    // An overlay stays as it is from scene to scene.
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        if (store().number(Target{layers_[layer].id("overlay")}) == 0) continue;
        const std::string prefix =
            Address{.section = Section::Layer, .owner = structure.layers[layer].name, .leaf = ""}.text();
        std::erase_if(look, [&prefix](const Setting& setting) { return setting.address.starts_with(prefix); });
    }
    storeLook(structure.scenes, index, std::move(look));
    structure_ = std::move(structure);
    values_.store().extend(schemaOf(*structure_));
    scenes_.markActive(structure_->scenes[index]);
    scenes_.report(structure_->scenes, values_.store());
}

const FramePlan& Show::advance(const FrameInput& input, PictureLoader& loader) {
    tempo_.advance(input, values_.store());
    const AudioLevels audio = followAudio(input, values_.store());
    const MusicalTime& music = clock().music();
    if (const std::optional<ScenePlayer::Due> due = scenes_.takeDue(*structure_, store(), music)) {
        // This frame's whole length is about to be added, though the scene began within it.
        startScene(due->index, (due->lateBeats - music.stride) * 60 / music.bpm);
    }
    values_.advance(input.seconds, music);
    modulators_.advance(values_, input.seconds, music, audio);

    const bool isFrozen = store().number("/master/freeze") != 0;
    if (isFrozen && canHoldPlan_) {
        holdPicture(loader);
    } else {
        ListenerFinder finder(loader);
        planPicture(input, finder);
        plan_.sound = finder.hasFound() ? std::optional(input.audio.sound) : std::nullopt;
        // A show that starts frozen holds its first whole picture, not the empty one before the files have loaded.
        canHoldPlan_ = !isFrozen || std::ranges::all_of(layers_, &Layer::hasArrived);
    }
    plan_.level = store().number("/master/blackout") != 0 ? 0 : modulated().number("/master/level");
    return plan_;
}

/// The plan may show layers that an edit has removed since, so its pictures are asked for as well as the layers'.
void Show::holdPicture(PictureLoader& loader) {
    plan_.seconds = 0;
    for (const Portal& portal : plan_.portals) {
        for (const PictureShare& share : portal.pictures) loader.request(share.source, PictureLoader::Need::Now);
        if (portal.mask) loader.request(*portal.mask, PictureLoader::Need::Now);
    }
    for (const ShaderRun* run : plan_.shaderRuns())
        requestShader(loader, run->file, run->images, PictureLoader::Need::Now);
    forEachShader(*structure_, [&loader](const ShaderUse& use, const ShaderPlace&) {
        requestShader(loader, use.file, use.images, PictureLoader::Need::Soon);
    });
    for (const Layer& layer : layers_) layer.keep(loader);
}

void Show::planPicture(const FrameInput& input, PictureLoader& loader) {
    const ModulatedValues values = modulated();
    plan_.seconds = input.seconds;
    plan_.background = std::get<Color>(values_.shown(GlobalKey("/master/background").index));
    plan_.grade = {.hue = wrap(values.number("/master/hue"), 360),
                   .saturation = values.number("/master/saturation"),
                   .brightness = values.number("/master/brightness")};
    plan_.trailSeconds = 2 * std::pow(values.number("/master/trails"), 2);
    plan_.trailZoom = values.number("/master/trail_zoom");

    const LayerFrame frame{.values = values_,
                           .modulators = modulators_,
                           .loader = loader,
                           .structure = *structure_,
                           .seconds = input.seconds,
                           .music = clock().music(),
                           .masterSpeed = values.number("/master/speed"),
                           .outputAspect = input.outputAspect,
                           .camera = flight_.advance(values, input.seconds, clock().music())};
    const auto isSolo = [this](const Layer& layer) { return store().number(Target{layer.id("solo")}) != 0; };
    const bool anySolo = std::ranges::any_of(layers_, isSolo);

    std::vector<Portal>& portals = plan_.portals;
    portals.clear();
    for (Layer& layer : layers_) {
        const auto before = std::ssize(portals);
        layer.advance(frame, portals);
        // At equal depth the later one is in front, and a stack's first copy is its front.
        std::reverse(portals.begin() + before, portals.end());
        if (anySolo && !isSolo(layer)) portals.erase(portals.begin() + before, portals.end());
    }
    putInDrawingOrder(portals);
    addAtmosphere(plan_, values);
    shaders_.advance({.structure = *structure_,
                      .values = values,
                      .loader = loader,
                      .seconds = input.seconds,
                      .isDrawn = input.isDrawn},
                     plan_);
}

}  // namespace pvj
