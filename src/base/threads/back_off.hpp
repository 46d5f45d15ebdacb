#pragma once

#include <algorithm>

namespace pvj {

/// When to try again: soon at first, and then less often, down to once in five seconds.
class BackOff {
public:
    bool isDue(double now) const { return now >= dueAt_; }
    void failed(double now) {
        constexpr double kLongestSeconds = 5;
        dueAt_ = now + wait_;
        wait_ = std::min(wait_ * 2, kLongestSeconds);
    }

private:
    double dueAt_ = 0;
    double wait_ = 0.25;
};

}  // namespace pvj
