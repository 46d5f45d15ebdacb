#pragma once

#include <map>

#include "show/description.hpp"
#include "show/layers/crossfade.hpp"
#include "show/layers/stack.hpp"
#include "tempo/beat_clock.hpp"

namespace pvj {

/// Which pictures one layer shows: its position in its playlist, and a crossfade for each copy.
class PictureTrack {
public:
    /// What a frame lends to the track.
    struct Frame {
        const PlaylistDescription& playlist;
        PictureLoader& loader;
        std::uint64_t seed;
        double seconds;
        MusicalTime music;
        double clipRate;
        double clipBeats;  ///< 0 for a clip's own length.
    };

    std::int64_t position() const { return position_; }
    double held() const { return held_; }
    /// The file at `position`, as of the last frame.
    const std::string& current() const { return current_; }
    void resume(std::int64_t position, double held) {
        position_ = position;
        held_ = held;
    }
    void step(std::int64_t items);
    /// `item` counts from 0 within the current round of `count` items.
    void goTo(std::int64_t item, std::int64_t count);

    /// Runs the hold timer and passes over broken files. Call once a frame, before `fill`.
    void advance(const Frame& frame);
    /// Gives the portal its pictures; it has none while they load. `offset` is in playlist items.
    void fill(const Frame& frame, std::int64_t serial, std::int64_t offset, Portal& portal);
    /// Asks for the pictures on show again, without moving.
    void keep(PictureLoader& loader) const;
    void restartClips() { restarting_ = true; }
    /// Of the current file.
    double clipSeconds() const { return playheads_.contains(current_) ? playheads_.at(current_).seconds : 0; }
    void resumeClip(double seconds) { resumeAt_ = seconds; }
    /// Whether every copy shows a picture in full, or never will.
    bool hasArrived() const;
    /// The front copy's picture; empty while there is none.
    std::string showing() const;

private:
    struct Copy {
        Crossfade crossfade;
        bool used = true;
    };

    /// One for each file on show, shared by all the copies that show it. A clip starts as it first appears.
    struct Playhead {
        double seconds = 0;
        Phase loops;
        double beatZero = 0;  ///< The beat that a stretched clip started on.
        bool used = true;
    };

    void advancePlayheads(const Frame& frame);
    std::int64_t timerSteps(const Frame& frame);

    std::int64_t position_ = 0;
    std::string current_;
    std::int64_t direction_ = 1;
    double held_ = 0;  ///< Seconds since the last change.
    double lastBeat_ = 0;
    bool beatKnown_ = false;
    std::optional<double> sinceTimer_;  ///< In the frame that the timer fired: seconds since it did.
    bool waiting_ = false;
    std::map<std::string, Playhead> playheads_;
    bool restarting_ = false;
    double resumeAt_ = 0;
    std::map<std::int64_t, Copy> copies_;  ///< By the copy's serial.
};

}  // namespace pvj
