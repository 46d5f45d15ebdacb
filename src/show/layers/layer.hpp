#pragma once

#include "show/layers/mask_track.hpp"
#include "show/layers/picture_track.hpp"
#include "show/look/modulators.hpp"

namespace pvj {

/// What every layer needs to know about this frame.
struct LayerFrame {
    ParameterValues& values;
    const ModulatedValues& modulated;
    PictureLoader& loader;
    const Set& set;
    double seconds = 0;
    MusicalTime music;
    double masterSpeed = 1;
    double outputAspect = 1;
    Camera camera;
    bool isSeen = true;  ///< Whether the audience sees the look of the layer.
    const std::string& act;
    const std::optional<SourceSpec>& logo;  ///< The set's.
};

/// A layer on its way into view or out of it, when `visible` has already changed.
struct VisibilityFade {
    double from = 0;  ///< Its presence at the start.
    Duration length{};
    double progress = 0;
    bool operator==(const VisibilityFade&) const = default;
};

/// One running layer: its time, its pictures, and its copies as portals.
class Layer {
public:
    struct State {
        double time = 0;       ///< The integral of its speed.
        double driftTime = 0;  ///< The integral of the master's speed.
        PictureTrack::State track{};
        MaskTrack::State mask{};
        std::optional<VisibilityFade> fade{};
        bool operator==(const State&) const = default;
    };

    /// `ids` are those of the layer's parameters.
    Layer(const LayerDescription& description, Schema::IdRange ids);

    State capture() const {
        return {.time = time_, .driftTime = driftTime_, .track = track_.state(), .mask = mask_.state(), .fade = fade_};
    }
    /// `store` has been restored already.
    void restore(const State& state, const ParameterStore& store);

    /// False for what this layer cannot do: going back to an own image that it never had.
    bool accepts(const Command& command, const ParameterStore& store) const;
    /// Reacts to one of its triggers, or to a parameter that has changed.
    void onCommand(ParamId changed, ParameterStore& store, const Set& set);
    /// Makes `item` and its knob say where the layer is in its playlist.
    void reportItem(ParameterStore& store, const Set& set) const;
    /// From 0 while hidden to 1 while visible.
    double presence(const ParameterStore& store) const;
    /// After `visible` has been set. A fade of no length ends one that is under way.
    void fadeVisibility(const VisibilityFade& fade, const ParameterStore& store);
    void advanceFade(double seconds, const MusicalTime& music);
    /// The pictures that it is heading for are there in the next frame, with no crossfade.
    void cutToPictures() { track_.cut(); }

    /// Appends the copies that can be seen, front to back.
    void advance(const LayerFrame& frame, std::vector<Portal>& portals);

    /// For a layer whose look stops playing. It lets its pictures go.
    void putAway(ParameterStore& store, const Set& set);
    /// For a layer whose look does not play yet: asks for the pictures that it would start with.
    void loadAhead(const ParameterValues& values, const Set& set, PictureLoader& loader) const;

    /// Asks for what is on show again, without moving.
    void keep(PictureLoader& loader) const;
    /// Whether every copy shows a picture in full, in its window, or never will.
    bool hasArrived() const { return track_.hasArrived() && !mask_.isWaiting(); }

    ParamId id(LayerKey key) const { return ids_.first + key.index; }
    /// Changes the place in the playlist, and starts no fade of its own.
    void moveTo(std::int64_t position, ParameterStore& store, const Set& set);
    const PictureTrack& track() const { return track_; }
    /// The place among the set's playlists of the one that `act` means. Nothing in a set without any.
    void setPlaylistOfAct(std::optional<std::size_t> playlist) { playlistOfAct_ = playlist; }
    /// That playlist as this layer would show it. It holds until the next call.
    const PlaylistDescription& inItsOrder(const PlaylistDescription& playlist, const ParameterStore& store) const;
    /// Whether it shows the pictures of the deck's act.
    bool followsAct(const ParameterStore& store, const Set& set) const;
    /// The front copy shows that position of its playlist, and the others follow it.
    void changePictures(std::int64_t position, double fadeSeconds, ParameterValues& values, const Set& set);
    /// The positions that its copies would show after that.
    std::vector<std::int64_t> positionsFrom(std::int64_t position, const ParameterValues& values) const;
    /// How many items it would have to move on to stand on that source. 0 if its playlist lacks it.
    std::int64_t itemsTo(const SourceSpec& source, const ParameterStore& store, const Set& set) const;
    /// Under the clip, it moves on by `items`.
    void launch(const LaunchedClip& clip, std::int64_t items, double fadeSeconds, ParameterStore& store,
                const Set& set);
    void endLaunch(bool goesBack, double fadeSeconds, ParameterStore& store, const Set& set);
    /// The layer's playlist, or its text or image as a nameless playlist of one.
    const PlaylistDescription& playlist(const ParameterStore& store, const Set& set) const;

private:
    ClipControls clipControls(const LayerFrame& frame) const;
    void reportClip(const PictureTrack::Frame& frame, ParameterStore& store) const;
    void followText(const ParameterStore& store);
    void followAspect(const LayerFrame& frame, const PlaylistDescription& current);
    LayerValues shownValues(const ParameterValues& values) const;
    LayerValues modulated(LayerValues values, const LayerFrame& frame, double rank) const;

    std::string name_;
    Schema::IdRange ids_;
    std::uint64_t driftSeed_ = 0;
    std::optional<VisibilityFade> fade_;
    std::optional<std::size_t> playlistOfAct_;
    PlaylistDescription ownImage_;
    PlaylistDescription ownText_;
    mutable PlaylistDescription unshuffled_;  ///< The last one that `inItsOrder` had to copy.
    PictureTrack track_;
    MaskTrack mask_;
    double time_ = 0, driftTime_ = 0;
};

}  // namespace pvj
