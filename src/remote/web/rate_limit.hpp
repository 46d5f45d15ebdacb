#pragma once

#include <algorithm>

namespace pvj {

/// Lets so much through in a second, and after a pause a larger amount at once. The allowance fills up at the rate, as
/// far as the burst, and each use takes its cost from it.
class RateLimit {
public:
    struct Rate {
        double aSecond = 0;
        double burst = 0;
    };

    explicit RateLimit(Rate rate) : rate_(rate), allowance_(rate.burst) {}

    /// A true answer uses the cost up.
    bool admits(double now, double cost = 1) {
        allowance_ = allowanceAt(now);
        countedAt_ = now;
        if (allowance_ < cost) return false;
        allowance_ -= cost;
        return true;
    }
    /// Whether it is as if it had never been used.
    bool isRested(double now) const { return allowanceAt(now) >= rate_.burst; }

private:
    double allowanceAt(double now) const {
        return std::min(allowance_ + (now - countedAt_) * rate_.aSecond, rate_.burst);
    }

    Rate rate_;
    double allowance_;
    double countedAt_ = 0;
};

}  // namespace pvj
