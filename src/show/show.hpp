#pragma once

#include "show/show_state.hpp"
#include "show/tempo.hpp"

namespace pvj {

/// Turns commands and time into frame plans. It knows no clock, file or device, so the same calls always give the
/// same plans. It owns the parts of a show, passes each command to the right one, and advances them in order.
class Show : public CommandSink {
public:
    /// At time 0, with the description's values.
    explicit Show(const ShowDescription& description);

    ShowState capture() const;
    static Show restore(const ShowState& state);

    void apply(const Command& command) override;
    /// The plan is valid until the next call.
    const FramePlan& advance(const FrameInput& input, PictureLoader& loader);
    /// For the addresses under /status, which only the frame loop knows.
    void report(GlobalKey key, double value) { values_.store().set(key, value); }

    /// Storing a scene makes it another object. Nothing else changes it.
    const Shared<ShowStructure>& structure() const { return structure_; }
    /// The structure with every value as it stands.
    ShowDescription describe() const { return {*structure_, values_.settings(isWritable)}; }
    const ParameterStore& store() const { return values_.store(); }
    const std::vector<Layer>& layers() const { return layers_; }
    const PlaylistDescription& playlistOf(std::size_t layer) const {
        return layers_[layer].playlist(store(), *structure_);
    }
    const BeatClock& clock() const { return tempo_.clock(); }
    const ScenePlayer& scenes() const { return scenes_; }
    const Modulators& modulators() const { return modulators_; }
    bool needsAudio() const { return modulators_.needAudio(store()) || plan_.sound.has_value(); }
    /// With glide and modulation, as the front copy shows it. Not for a colour.
    double effective(ParamId id) const { return modulated().number(id); }

private:
    explicit Show(const Shared<ShowStructure>& structure);

    ModulatedValues modulated() const { return {.values = values_, .modulators = modulators_}; }
    void reportDerivedValues(double selectedSlot);
    void act(ParamId id, double value, double age);
    void actOnGlobal(ParamId id, double value, double age);
    void recall(std::optional<std::size_t> index);
    void startScene(std::size_t index, double headStartSeconds);
    void storeScene(std::size_t index);
    void planPicture(const FrameInput& input, PictureLoader& loader);
    void holdPicture(PictureLoader& loader);

    Shared<ShowStructure> structure_;
    ParameterValues values_;
    Modulators modulators_;
    std::vector<Layer> layers_;
    Tempo tempo_;
    Flight flight_;
    ScenePlayer scenes_;
    ShaderPlanner shaders_;
    FramePlan plan_;
    bool canHoldPlan_ = false;
};

}  // namespace pvj
