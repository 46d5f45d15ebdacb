#pragma once

#include <vector>

#include "base/hosts.hpp"
#include "venue/projection.hpp"

namespace pvj {

struct OscSettings {
    std::uint16_t port = 8000;
    bool lan = false;
    std::vector<HostRange> allowed;  ///< With `lan`: who may send, besides this machine. Empty for anyone.
    bool operator==(const OscSettings&) const = default;
};

/// Where AbletonOSC listens, and the port that it answers to.
struct AbletonAddress {
    Endpoint live{kLoopbackHost, 11000};
    std::uint16_t replyPort = 11001;
    bool operator==(const AbletonAddress&) const = default;
};

/// What belongs to the room, and so stays when the set changes.
struct Venue {
    std::string monitor;
    Projection projection;
    double lagMilliseconds = 0;
    bool flashLimiter = false;
    bool adaptiveResolution = true;
    bool halfRate = false;
    OscSettings osc;
    std::uint16_t feedbackPort = 9000;
    std::string audioInput;
    std::vector<std::string> ignoredMidi;  ///< Parts of ports' names.
    AbletonAddress ableton;
    bool operator==(const Venue&) const = default;
};

}  // namespace pvj
