#include "show/look/playing_look.hpp"

#include "show/look/atmosphere.hpp"

namespace pvj {

PlayingLook::PlayingLook(const LookState& state, const PartNames& overlays)
    : parts_(composeLook(state.set, state.name, overlays), state),
      whole_(overlays.layers.empty() ? parts_.composition() : composeLook(state.set, state.name)),
      flight_(state.flight),
      shaderTime_(state.shaderTime) {
    parts_.store().set(Target{kLookName}, name());
    std::set<std::string> ownOverlays = overlays.layers;
    for (std::size_t layer = 0; layer < parts_.layers().size(); ++layer) {
        if (parts_.isOwnOverlay(layer)) ownOverlays.insert(parts_.layerName(layer));
    }
    selection_ = Selection(*whole_, ownOverlays);
    // When the selected layer has gone with its look, the layer that now has its slot takes over.
    if (!selection_.select(state.selectedLayer)) selection_.selectSlot(parts_.store().number("/selection/slot"));
    reportSelection();
}

LookState PlayingLook::capture() const {
    return {parts_.capture(), set(), name(), flight_, shaderTime_, selection_.selected()};
}

void PlayingLook::reportSelection() {
    const double lastSlot = std::max(static_cast<double>(selection_.slotCount()), 1.0);
    parts_.store().setKnob(GlobalKey("/selection/slot").index, {1, lastSlot});
    parts_.store().set("/selection/slot", selection_.slot());
    parts_.setSlots(selection_.slotsAmong(parts_.composition().parts.layers));
}

void PlayingLook::select(const std::string& layer) {
    selection_.select(layer);
    reportSelection();
}

void PlayingLook::apply(const Command& command) {
    parts_.apply(command);
    const ParamId id = command.target.id;
    const auto [section, index] = parts_.store().schema().ownerOf(id);
    const auto isPressed = [&] { return parts_.store().coerce(command.target, command.value) == Value(1.0); };
    if (id == GlobalKey("/selection/slot").index) {
        selection_.selectSlot(parts_.store().number("/selection/slot"));
    } else if (id == GlobalKey("/selection/next").index && isPressed()) {
        selection_.step(1);
    } else if (id == GlobalKey("/selection/previous").index && isPressed()) {
        selection_.step(-1);
    } else if (section == Section::Layer && id == parts_.layers()[index].id("select") && isPressed()) {
        selection_.select(parts_.layerName(index));
    } else {
        return;
    }
    reportSelection();
}

void PlayingLook::useScenesOf(const Shared<Set>& set) {
    parts_.useScenesOf(set);
    whole_ = composeLook(set, name());
}

FramePlan PlayingLook::plan(const LookFrame& frame) {
    const FrameInput& input = frame.input;
    const ModulatedValues values = parts_.modulated();
    FramePlan plan;
    plan.seconds = input.seconds;
    plan.background = std::get<Color>(parts_.values().shown(GlobalKey("/master/background").index));
    plan.grade = {.hue = wrap(values.number("/master/hue"), 360),
                  .saturation = values.number("/master/saturation"),
                  .brightness = values.number("/master/brightness")};
    plan.mirror = static_cast<Mirror>(values.number("/master/mirror"));
    plan.natural = values.number("/master/natural");
    plan.trailSeconds = 2 * std::pow(values.number("/master/trails"), 2);
    plan.trailZoom = values.number("/master/trail_zoom");

    const double speed = values.number("/master/speed");
    Camera camera = flight_.advance(values, frame.mouse, input.seconds, frame.music);
    if (values.number("/camera/adapt") != 0) camera.layout = Layout::forOutput(input.outputAspect);
    const bool hasSolo = frame.hasSoloOverlay || parts_.hasSoloLayer();
    plan.portals = parts_.advanceLayers(frame, {.camera = camera, .speed = speed, .hasSolo = hasSolo});
    addAtmosphere(plan, values);

    shaderTime_ += speed * input.seconds;
    const ShaderPlanner shaders = parts_.shaderPlanner(values, frame.loader, shaderTime_);
    shaders.planLayers(plan);
    shaders.planTransitions(plan);
    shaders.planEffects(plan);
    parts_.ageShaderEvents(input);
    return plan;
}

FramePlan PlayingLook::planOverlays(RunningParts& overlays, const LookFrame& frame) const {
    const std::vector<OutsideModulation> modulation = parts_.modulators().onShow(overlays.store());
    const ModulatedValues values = parts_.modulated();
    const double speed = values.number("/master/speed");
    const bool hasSolo = overlays.hasSoloLayer() || parts_.hasSoloLayer();
    FramePlan plan;
    plan.portals = overlays.advanceLayers(frame, {.speed = speed, .hasSolo = hasSolo, .modulation = modulation});

    const double time = shaderTime_ + speed * frame.input.seconds;
    const ModulatedValues overlayValues = overlays.modulated(modulation);
    overlays.shaderPlanner(overlayValues, frame.loader, time).planLayers(plan);
    overlays.ageShaderEvents(frame.input);
    // The inputs of the playlists' transitions are among the look's parameters.
    parts_.shaderPlanner(values, frame.loader, time).planTransitions(plan);
    return plan;
}

std::vector<Setting> settingsOfMacro(const MacroDescription& macro, double position) {
    std::vector<Setting> settings;
    settings.reserve(macro.targets.size());
    for (const MacroTarget& target : macro.targets) settings.push_back({target.address, target.valueAt(position)});
    return settings;
}

}  // namespace pvj
