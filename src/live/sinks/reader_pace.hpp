#pragma once

namespace pvj {

/// Picks the show's frames for a reader that wants fewer of them. A frame may come a little early, so that the show's
/// jitter does not make the steps uneven. A pause is not made up for.
class ReaderPace {
public:
    /// A true answer counts as a frame.
    bool isDue(double now, double framesASecond) {
        constexpr double kEarlyShare = 0.25;
        const double period = 1 / framesASecond;
        if (now < dueAt_) return false;
        dueAt_ += period;
        if (dueAt_ <= now) dueAt_ = now + (1 - kEarlyShare) * period;
        return true;
    }

private:
    double dueAt_ = 0;
};

}  // namespace pvj
