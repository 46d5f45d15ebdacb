#pragma once

#include <deque>
#include <map>

#include "show/layers/crossfade.hpp"
#include "show/layers/playhead.hpp"
#include "show/layers/stack.hpp"
#include "show/plan/frame_plan.hpp"
#include "show/set/set.hpp"

namespace pvj {

/// What one copy of a layer shows.
struct CopyPictures {
    Crossfade crossfade;
    double emptySeconds = 0;  ///< For which it has had no picture.
    bool used = true;         ///< In the last frame.
    bool operator==(const CopyPictures&) const = default;
};

/// Which pictures one layer shows: its position in its playlist, and a crossfade for each copy.
class PictureTrack {
public:
    /// What the track needs to know about this frame.
    struct Frame {
        const PlaylistDescription& playlist;
        std::optional<Duration> hold;  ///< The layer's own, or else the playlist's.
        Duration fade;                 ///< Likewise.
        PictureLoader& loader;
        std::uint64_t seed = 0;
        double seconds = 0;
        MusicalTime music;
        ClipControls clip;
        std::string_view font{};     ///< For the texts among the items.
        bool hasTransition = false;  ///< The playlist's is ready to run. Otherwise its pictures dissolve.
        bool isSeen = true;          ///< Whether the audience sees the look of the layer.
    };

    struct State {
        std::int64_t position = 0;  ///< In the playlist, counting on through its rounds.
        std::int64_t direction = 1;
        double heldSeconds = 0;  ///< Since the last change.
        std::optional<double> lastBeat{};
        std::optional<SourceSpec> awaited{};  ///< The picture at `position`, while it loads.
        bool restartsClips = false;
        bool hasMoved = false;                          ///< To another item, since the last frame.
        std::optional<double> seeksTo{};                ///< A share of the clip at `position`, until that has loaded.
        std::map<std::int64_t, CopyPictures> copies{};  ///< By the copy's serial.
        std::map<SourceSpec, Playhead> playheads{};
        std::deque<SourceSpec> recent{};  ///< The last few pictures shown, which stand in for missing ones.
        bool operator==(const State&) const = default;
    };

    PictureTrack() = default;
    explicit PictureTrack(State state) : state_(std::move(state)) {}
    const State& state() const { return state_; }

    void step(std::int64_t items);
    /// `item` counts from 0 within the current round of `count` items.
    void goTo(std::int64_t item, std::int64_t count);
    /// To the first item, for a playlist that has just been chosen.
    void rewind();
    void moveTo(std::int64_t position) { state_.position = position; }
    /// Forgets what is on show, so that nothing fades out.
    void cut() { state_.copies.clear(); }
    void restartClips() { state_.restartsClips = true; }
    void seek(double share) { state_.seeksTo = share; }

    /// Runs the clips and the hold timer, and passes over broken files. Call once a frame, before `fill`.
    void advance(const Frame& frame);
    /// Gives the portal of one copy its pictures. It has none while the first loads.
    void fill(const Frame& frame, const StackPlace& place, Portal& portal);
    /// Asks for the pictures on show again, without moving.
    void keep(PictureLoader& loader) const;

    /// Whether `advance` has had a playlist with pictures.
    bool hasRun() const { return state_.lastBeat.has_value(); }
    /// Whether every copy shows a picture in full, or never will.
    bool hasArrived() const;
    /// The front copy's picture.
    std::optional<SourceSpec> showing() const;
    /// That of the item at `position`. Null unless it is a clip that is on show.
    const Playhead* currentClip(const Frame& frame) const;

    /// Whether the clip on show reached its out point in the last `advance`, or stands there. Nothing for a still.
    std::optional<bool> hasRunEnded() const { return hasRunEnded_; }

private:
    double advancePlayheads(const Frame& frame);
    void moveOn(const Frame& frame, double secondsPastEnd);
    std::int64_t timerSteps(const Frame& frame);
    std::optional<SourceSpec> targetFor(const Frame& frame, const StackPlace& place, const CopyPictures& copy,
                                        bool isVisible);
    std::optional<SourceSpec> standIn(const Frame& frame, std::int64_t serial) const;
    Playhead& playheadOf(const Frame& frame, const SourceSpec& source);
    void addShares(const Frame& frame, const Crossfade& crossfade, Portal& portal);

    State state_;
    // `advance` sets these for `fill`, so they are no state.
    std::optional<double> sinceTimer_;  ///< Seconds since the playlist moved on by itself, if it did in this frame.
    std::optional<double> seekNow_;
    std::optional<bool> hasRunEnded_;
};

}  // namespace pvj
