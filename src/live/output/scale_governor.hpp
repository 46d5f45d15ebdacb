#pragma once

namespace pvj {

/// Chooses the render scale, so that resolution gives way when the GPU costs frames, and only then. If the lowest scale
/// is not enough, the finishes go too.
class ScaleGovernor {
public:
    static constexpr double kLowest = 0.5;

    /// `load`: the time that a frame drawn at `scale` took on the GPU, as a share of a frame's time.
    void measure(double load, double scale);
    /// Once a frame.
    void advance(double seconds, bool isLate);
    double scale() const { return scale_; }
    /// From 0 to 1, for `weakenFinishes`.
    double finishes() const { return finishes_; }

private:
    /// The scale at which the GPU would be busy for that share of a frame's time.
    double scaleFor(double load) const;
    double load() const { return fullLoad_ * scale_ * scale_; }
    void fall(double seconds);
    void rise(double seconds);
    void moveFinishes(double seconds, bool isFalling);

    double scale_ = 1;
    double finishes_ = 1;
    bool dropsFinishes_ = false;
    double fullLoad_ = 0;  ///< Smoothed, and as it would be at scale 1.
    double sinceLate_ = 1e9;
    bool isMissing_ = false;  ///< The last late frame followed another closely.
    double patience_ = 4;     ///< Seconds with no late frame before a higher scale is tried against the timer's word.
    bool isTrying_ = false;   ///< A higher scale has been tried since the last fall.
    double loadBeforeTry_ = 0;
};

}  // namespace pvj
