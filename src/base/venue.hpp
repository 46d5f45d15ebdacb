#pragma once

#include "base/hosts.hpp"
#include "base/projection.hpp"

namespace pvj {

/// What belongs to the room, and so stays when the set changes.
struct Venue {
    std::string monitor;
    Projection projection;
    double lagMilliseconds = 0;
    bool flashLimiter = false;
    bool adaptiveResolution = true;
    OscSettings osc;
    std::uint16_t feedbackPort = 9000;
    std::string audioInput;
    AbletonAddress ableton;
    bool operator==(const Venue&) const = default;
};

}  // namespace pvj
