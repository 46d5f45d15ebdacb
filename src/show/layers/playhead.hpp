#pragma once

#include "params/layer_table.hpp"
#include "tempo/beat_clock.hpp"

namespace pvj {

/// How a layer wants its clips played.
struct ClipControls {
    double rate = 1;
    bool isPaused = false;
    double beats = 0;  ///< That one run takes. 0 for its own length.
    ClipMode mode = ClipMode::Loop;
    Range span{0, 1};  ///< The in and out points, as shares of the clip, in order.
    ClipDirection direction = ClipDirection::Forward;

    bool playsOnce() const { return mode != ClipMode::Loop; }
    /// Where a run starts, as a share of the clip.
    double startShare() const { return direction == ClipDirection::Reverse ? span.high : span.low; }
    /// How long a run through a clip of that duration takes, were it not paused. `rate` must be above 0.
    double runSeconds(double duration, const MusicalTime& music) const;
};

/// Where one clip is. There is one for each source on show, shared by all the copies that show it.
///
/// A pass is one way between the in and out points. A forward or a reverse run is one pass, and a bounce is two: there
/// and back. The way into the run is `seconds`, plus `loops` times the run's length: a free clip moves the first, and
/// one that is stretched to beats moves the second, which keeps to the grid.
/// Every step is in closed form, so one step of an hour lands where all its frames would have.
struct Playhead {
    double seconds = 0;
    Phase loops{};
    double startBeat = 0;  ///< The beat that a stretched clip started on.
    double laps = 0;       ///< Runs that have ended.
    double duration = 0;   ///< Of the whole clip. 0 for a still, and until the file has been read.
    Range span{0, 1};
    ClipDirection direction = ClipDirection::Forward;
    bool wasSeen = true;  ///< A clip that plays once waits for that.
    bool used = true;     ///< In the last frame.
    bool operator==(const Playhead&) const = default;

    /// Puts it where it would be had it started `secondsAgo`.
    void start(const ClipControls& controls, double secondsAgo, const MusicalTime& music);
    /// Returns for how many of these seconds a clip that plays once has been at its end.
    double advance(const ClipControls& controls, double frameSeconds, const MusicalTime& music);
    /// Takes a new duration or span. A free clip stays on its frame if it can, and a stretched one on its beat.
    /// At a new direction either stays on its frame.
    void fit(double newDuration, const ClipControls& controls);
    /// `share` is of the whole clip, and is held between the in and out points. A bounce keeps its way.
    void seek(double share);

    bool hasEnded(const ClipControls& controls) const;
    /// Seconds into the clip.
    double position(const ClipControls& controls) const;
    /// Where a run ends, as a share of the clip.
    double endShare() const { return direction == ClipDirection::Forward ? span.high : span.low; }
    /// How many passes have ended.
    double passes() const;
    double secondsLeft(const ClipControls& controls, const MusicalTime& music) const;
    /// A span too short to move in stands on one frame.
    bool standsStill() const;

private:
    double passLength() const;
    double runLength() const;
    bool isGoingBack() const;
    /// Seconds after the in point.
    double offset() const;
    /// `goesBack` chooses between the two ways of a bounce.
    void setOffset(double afterIn, bool goesBack);
    void turn(const ClipControls& controls);
    double progress() const { return seconds + loops.cycles * runLength(); }
    void setProgress(double into) { seconds = into - loops.cycles * runLength(); }
    void keepWithinRun(const ClipControls& controls);
};

}  // namespace pvj
