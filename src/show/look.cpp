#include "show/look.hpp"

#include <cassert>

#include "base/named.hpp"
#include "show/atmosphere.hpp"
#include "show/named_looks.hpp"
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

}  // namespace

Look::Look(const Shared<ShowStructure>& structure)
    : structure_(structure), values_(schemaOf(*structure)), modulators_(*structure, values_.store()) {
    for (std::size_t index = 0; index < structure_->layers.size(); ++index)
        layers_.emplace_back(structure_->layers[index], store().schema().layerParameters(index));
}

Look::Look(const ShowDescription& description) : Look(Shared<ShowStructure>(description)) {
    followNamedLook();
    reportItems();
    for (const Command& command : commandsFor(description.settings, store())) applyAlone(command);
}

LookState Look::capture() const {
    LookState state;
    state.structure = structure_;
    state.parameters = values_.capture();
    state.flight = flight_;
    for (std::size_t index = 0; index < layers_.size(); ++index)
        state.layers.emplace(structure_->layers[index].name, layers_[index].capture());
    for (std::size_t index = 0; index < structure_->modulators.size(); ++index)
        state.modulators.emplace(structure_->modulators[index].name, modulators_[index].state());
    state.shaders = shaders_.state();
    if (const std::optional<std::size_t> layer = selectedLayer(store()))
        state.selectedLayer = structure_->layers[*layer].name;
    return state;
}

Look Look::restore(const LookState& state) {
    const ShowStructure& structure = *state.structure;
    Look look(state.structure);
    look.values_.restore(state.parameters);
    look.flight_ = state.flight;
    for (std::size_t index = 0; index < structure.layers.size(); ++index) {
        const auto found = state.layers.find(structure.layers[index].name);
        look.layers_[index].restore(found != state.layers.end() ? found->second : Layer::State{}, look.store());
    }
    for (const auto& [name, modulator] : state.modulators) {
        if (const auto index = indexNamed(structure.modulators, name)) look.modulators_[*index] = Modulator(modulator);
    }
    look.shaders_ = ShaderPlanner(state.shaders);
    look.followNamedLook();
    selectSlot(1, look.values_.store());
    if (const auto layer = indexNamed(structure.layers, state.selectedLayer)) selectLayer(*layer, look.values_.store());
    look.reportItems();
    return look;
}

bool Look::isResting(std::size_t layer) const {
    return !std::ranges::binary_search(store().slotLayers(), layer);
}

bool Look::hasSoloLayer() const {
    return std::ranges::any_of(store().slotLayers(), [this](std::size_t index) { return isOn(index, "solo"); });
}

bool Look::isHidden(std::size_t layer, bool hasSolo) const {
    const auto staysAtNothing = [&](LayerKey key) {
        const ParamId id = layers_[layer].id(key);
        return !modulators_.moves(id, store()) && effective(id) <= 0;
    };
    const bool isClear = staysAtNothing("opacity") || (staysAtNothing("scale") && staysAtNothing("scale_step"));
    const bool givesWay = hasSolo && !isOn(layer, "solo");
    return isResting(layer) || layers_[layer].presence(store()) <= 0 || isClear || givesWay;
}

bool Look::needsAudio() const {
    const auto isOfHiddenLayer = [this](const std::string& address) {
        const std::optional<Target> target = store().resolve(address);
        if (!target) return false;
        const Schema::Owner owner = store().schema().ownerOf(target->id);
        return owner.section == Section::Layer && isHidden(owner.index, hasSoloLayer());
    };
    return std::ranges::any_of(modulators_.listeners(store()), [&](std::size_t index) {
        const std::vector<std::string>& targets = structure_->modulators[index].targets;
        return targets.empty() || !std::ranges::all_of(targets, isOfHiddenLayer);
    });
}

void Look::followNamedLook() {
    std::vector<std::size_t> awake;
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        if (!pvj::isResting(structure_->layers[index].look, store())) awake.push_back(index);
    }
    values_.store().setSlotLayers(std::move(awake));
    selectSlot(store().number("/selection/slot"), values_.store());
    modulators_.link(*structure_, store());
}

/// These addresses count items by number, so they have to be worked out for each new structure.
void Look::reportItems() {
    for (const Layer& layer : layers_) layer.reportItem(values_.store(), *structure_);
}

std::vector<Command> Look::commandsOfMacro(const Command& command) const {
    const ParamId id = command.target.id;
    const std::optional<Value> position = isMacro(id) ? store().coerce(command.target, command.value) : std::nullopt;
    if (!position) return {};
    std::vector<Command> commands;
    for (const MacroTarget& written : macroInForce(*structure_, store(), id - kFirstMacro).targets) {
        const std::optional<Target> target = store().resolve(written.address);
        if (!target || !canFollowMacro(store().spec(*target), target->id)) continue;
        // The origin is the show's, so that even the macro's own controller hears where its targets went.
        commands.push_back({.target = *target,
                            .value = written.valueAt(std::get<double>(*position)),
                            .origin = {},
                            .glide = command.glide});
    }
    return commands;
}

void Look::apply(const Command& command) {
    applyAlone(command);
    for (const Command& moved : commandsOfMacro(command)) applyAlone(moved);
}

void Look::applyAlone(const Command& command) {
    const ParamId id = command.target.id;
    assert(id < store().size());
    const std::optional<Value> value = store().coerce(command.target, command.value);
    if (!value || store()[id].spec->readOnly()) return;
    if (store()[id].spec->role == Role::Action) {
        if (*value != Value(0.0)) act(id);
        return;
    }
    const Schema::Owner owner = store().schema().ownerOf(id);
    Layer* layer = owner.section == Section::Layer ? &layers_[owner.index] : nullptr;
    if (layer != nullptr && !layer->accepts(command, store())) return;
    if (!values_.set(command) && !store()[id].spec->has(Trait::Seeks)) return;
    if (layer != nullptr) layer->onCommand(id, values_.store(), *structure_);
    if (id == GlobalKey("/selection/slot").index) selectSlot(std::get<double>(*value), values_.store());
    if (id != kLookName) return;
    followNamedLook();
    // From the start of a flight it is known which pictures a look will show first, so they can be loaded ahead.
    flight_ = {};
}

void Look::act(ParamId id) {
    const Schema& schema = store().schema();
    const auto [section, index] = schema.ownerOf(id);
    if (schema.spec(id).has(Trait::OfShader)) {
        shaders_.fire(schema.address(id));
    } else if (id == GlobalKey("/selection/next").index) {
        stepSelection(1, values_.store());
    } else if (id == GlobalKey("/selection/previous").index) {
        stepSelection(-1, values_.store());
    } else if (section == Section::Modulator) {
        modulators_[index].fire();
    } else if (section == Section::Layer && id == schema.layerParameter(index, "select")) {
        selectLayer(index, values_.store());
    } else if (section == Section::Layer) {
        layers_[index].onCommand(id, values_.store(), *structure_);
    }
}

void Look::shareFrom(const Look& live) {
    for (ParamId id = 0; id < kGlobalTable.size(); ++id) {
        if (store()[id].spec->has(Trait::SharedByLooks)) values_.copyFrom(live.values_, id);
    }
}

void Look::extendScenes(std::vector<SceneDescription> scenes) {
    ShowStructure structure = *structure_;
    structure.scenes = std::move(scenes);
    structure_ = std::move(structure);
    values_.store().extend(schemaOf(*structure_));
}

std::set<std::string> Look::overlayNames() const {
    std::set<std::string> names;
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        if (isOn(index, "overlay") && structure_->layers[index].look.empty())
            names.insert(structure_->layers[index].name);
    }
    return names;
}

void Look::advanceValues(const LookFrame& frame) {
    values_.advance(frame.input.seconds, frame.music);
    modulators_.advance(values_, frame.input.seconds, frame.music, frame.audio);
    for (Layer& layer : layers_) layer.advanceFade(frame.input.seconds, frame.music);
}

void Look::keep(PictureLoader& loader) const {
    forEachShader(*structure_, [&loader](const ShaderUse& use, const ShaderPlace&) {
        requestShader(loader, use.file, use.images, PictureLoader::Need::Soon);
    });
    // The cameras that are on show are asked for through the plan that is being held.
    HiddenPartLoader filesOnly(loader);
    for (const std::size_t index : store().slotLayers()) layers_[index].keep(filesOnly);
}

void Look::loadAhead(const std::string& namedLook, PictureLoader& loader) const {
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        if (isResting(index) && sameName(structure_->layers[index].look, namedLook))
            layers_[index].loadAhead(values_, *structure_, loader);
    }
}

FramePlan Look::plan(const LookFrame& lookFrame) {
    const FrameInput& input = lookFrame.input;
    PictureLoader& loader = lookFrame.loader;
    FramePlan plan;
    const ModulatedValues values = modulated();
    plan.seconds = input.seconds;
    plan.background = std::get<Color>(values_.shown(GlobalKey("/master/background").index));
    plan.grade = {.hue = wrap(values.number("/master/hue"), 360),
                  .saturation = values.number("/master/saturation"),
                  .brightness = values.number("/master/brightness")};
    plan.trailSeconds = 2 * std::pow(values.number("/master/trails"), 2);
    plan.trailZoom = values.number("/master/trail_zoom");

    Camera camera = flight_.advance(values, input.seconds, lookFrame.music);
    if (values.number("/camera/adapt") != 0) camera.layout = Layout::forOutput(input.outputAspect);
    const auto frameWith = [&](PictureLoader& layerLoader) {
        return LayerFrame{.values = values_,
                          .modulators = modulators_,
                          .loader = layerLoader,
                          .structure = *structure_,
                          .seconds = input.seconds,
                          .music = lookFrame.music,
                          .masterSpeed = values.number("/master/speed"),
                          .outputAspect = input.outputAspect,
                          .camera = camera,
                          .isSeen = lookFrame.isSeen};
    };
    HiddenPartLoader hiddenLoader(loader);
    const LayerFrame shownFrame = frameWith(loader);
    const LayerFrame hiddenFrame = frameWith(hiddenLoader);
    const bool hasSolo = hasSoloLayer();

    std::vector<Portal>& portals = plan.portals;
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        Layer& layer = layers_[index];
        if (isResting(index)) {
            layer.rest(values_.store(), *structure_);
            continue;
        }
        const auto before = std::ssize(portals);
        layer.advance(isHidden(index, hasSolo) ? hiddenFrame : shownFrame, portals);
        // At equal depth the later one is in front, and a stack's first copy is its front.
        std::reverse(portals.begin() + before, portals.end());
        if (hasSolo && !isOn(index, "solo")) portals.erase(portals.begin() + before, portals.end());
    }
    putInDrawingOrder(portals);
    addAtmosphere(plan, values);
    shaders_.advance({.structure = *structure_,
                      .values = values,
                      .loader = loader,
                      .seconds = input.seconds,
                      .isDrawn = input.isDrawn},
                     plan);
    return plan;
}

}  // namespace pvj
