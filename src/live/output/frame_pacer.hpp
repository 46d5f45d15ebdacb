#pragma once

#include <cstdint>

namespace pvj {

/// How often the output takes a frame.
struct Cadence {
    double refreshRate = 60;
    int refreshesPerFrame = 1;

    /// Half rate applies only where it leaves 50 frames a second or more.
    static Cadence of(double refreshRate, bool wantsHalfRate) {
        return {.refreshRate = refreshRate, .refreshesPerFrame = wantsHalfRate && refreshRate > 99 ? 2 : 1};
    }
    double frameSeconds() const { return refreshesPerFrame / refreshRate; }
};

/// Moves the show in whole refresh periods, caps the frame rate where vsync does not, and keeps count.
class FramePacer {
public:
    /// Returns how far the show should move, in seconds.
    double startFrame(double now, Cadence cadence);
    /// How long to sleep after the frame was handed over at `now`.
    double restAfter(double now);

    /// Whether the frame that has just started has to make up for a refresh that was missed.
    bool isLate() const { return isLate_; }
    std::int64_t frames() const { return frames_; }
    std::int64_t lateFrames() const { return late_; }
    double fps() const { return fps_; }

private:
    int missedRefreshes(double now);
    void count(double now);

    Cadence cadence_;
    double startedAt_ = 0, deadline_ = 0;
    double behind_ = 0;  ///< Seconds that have passed and that the show has not moved yet.
    bool wasBehind_ = false;
    bool isLate_ = false;
    double lateAt_ = -1e9;
    double countedFrom_ = 0;
    std::int64_t frames_ = 0, late_ = 0, counted_ = 0;
    double fps_ = 0;
};

}  // namespace pvj
