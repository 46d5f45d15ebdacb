#pragma once

#include "show/frame_input.hpp"
#include "show/look/look_state.hpp"

namespace pvj {

/// What the looks and the overlays need to know about this frame.
struct LookFrame {
    const FrameInput& input;
    MusicalTime music;
    FollowedAudio audio{};  ///< After attack and release.
    PictureLoader& loader;
    std::optional<SourceSpec> logo{};  ///< The set's.
    Point mouse{};
    bool isSeen = true;  ///< By the audience.
    bool isLive = true;
    bool hasSoloOverlay = false;   ///< Then only layers that are solo show.
    bool waitsForOverlay = false;  ///< An overlay does not show its picture in full yet.
};

/// The layers and modulators of one composition as they run, with the values of all its parameters. A look that plays
/// has one of these, and the show has one for what it owns.
class RunningParts {
public:
    /// What the look that plays gives its layers, and the overlays too.
    struct Surroundings {
        Camera camera{};
        double speed = 1;
        bool hasSolo = false;
        std::span<const OutsideModulation> modulation{};
    };

    explicit RunningParts(Composition composition, const PartsState& state = {});
    PartsState capture() const;
    /// The values that a set file may hold, for those that are not at their defaults.
    std::vector<Setting> settings() const;

    /// Sets a value, or fires a trigger of a layer, a modulator or a shader.
    void apply(const Command& command);
    /// Settings for addresses that it does not hold are left out.
    void apply(const std::vector<Setting>& settings);
    /// Whether a layer's `overlay` has changed since the last call.
    bool takeOverlayChange() { return std::exchange(hasOverlayChange_, false); }
    void setSlots(Slots slots);
    /// For a set that differs only in its scenes, and has those of the last one first.
    void useScenesOf(const Shared<Set>& set);

    const std::string& act() const { return act_; }
    /// The layers that follow the act cross over to the first pictures of this one.
    void changeAct(const std::string& act, double fadeSeconds);
    /// What they would show then.
    std::vector<SourceSpec> firstPicturesOf(const std::string& act) const;
    std::vector<std::size_t> layersOnAct() const;

    /// Glides, morphs and modulators. They go on under a freeze.
    void advanceValues(const LookFrame& frame, std::span<const OutsideModulation> modulation = {});
    /// Moves the layers on, and returns their portals in the order of drawing.
    std::vector<Portal> advanceLayers(const LookFrame& frame, const Surroundings& surroundings);
    ShaderPlanner shaderPlanner(const ModulatedValues& values, PictureLoader& loader, double time) const {
        return ShaderPlanner({*composition_, values, shaderEvents_, loader, time});
    }
    /// For the show's own parts: the effects of the rack that are in.
    std::vector<ShaderRun> planRack(const LookFrame& frame, std::span<const OutsideModulation> modulation);
    /// After a frame has been planned.
    void ageShaderEvents(const FrameInput& input);
    /// Asks for the pictures on show again, without moving.
    void keep(PictureLoader& loader) const;

    const Composition& composition() const { return *composition_; }
    const Set& set() const { return *composition_->set; }
    const std::string& layerName(std::size_t layer) const { return composition_->parts.layers[layer].name; }
    std::optional<std::size_t> layerNamed(const std::string& name) const {
        return indexNamed(composition_->parts.layers, name);
    }
    const ParameterStore& store() const { return values_.store(); }
    ParameterStore& store() { return values_.store(); }
    const ParameterValues& values() const { return values_; }
    ParameterValues& values() { return values_; }
    ModulatedValues modulated(std::span<const OutsideModulation> modulation = {}) const {
        return {.values = values_, .modulators = modulators_, .outside = modulation};
    }
    const Modulators& modulators() const { return modulators_; }
    const std::vector<Layer>& layers() const { return layers_; }
    Layer& layer(std::size_t index) { return layers_[index]; }
    const PlaylistDescription& playlistOf(std::size_t layer) const { return layers_[layer].playlist(store(), set()); }
    /// Of the picture that the layer shows or waits for. Nothing unless that is from a playlist.
    std::optional<std::string> pictureNameOf(std::size_t layer) const;
    bool isOn(std::size_t layer, LayerKey key) const { return store().number(Target{layers_[layer].id(key)}) != 0; }
    /// Whether it is an overlay of the set, and not of a ready-made look. Scenes leave those alone.
    bool isOwnOverlay(std::size_t layer) const {
        return isOn(layer, "overlay") && indexNamed(set().own.layers, layerName(layer));
    }
    bool hasSoloLayer() const;
    /// Whether a modulator that is on, and moves something that is not hidden, follows the audio input.
    bool needsAudio() const;
    /// Whether every layer showed its pictures in full in the last plan, or never will.
    bool hasArrived() const { return std::ranges::all_of(layers_, &Layer::hasArrived); }

private:
    /// Whether the layer is switched off, has no opacity or size, or gives way to another layer's solo.
    bool isHidden(std::size_t layer, const Surroundings& surroundings) const;
    void fire(ParamId id);
    void useAct(const std::string& act);

    Shared<Composition> composition_;
    ParameterValues values_;
    Modulators modulators_;
    std::vector<Layer> layers_;
    ShaderEvents shaderEvents_;
    std::string act_;
    bool hasOverlayChange_ = false;
};

/// The look that the set opens with, at time 0 and with the set's values. It is for code that has to know how things
/// stand.
RunningParts runningPartsOf(const SetWithValues& set);

}  // namespace pvj
