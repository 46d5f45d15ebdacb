#pragma once

#include <deque>
#include <map>
#include <span>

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

/// A picture or clip that the performer has launched.
struct LaunchedClip {
    SourceSpec source{};
    std::string playlist{};  ///< In which it was found, and which has its settings.
    bool operator==(const LaunchedClip&) const = default;
};

/// A change of pictures that came from a launch or a new act. It lasts until the layer moves on to another item.
struct PictureChange {
    double fadeSeconds = 0;                  ///< In place of the layer's own fade and transition.
    double seconds = 0;                      ///< Since the change. The layer's timer lets a whole hold pass.
    std::optional<LaunchedClip> launched{};  ///< Every copy shows it.
    std::int64_t positionBefore = 0;         ///< To which the layer returns when a held pad is let go.
    bool operator==(const PictureChange&) const = default;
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
        /// The set's, among which is that of a launched clip.
        std::span<const PlaylistDescription> playlists{};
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
        std::optional<PictureChange> change{};
        /// For each clip on show that has settings, the playlist that has them. So it keeps them while it fades out.
        std::map<SourceSpec, std::string> settingsFrom{};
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
    void cut() {
        state_.copies.clear();
        state_.change.reset();
    }
    void restartClips() { state_.restartsClips = true; }
    void seek(double share) { state_.seeksTo = share; }
    /// Goes to that position, with a fade of its own.
    void changeTo(std::int64_t position, double fadeSeconds);
    /// Every copy shows the clip, from its start. `position` is where the playlist goes on afterwards.
    void launch(const LaunchedClip& clip, std::int64_t position, double fadeSeconds);
    /// The copies show their own items again. With `goesBack`, those are the ones from before the launch.
    void endLaunch(bool goesBack, double fadeSeconds);
    void forgetChange() { state_.change.reset(); }
    /// Null unless a launched clip is what the layer shows.
    const LaunchedClip* launched() const {
        return state_.change && state_.change->launched ? &*state_.change->launched : nullptr;
    }
    /// The launched clip, or else the item at `position`. Nothing with an empty playlist.
    std::optional<SourceSpec> current(const Frame& frame) const;
    /// The layer's, with the settings that the source has for itself.
    ClipControls controlsFor(const Frame& frame, const SourceSpec& source) const;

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
    /// That of the current source. Null unless it is a clip that is on show.
    const Playhead* currentClip(const Frame& frame) const;

    /// Whether the clip on show reached its out point in the last `advance`, or stands there. Nothing for a still.
    std::optional<bool> hasRunEnded() const { return hasRunEnded_; }

private:
    const ClipSettings* settingsOf(const Frame& frame, const SourceSpec& source) const;
    void startClip(const Frame& frame, const SourceSpec& source, Playhead& playhead, double secondsAgo) const;
    /// Whether the launched clip is broken, or has cleared where the layer itself would not.
    bool hasLaunchEnded(const Frame& frame) const;
    void noteSettings(const Frame& frame, const SourceSpec& target);
    /// Whether a launch or a new act is so recent that the timer must leave it on.
    bool holdsChange(const Frame& frame) const;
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
