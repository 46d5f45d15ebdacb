#pragma once

#include <vector>

#include <algorithm>
#include "base/system/hosts.hpp"
#include "venue/lights.hpp"
#include "venue/masks.hpp"
#include "venue/slice.hpp"

namespace pvj {

struct OscSettings {
    std::uint16_t port = 8000;
    bool lan = false;
    std::vector<HostRange> allowed;  ///< With `lan`: who may send, besides this machine. Empty for anyone.
    bool operator==(const OscSettings&) const = default;

    /// Whether that machine may send OSC, and ask OSCQuery.
    bool admits(std::uint32_t host) const {
        const bool isOnLoopback = host >> 24U == kLoopbackHost >> 24U;
        const auto holdsIt = [host](const HostRange& range) { return range.contains(host); };
        const bool isListed = host == kLoopbackHost || allowed.empty() || std::ranges::any_of(allowed, holdsIt);
        return isListed && (lan || isOnLoopback);
    }
};

/// Where AbletonOSC listens, and the port that it answers to.
struct AbletonAddress {
    Endpoint live{kLoopbackHost, 11000};
    std::uint16_t replyPort = 11001;
    bool operator==(const AbletonAddress&) const = default;
};

inline constexpr std::size_t kMaxOutputs = 8;
inline constexpr int kMaxCanvasSide = 8192;
inline constexpr int kLeastCanvasSide = 16;

/// A window on a monitor of its own, which shows a part of the canvas.
struct VenueOutput {
    std::string name{};
    std::string monitor{};
    Crop crop{};
    bool blends = true;       ///< With the outputs that overlap it in part.
    Projection projection{};  ///< Its `canvas` is never set; that is the venue's.
    /// With any, they take the place of the crop and of all the projection but its tone, and the rest is black.
    std::vector<Slice> slices{};
    Masks masks{};
    bool operator==(const VenueOutput&) const = default;
};

enum class ClipDecoder { Auto, Software };

/// What belongs to the room, and so stays when the set changes.
struct Venue {
    /// With a list of `outputs`, only the canvas counts of these two. outputs.hpp treats both cases alike.
    std::string monitor;
    Projection projection;
    std::vector<VenueOutput> outputs;
    double blendGamma = 2.2;
    double blendBlack = 0;
    double lagMilliseconds = 0;
    bool flashLimiter = false;
    bool adaptiveResolution = true;
    bool halfRate = false;
    ClipDecoder decoder = ClipDecoder::Auto;
    OscSettings osc;
    std::uint16_t feedbackPort = 9000;
    std::string audioInput;
    std::vector<std::string> ignoredMidi;  ///< Parts of ports' names.
    AbletonAddress ableton;
    std::vector<StageLight> lights;
    std::optional<DeskSettings> desk;

    /// Otherwise the show listens to the desktop's default, and a stream is silent.
    bool hasChosenAudioInput() const { return !audioInput.empty(); }
    bool operator==(const Venue&) const = default;
};

}  // namespace pvj
