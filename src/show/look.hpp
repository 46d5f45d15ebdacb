#pragma once

#include <set>

#include "show/frame_input.hpp"
#include "show/look_state.hpp"

namespace pvj {

/// What every look needs to know about this frame.
struct LookFrame {
    const FrameInput& input;
    MusicalTime music;
    AudioLevels audio;  ///< After attack and release.
    PictureLoader& loader;
    bool isSeen = true;  ///< By the audience.
    bool isLive = true;
};

/// One picture's worth of a show: layers, effects, camera and modulators, with the values of their parameters. It has
/// no clock of its own. Its store has a place for what all looks share, such as the tempo, which the show fills.
class Look {
public:
    /// At time 0, with the description's values.
    explicit Look(const ShowDescription& description);
    LookState capture() const;
    static Look restore(const LookState& state);

    /// Sets a value, or fires a trigger of a layer, a modulator, a shader or the selection. A macro moves its targets.
    void apply(const Command& command);
    /// The same, but a macro only takes the value.
    void applyAlone(const Command& command);
    /// What a macro at that position sends to its targets. Nothing for any other command.
    std::vector<Command> commandsOfMacro(const Command& command) const;
    /// Takes what all looks share from the live one.
    void shareFrom(const Look& live);
    /// The scenes that it has must keep their places.
    void extendScenes(std::vector<SceneDescription> scenes);

    /// Glides, morphs and modulators. They go on under a freeze.
    void advanceValues(const LookFrame& frame);
    /// Moves the layers on, and returns their picture at full level.
    FramePlan plan(const LookFrame& frame);
    /// Asks for its pictures and shaders again, without moving.
    void keep(PictureLoader& loader) const;
    /// Asks for the first pictures of a named look that may come on soon.
    void loadAhead(const std::string& namedLook, PictureLoader& loader) const;

    /// Storing a scene makes it another object. Nothing else changes it.
    const Shared<ShowStructure>& structure() const { return structure_; }
    /// The structure with every value as it stands.
    ShowDescription describe() const { return {*structure_, values_.settings(isWritable)}; }
    const ParameterStore& store() const { return values_.store(); }
    const ParameterValues& values() const { return values_; }
    ParameterValues& values() { return values_; }
    const std::vector<Layer>& layers() const { return layers_; }
    Layer& layer(std::size_t index) { return layers_[index]; }
    const PlaylistDescription& playlistOf(std::size_t layer) const {
        return layers_[layer].playlist(store(), *structure_);
    }
    bool isOn(std::size_t layer, LayerKey key) const { return store().number(Target{layers_[layer].id(key)}) != 0; }
    /// Whether it belongs to a named look that is off.
    bool isResting(std::size_t layer) const;
    /// Whether a modulator that is on, and moves something that is not hidden, follows the audio input.
    bool needsAudio() const;
    /// Without those of named looks, which come and go with their look.
    std::set<std::string> overlayNames() const;
    /// Whether every layer showed its pictures in full in the last plan, or never will.
    bool hasArrived() const { return std::ranges::all_of(layers_, &Layer::hasArrived); }
    const Modulators& modulators() const { return modulators_; }
    /// With glide and modulation, as the front copy shows it. Not for a colour.
    double effective(ParamId id) const { return modulated().number(id); }

private:
    explicit Look(const Shared<ShowStructure>& structure);

    ModulatedValues modulated() const { return {.values = values_, .modulators = modulators_}; }
    bool hasSoloLayer() const;
    /// Whether the layer rests, is switched off, has no opacity or size, or gives way to another layer's solo.
    bool isHidden(std::size_t layer, bool hasSolo) const;
    void followNamedLook();
    void reportItems();
    void act(ParamId id);

    Shared<ShowStructure> structure_;
    ParameterValues values_;
    Modulators modulators_;
    std::vector<Layer> layers_;
    Flight flight_;
    ShaderPlanner shaders_;
};

}  // namespace pvj
