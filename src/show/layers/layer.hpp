#pragma once

#include <span>

#include "show/layers/picture_track.hpp"
#include "show/modulators.hpp"

namespace pvj {

/// What a frame lends to every layer.
struct LayerFrame {
    ParameterStore& store;
    Glides& glides;
    const Modulators& modulators;
    PictureLoader& loader;
    std::span<const PlaylistDescription> playlists;
    std::uint64_t seed;
    double seconds;
    MusicalTime music;
    double masterSpeed;
    double outputAspect;
    Camera camera;
};

/// One running layer: its time, its pictures, and its copies as portals.
class Layer {
public:
    /// `first` is the id of the layer's first parameter.
    Layer(const LayerDescription& description, ParamId first);

    /// Reacts to a command for one of its parameters, after the store has taken it.
    void onCommand(ParamId id, ParameterStore& store, std::span<const PlaylistDescription> playlists);
    void useAutomaticAspect() { automaticAspect_ = true; }
    /// `keepsPicture`: stay on the file that was showing, wherever it now is in `playlist`.
    void takeOverFrom(const Layer& old, bool keepsPicture, const PlaylistDescription& playlist, std::uint64_t seed);
    Progress::OfLayer progress() const { return {time_, track_.position(), track_.held(), track_.clipSeconds()}; }
    void resume(const Progress::OfLayer& progress);
    /// Appends the copies that can be seen, front to back.
    void advance(const LayerFrame& frame, std::vector<Portal>& portals);

    ParamId id(LayerKey key) const { return first_ + key.index; }
    const PictureTrack& track() const { return track_; }
    bool hasAutomaticAspect() const { return automaticAspect_; }
    /// The layer's playlist, or its image as a playlist of one.
    const PlaylistDescription& playlist(const ParameterStore& store,
                                        std::span<const PlaylistDescription> playlists) const;

private:
    void reportItem(ParameterStore& store, const PlaylistDescription& playlist) const;
    void followAspect(const LayerFrame& frame, const PlaylistDescription& playlist);
    LayerValues glidedValues(const LayerFrame& frame) const;

    LayerValues modulated(LayerValues values, const LayerFrame& frame, double rank) const;

    ParamId first_;
    PlaylistDescription image_;
    PictureTrack track_;
    double time_ = 0;
    bool automaticAspect_ = true;
};

}  // namespace pvj
