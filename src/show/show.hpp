#pragma once

#include <functional>
#include <set>

#include "show/layers/layer.hpp"
#include "show/scenes.hpp"

namespace pvj {

/// The most portals in one frame, over all layers. Past it the farthest are left out.
inline constexpr std::size_t kMaxPortals = 1024;

/// All that reaches the show from outside, apart from commands.
struct FrameInput {
    double seconds = 0;  ///< Since the previous frame. May be of any length, and negative.
    double outputAspect = 16.0 / 9;
    std::optional<BeatReading> beat{};
    AudioLevels audio{};
    double lag = 0;  ///< The venue's, in seconds; added to /tempo/offset.
};

/// Turns commands and time into frame plans. Knows no clock, file or device. Frame thread only.
class Show : public CommandSink {
public:
    explicit Show(ShowDescription description);

    void apply(const Command& command) override;
    const FramePlan& advance(const FrameInput& input, PictureLoader& loader);

    const ParameterStore& store() const { return store_; }
    /// For the addresses under /status, which only the frame loop knows.
    void report(GlobalKey key, double value) { store_.set(key, value); }
    const ShowDescription& description() const { return description_; }
    std::span<const Layer> layers() const { return layers_; }

    const BeatClock& clock() const { return clock_; }
    const Scenes& scenes() const { return scenes_; }
    const Modulators& modulators() const { return modulators_; }
    /// Rises whenever a scene is stored, so that the caller can save it.
    int storedCount() const { return storedCount_; }
    /// With glide and modulation, as the front copy shows it.
    double effective(ParamId id) const;
    /// The base values of the parameters that `wanted` accepts.
    std::vector<Setting> currentSettings(bool (*wanted)(const Spec&)) const;
    /// What /tempo/bpm reads when a source says `heard`. It keeps `shown` through jitter too small to matter.
    static double shownTempo(double heard, double shown);

    const PlaylistDescription& playlistOf(std::size_t layer) const {
        return layers_[layer].playlist(store_, description_.playlists);
    }

    /// The description with every value as it stands. A long playlist's files take time to copy, and can be left out.
    ShowDescription describe(bool withFiles = true) const;
    /// For an edit of the same set: time, pictures and values go on, except the values at the `edited` addresses.
    void takeOverFrom(const Show& old, const std::set<std::string>& edited);
    /// For another set: only the beat, an outside tempo source, the level and a blackout go on.
    void takeClockFrom(const Show& old);
    Progress progress() const;
    void resume(const Progress& progress);

private:
    void applySettings(const std::vector<Setting>& settings, const std::function<void(Target, const Value&)>& apply);
    void act(ParamId id, double value, double age);
    void actOnTempo(ParamId id, double age);
    void recall(std::size_t index);
    void startScene(std::size_t index, double headStartSeconds);
    void storeScene(std::size_t index);
    void keepTime(const FrameInput& input);
    void listen(const FrameInput& input);
    Camera moveCamera(double seconds);
    void addLayer(const LayerDescription& layer);

    void select(double slot);
    double effective(GlobalKey key) const { return effective(key.index); }
    void planPortals(const FrameInput& input, PictureLoader& loader);

    ShowDescription description_;
    ParameterStore store_;
    Glides glides_;
    std::vector<Layer> layers_;
    Modulators modulators_;
    Scenes scenes_;
    BeatClock clock_;
    AudioLevels audio_;
    Phase flight_;
    double distanceFlown_ = 0;
    int storedCount_ = 0;
    FramePlan plan_;
    bool started_ = false;
};

}  // namespace pvj
