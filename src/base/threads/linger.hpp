#pragma once

#include <optional>

namespace pvj {

/// A microphone or a camera closes this long after its last use. A short gap, as between two scenes, keeps it open.
inline constexpr double kInputLingerSeconds = 2;

/// Says whether a microphone or a camera is to be open, from when it was last used. Times are in seconds.
class Linger {
public:
    void noteUse(double now) { usedAt_ = now; }
    bool lastsAt(double now) const { return usedAt_ && now - *usedAt_ < kInputLingerSeconds; }

private:
    std::optional<double> usedAt_;
};

}  // namespace pvj
