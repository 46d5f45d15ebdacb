#pragma once

#include "show/layers/mask_track.hpp"
#include "show/layers/picture_track.hpp"
#include "show/modulators.hpp"

namespace pvj {

/// What every layer needs to know about this frame.
struct LayerFrame {
    ParameterValues& values;
    const Modulators& modulators;
    PictureLoader& loader;
    const ShowStructure& structure;
    double seconds = 0;
    MusicalTime music;
    double masterSpeed = 1;
    double outputAspect = 1;
    Camera camera;
};

/// One running layer: its time, its pictures, and its copies as portals.
class Layer {
public:
    struct State {
        double time = 0;       ///< The integral of its speed.
        double driftTime = 0;  ///< The integral of the master's speed.
        PictureTrack::State track{};
        MaskTrack::State mask{};
        bool operator==(const State&) const = default;
    };

    /// `ids` are those of the layer's parameters.
    Layer(const LayerDescription& description, Schema::IdRange ids);

    State capture() const {
        return {.time = time_, .driftTime = driftTime_, .track = track_.state(), .mask = mask_.state()};
    }
    /// `store` has been restored already.
    void restore(const State& state, const ParameterStore& store);

    /// False for what this layer cannot do: going back to an own image that it never had.
    bool accepts(const Command& command, const ParameterStore& store) const;
    /// Reacts to one of its triggers, or to a parameter that has changed.
    void onCommand(ParamId changed, ParameterStore& store, const ShowStructure& structure);
    /// Makes `item` and its knob say where the layer is in its playlist.
    void reportItem(ParameterStore& store, const ShowStructure& structure) const;
    /// Appends the copies that can be seen, front to back.
    void advance(const LayerFrame& frame, std::vector<Portal>& portals);

    /// Asks for what is on show again, without moving.
    void keep(PictureLoader& loader) const;
    /// Whether every copy shows a picture in full, in its window, or never will.
    bool hasArrived() const { return track_.hasArrived() && !mask_.isWaiting(); }

    ParamId id(LayerKey key) const { return ids_.first + key.index; }
    const PictureTrack& track() const { return track_; }
    /// The layer's playlist, or its text or image as a nameless playlist of one.
    const PlaylistDescription& playlist(const ParameterStore& store, const ShowStructure& structure) const;

private:
    ClipControls clipControls(const LayerFrame& frame) const;
    void reportClip(const PictureTrack::Frame& frame, ParameterStore& store) const;
    void followText(const ParameterStore& store);
    void followAspect(const LayerFrame& frame, const PlaylistDescription& current);
    LayerValues shownValues(const LayerFrame& frame) const;
    LayerValues modulated(LayerValues values, const LayerFrame& frame, double rank) const;

    std::string name_;
    Schema::IdRange ids_;
    std::uint64_t nameSeed_ = 0;  ///< Makes each layer drift in its own way, wherever it stands in the set.
    PlaylistDescription ownImage_;
    PlaylistDescription ownText_;
    PictureTrack track_;
    MaskTrack mask_;
    double time_ = 0, driftTime_ = 0;
};

}  // namespace pvj
