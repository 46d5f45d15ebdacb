#pragma once

#include "devices/dmx/dmx_frame.hpp"

// Streaming ACN, which is ANSI E1.31.
namespace pvj::sacn {

inline constexpr std::uint16_t kPort = 5568;
/// Sources list their universes on this one.
inline constexpr int kDiscoveryUniverse = 64214;

/// 239.255 and the universe's two bytes.
inline std::uint32_t groupOf(int universe) {
    return 0xefff0000U | static_cast<std::uint32_t>(universe);
}

/// Nothing for a packet that has no levels for the show: a preview, another start code, a sync or a list of universes.
/// Throws Failure for what is not sACN, or is damaged.
std::optional<DmxFrame> decode(std::span<const char> bytes);

/// The frame's `source` has 16 bytes.
DmxPacket encodeDmx(const DmxFrame& frame);
/// Up to 512 universes, in rising order.
DmxPacket encodeDiscovery(const std::string& source, std::span<const int> universes);

}  // namespace pvj::sacn
