#pragma once

#include "devices/dmx/dmx_frame.hpp"

// The three packets of Art-Net 4 that a picture source needs. Art-Net is designed by, and a trademark of, Artistic
// Licence.
namespace pvj::artnet {

inline constexpr std::uint16_t kPort = 6454;

/// Asks who is there.
struct Poll {};
struct PollReply {
    std::vector<int> outputUniverses;  ///< Those that the node takes from the network. Up to four.
};
/// Any other packet of the protocol, such as RDM or timecode, is the first.
using Message = std::variant<std::monostate, DmxFrame, Poll, PollReply>;

/// Throws Failure for what is not Art-Net, or is damaged.
Message decode(std::span<const char> bytes);

DmxPacket encodeDmx(const DmxFrame& frame);
DmxPacket encodePoll();
/// As a media server at that address, which takes that universe if there is one.
DmxPacket encodePollReply(std::uint32_t ownHost, std::optional<int> universe);

}  // namespace pvj::artnet
