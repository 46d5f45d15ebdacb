#pragma once

#include <cstdint>

namespace pvj {

/// Caps the frame rate where vsync does not, and keeps count.
class FramePacer {
public:
    /// Returns how far the show should move, in seconds.
    double startFrame(double now, double refreshRate);
    /// How long to sleep after the frame was handed over at `now`.
    double restAfter(double now);

    std::int64_t frames() const { return frames_; }
    std::int64_t lateFrames() const { return late_; }
    double fps() const { return fps_; }
    double period() const { return period_; }

private:
    double period_ = 1.0 / 60;
    double startedAt_ = 0, deadline_ = 0;
    double countedFrom_ = 0;
    std::int64_t frames_ = 0, late_ = 0, counted_ = 0;
    double fps_ = 0;
};

/// Chooses the render scale from how long the GPU takes, so that resolution gives way before the frame rate does.
class ScaleGovernor {
public:
    static constexpr double kLowest = 0.5;

    /// `load`: the time that a frame drawn at `scale` took on the GPU, as a share of the refresh period.
    void observe(double load, double scale, double seconds);
    double scale() const { return scale_; }

private:
    double scale_ = 1;
    double fullLoad_ = 0;  ///< Smoothed, and as it would be at scale 1.
};

}  // namespace pvj
