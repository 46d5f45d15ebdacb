#pragma once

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
        double time = 0;  ///< The integral of its speed.
        PictureTrack::State track{};
        bool operator==(const State&) const = default;
    };

    /// `ids` are those of the layer's parameters.
    Layer(const LayerDescription& description, Schema::IdRange ids);

    State capture() const { return {.time = time_, .track = track_.state()}; }
    void restore(const State& state);

    /// False for what this layer cannot do: going back to an own image that it never had.
    bool accepts(const Command& command, const ParameterStore& store) const;
    /// Reacts to one of its triggers, or to a parameter that has changed.
    void onCommand(ParamId changed, ParameterStore& store, const ShowStructure& structure);
    /// Makes `item` and its knob say where the layer is in its playlist.
    void reportItem(ParameterStore& store, const ShowStructure& structure) const;
    /// Appends the copies that can be seen, front to back.
    void advance(const LayerFrame& frame, std::vector<Portal>& portals);

    ParamId id(LayerKey key) const { return ids_.first + key.index; }
    const PictureTrack& track() const { return track_; }
    /// The layer's playlist, or its image as a nameless playlist of one.
    const PlaylistDescription& playlist(const ParameterStore& store, const ShowStructure& structure) const;

private:
    ClipControls clipControls(const LayerFrame& frame) const;
    void reportClip(const PictureTrack::Frame& frame, ParameterStore& store) const;
    void followAspect(const LayerFrame& frame, const PlaylistDescription& current);
    LayerValues shownValues(const LayerFrame& frame) const;
    LayerValues modulated(LayerValues values, const LayerFrame& frame, double rank) const;
    std::vector<Value> inputValues(const LayerFrame& frame, double rank) const;

    Schema::IdRange ids_;
    PlaylistDescription ownImage_;
    PictureTrack track_;
    double time_ = 0;
};

}  // namespace pvj
