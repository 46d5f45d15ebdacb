#pragma once

#include <optional>

#include "base/math.hpp"

namespace pvj {

/// Follows the canvas's size once that has held for a second. Every change makes a receiver start again, and a drag of
/// a window or of the overlap would make many.
class SettledSize {
public:
    Size follow(Size size, double now) {
        constexpr double kSettleSeconds = 1;
        if (size != latest_) changedAt_ = now;
        latest_ = size;
        if (!settled_ || now - changedAt_ >= kSettleSeconds) settled_ = size;
        return *settled_;
    }

private:
    std::optional<Size> settled_;
    Size latest_;
    double changedAt_ = 0;
};

}  // namespace pvj
