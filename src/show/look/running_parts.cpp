#include "show/look/running_parts.hpp"

#include <cassert>

#include "show/layers/playlist.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

constexpr double kLongestEventWaitSeconds = 0.25;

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

RunningParts::RunningParts(Composition composition, const PartsState& state)
    : composition_(std::move(composition)), values_(composition_->schema), modulators_(*composition_, store()) {
    const Schema& schema = store().schema();
    const Look& parts = composition_->parts;
    for (const auto& [address, parameter] : state.parameters) {
        const std::optional<ParamId> id = schema.findExact(address);
        if (id && composition_->holds(*id)) values_.restore(*id, parameter);
    }
    for (std::size_t index = 0; index < parts.layers.size(); ++index) {
        const auto found = state.layers.find(layerName(index));
        Layer& layer = layers_.emplace_back(parts.layers[index], schema.layerParameters(index));
        layer.restore(found != state.layers.end() ? found->second : Layer::State{}, store());
    }
    useAct(state.act);
    for (const auto& [name, modulator] : state.modulators) {
        if (const auto index = indexNamed(parts.modulators, name)) modulators_[*index] = Modulator(modulator);
    }
    for (const auto& event : state.shaderEvents) {
        if (schema.findExact(event.first)) shaderEvents_.insert(event);
    }
    modulators_.link(*composition_, store());
}

PartsState RunningParts::capture() const {
    PartsState state{.shaderEvents = shaderEvents_, .act = act_};
    for (ParamId id = 0; id < store().size(); ++id) values_.capture(id, state.parameters);
    for (std::size_t index = 0; index < layers_.size(); ++index)
        state.layers.emplace(layerName(index), layers_[index].capture());
    const std::vector<ModulatorDescription>& modulators = composition_->parts.modulators;
    for (std::size_t index = 0; index < modulators.size(); ++index)
        state.modulators.emplace(modulators[index].name, modulators_[index].state());
    return state;
}

std::vector<Setting> RunningParts::settings() const {
    std::vector<Setting> settings;
    for (ParamId id = 0; id < store().size(); ++id) {
        if (isWritable(*store()[id].spec) && !values_.restsAtDefault(id)) settings.push_back(values_.destination(id));
    }
    return settings;
}

std::optional<std::string> RunningParts::pictureNameOf(std::size_t layer) const {
    const PlaylistDescription& playlist = playlistOf(layer);
    if (playlist.name.empty() || playlist.sources->empty()) return std::nullopt;
    return pictureName(playlist, set().seed.value_or(0), layers_[layer].track().state().position);
}

bool RunningParts::hasSoloLayer() const {
    return std::ranges::any_of(layers_,
                               [this](const Layer& layer) { return store().number(Target{layer.id("solo")}) != 0; });
}

bool RunningParts::isHidden(std::size_t layer, const Surroundings& surroundings) const {
    const auto staysAtNothing = [&](LayerKey key) {
        const ParamId id = layers_[layer].id(key);
        const bool isMovedFromOutside = std::ranges::count(surroundings.modulation, id, &OutsideModulation::id) > 0;
        return !modulators_.moves(id, store()) && !isMovedFromOutside && modulated().number(id) <= 0;
    };
    const bool isClear = staysAtNothing("opacity") || (staysAtNothing("scale") && staysAtNothing("scale_step"));
    const bool givesWay = surroundings.hasSolo && !isOn(layer, "solo");
    return layers_[layer].presence(store()) <= 0 || isClear || givesWay;
}

bool RunningParts::needsAudio() const {
    const auto isOfHiddenLayer = [this](const std::string& address) {
        const std::optional<Target> target = store().resolve(address);
        if (!target) return set().lookOwning(Address::parse(address)) != nullptr;
        const Schema::Owner owner = store().schema().ownerOf(target->id);
        return owner.section == Section::Layer && isHidden(owner.index, {.hasSolo = hasSoloLayer()});
    };
    return std::ranges::any_of(modulators_.listeners(store()), [&](std::size_t index) {
        const std::vector<std::string>& targets = composition_->parts.modulators[index].targets;
        return targets.empty() || !std::ranges::all_of(targets, isOfHiddenLayer);
    });
}

void RunningParts::apply(const std::vector<Setting>& settings) {
    for (const Command& command : commandsFor(settings, store())) {
        if (composition_->holds(command.target.id) && command.target.id != kLookName) apply(command);
    }
}

void RunningParts::apply(const Command& command) {
    const ParamId id = command.target.id;
    assert(id < store().size() && composition_->holds(id));
    const std::optional<Value> value = store().coerce(command.target, command.value);
    if (!value || store()[id].spec->readOnly()) return;
    if (store()[id].spec->role == Role::Action) {
        if (*value != Value(0.0)) fire(id);
        return;
    }
    const Schema::Owner owner = store().schema().ownerOf(id);
    Layer* layer = owner.section == Section::Layer ? &layers_[owner.index] : nullptr;
    if (layer != nullptr && !layer->accepts(command, store())) return;
    const bool acts = values_.set(command) || store()[id].spec->has(Trait::Seeks);
    if (!acts || layer == nullptr) return;
    layer->onCommand(id, store(), set());
    hasOverlayChange_ = hasOverlayChange_ || id == layer->id("overlay");
}

void RunningParts::fire(ParamId id) {
    const Schema& schema = store().schema();
    const auto [section, index] = schema.ownerOf(id);
    if (schema.spec(id).has(Trait::OfShader)) {
        shaderEvents_[schema.address(id)] = 0;
    } else if (section == Section::Modulator) {
        modulators_[index].fire();
    } else if (section == Section::Layer) {
        layers_[index].onCommand(id, store(), set());
    }
}

void RunningParts::setSlots(Slots slots) {
    const bool haveLayersMoved = store().slots() == nullptr || store().slots()->layers != slots.layers;
    for (std::size_t index = 0; index < layers_.size(); ++index)
        store().set(Target{layers_[index].id("selected")}, index == slots.selected ? 1.0 : 0.0);
    store().setSlots(std::move(slots));
    if (haveLayersMoved) modulators_.link(*composition_, store());
}

void RunningParts::useScenesOf(const Shared<Set>& set) {
    composition_ = Composition{.set = set, .parts = composition_->parts, .schema = schemaOf(composition_->parts, *set)};
    store().extend(composition_->schema);
}

void RunningParts::useAct(const std::string& act) {
    const ActDescription described = actOrFirst(set(), act);
    act_ = described.name;
    for (Layer& layer : layers_) {
        layer.setPlaylistOfAct(indexNamed(set().playlists, described.playlist));
        layer.reportItem(store(), set());
    }
}

std::vector<std::size_t> RunningParts::layersOnAct() const {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        if (layers_[index].followsAct(store(), set())) found.push_back(index);
    }
    return found;
}

// The first layer goes to the act's first picture. The others stay as many items apart from it as they were.
void RunningParts::changeAct(const std::string& act, double fadeSeconds) {
    if (act == act_) return;
    useAct(act);
    std::optional<std::int64_t> first;
    for (const std::size_t index : layersOnAct()) {
        const std::int64_t position = layers_[index].track().state().position;
        if (!first) first = position;
        layers_[index].changePictures(position - *first, fadeSeconds, values_, set());
    }
}

std::vector<SourceSpec> RunningParts::firstPicturesOf(const std::string& act) const {
    const PlaylistDescription* playlist = playlistOfAct(set(), act);
    if (playlist == nullptr || playlist->sources->empty()) return {};
    std::vector<SourceSpec> pictures;
    std::optional<std::int64_t> first;
    for (const std::size_t index : layersOnAct()) {
        const std::int64_t position = layers_[index].track().state().position;
        if (!first) first = position;
        for (const std::int64_t shown : layers_[index].positionsFrom(position - *first, values_)) {
            const SourceSpec& source =
                sourceAt(layers_[index].inItsOrder(*playlist, store()), set().seed.value_or(0), shown);
            if (source.isFile() && std::ranges::count(pictures, source) == 0) pictures.push_back(source);
        }
    }
    return pictures;
}

void RunningParts::advanceValues(const LookFrame& frame, std::span<const OutsideModulation> modulation) {
    values_.advance(frame.input.seconds, frame.music);
    modulators_.advance(modulated(modulation), frame.input.seconds, frame.music, frame.audio);
    for (Layer& layer : layers_) layer.advanceFade(frame.input.seconds, frame.music);
}

std::vector<Portal> RunningParts::advanceLayers(const LookFrame& frame, const Surroundings& surroundings) {
    const ModulatedValues values = modulated(surroundings.modulation);
    HiddenPartLoader hiddenLoader(frame.loader);
    std::vector<Portal> portals;
    portals.reserve(layers_.size());
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        const auto before = std::ssize(portals);
        layers_[index].advance({.values = values_,
                                .modulated = values,
                                .loader = isHidden(index, surroundings) ? hiddenLoader : frame.loader,
                                .set = set(),
                                .seconds = frame.input.seconds,
                                .music = frame.music,
                                .masterSpeed = surroundings.speed,
                                .outputAspect = frame.input.outputAspect,
                                .camera = surroundings.camera,
                                .isSeen = frame.isSeen,
                                .act = act_,
                                .logo = frame.logo},
                               portals);
        // At equal depth the later one is in front, and a stack's first copy is its front.
        std::reverse(portals.begin() + before, portals.end());
        if (surroundings.hasSolo && !isOn(index, "solo")) portals.erase(portals.begin() + before, portals.end());
    }
    putInDrawingOrder(portals);
    return portals;
}

std::vector<ShaderRun> RunningParts::planRack(const LookFrame& frame, std::span<const OutsideModulation> modulation) {
    // The rack's time is seconds at 120 beats a minute, so its effects keep to the beat.
    std::vector<ShaderRun> runs = shaderPlanner(modulated(modulation), frame.loader, frame.music.beat / 2).planRack();
    // The other events wait under a freeze, but the rack plays on.
    if (frame.input.isDrawn) std::erase_if(shaderEvents_, [](const auto& entry) { return isRackAddress(entry.first); });
    return runs;
}

// A take is rendered at any frame rate, so an event may fall into a frame that is passed over.
void RunningParts::ageShaderEvents(const FrameInput& input) {
    for (auto& entry : shaderEvents_) entry.second += std::abs(input.seconds);
    std::erase_if(shaderEvents_,
                  [&input](const auto& entry) { return input.isDrawn || entry.second > kLongestEventWaitSeconds; });
}

void RunningParts::keep(PictureLoader& loader) const {
    // The cameras that are on show are asked for through the plan that is being held.
    HiddenPartLoader filesOnly(loader);
    for (const Layer& layer : layers_) layer.keep(filesOnly);
    forEachShaderOfLook(composition_->parts, [&loader](const ShaderUse& use, const ShaderPlace&) {
        requestShader(loader, use.file, use.images, PictureLoader::Need::Soon);
    });
}

RunningParts runningPartsOf(const SetWithValues& set) {
    RunningParts parts(composeLook(Set(set), set.playingLook()));
    parts.apply(set.settings);
    return parts;
}

}  // namespace pvj
