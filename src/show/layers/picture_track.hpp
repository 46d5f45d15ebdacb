#pragma once

#include <deque>
#include <map>

#include "show/description.hpp"
#include "show/frame_plan.hpp"
#include "show/layers/crossfade.hpp"
#include "show/layers/stack.hpp"
#include "tempo/beat_clock.hpp"

namespace pvj {

/// What one copy of a layer shows.
struct CopyPictures {
    Crossfade crossfade;
    double emptySeconds = 0;  ///< For which it has had no picture.
    bool used = true;         ///< In the last frame.
    bool operator==(const CopyPictures&) const = default;
};

/// One for each source on show, shared by all the copies that show it. A clip starts as it first appears.
struct Playhead {
    double seconds = 0;
    Phase loops{};
    double startBeat = 0;  ///< The beat that a stretched clip started on.
    bool used = true;      ///< In the last frame.
    bool operator==(const Playhead&) const = default;
};

/// Which pictures one layer shows: its position in its playlist, and a crossfade for each copy.
class PictureTrack {
public:
    /// What the track needs to know about this frame.
    struct Frame {
        const PlaylistDescription& playlist;
        PictureLoader& loader;
        std::uint64_t seed = 0;
        double seconds = 0;
        MusicalTime music;
        double clipRate = 1;
        double clipBeats = 0;  ///< 0 for a clip's own length.
    };

    struct State {
        std::int64_t position = 0;  ///< In the playlist, counting on through its rounds.
        std::int64_t direction = 1;
        double heldSeconds = 0;  ///< Since the last change.
        std::optional<double> lastBeat;
        std::optional<SourceSpec> awaited;  ///< The picture at `position`, while it loads.
        bool restartsClips = false;
        std::map<std::int64_t, CopyPictures> copies;  ///< By the copy's serial.
        std::map<SourceSpec, Playhead> playheads;
        std::deque<SourceSpec> recent;  ///< The last few pictures shown, which stand in for missing ones.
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
    void restartClips() { state_.restartsClips = true; }

    /// Runs the hold timer and passes over broken files. Call once a frame, before `fill`.
    void advance(const Frame& frame);
    /// Gives the portal of one copy its pictures. It has none while the first loads.
    void fill(const Frame& frame, const StackPlace& place, Portal& portal);
    /// Asks for the pictures on show again, without moving.
    void keep(PictureLoader& loader) const;

    /// Whether every copy shows a picture in full, or never will.
    bool hasArrived() const;
    /// The front copy's picture.
    std::optional<SourceSpec> showing() const;

private:
    void advancePlayheads(const Frame& frame);
    std::int64_t timerSteps(const Frame& frame);
    std::optional<SourceSpec> targetFor(const Frame& frame, const StackPlace& place, const CopyPictures& copy,
                                        bool isVisible);
    std::optional<SourceSpec> standIn(const Frame& frame, std::int64_t serial) const;
    Playhead& playheadOf(const Frame& frame, const SourceSpec& source);

    State state_;
    /// Seconds since the timer fired, if it did in this frame. `advance` sets it for `fill`, so it is no state.
    std::optional<double> sinceTimer_;
};

}  // namespace pvj
