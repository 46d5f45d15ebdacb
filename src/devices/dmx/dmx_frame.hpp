#pragma once

#include <span>

#include "base/diagnostics.hpp"
#include "venue/lights.hpp"

namespace pvj {

using DmxLevels = std::vector<std::uint8_t>;
using DmxPacket = std::vector<char>;

/// One universe from one source, in either protocol.
struct DmxFrame {
    std::string source{};  ///< sACN's 16 bytes that tell senders apart. Art-Net has only the sender's address.
    int universe = 0;
    int priority = 100;
    std::optional<std::uint8_t> sequence{};  ///< Art-Net may do without.
    bool endsStream = false;
    DmxLevels levels{};  ///< From channel 1. Up to 512.
    bool operator==(const DmxFrame&) const = default;
};

/// Reads a packet's fields by their offsets. Reading past the end throws Failure.
class PacketFields {
public:
    explicit PacketFields(std::span<const char> bytes) : bytes_(bytes) {}

    std::string_view text(std::size_t offset, std::size_t count) const {
        if (offset + count > bytes_.size()) throw Failure("it is cut short");
        return {bytes_.data() + offset, count};
    }
    /// With the high byte first.
    std::uint32_t number(std::size_t offset, std::size_t count = 1) const {
        std::uint32_t value = 0;
        for (const char byte : text(offset, count)) value = value << 8U | static_cast<std::uint8_t>(byte);
        return value;
    }
    DmxLevels levels(std::size_t offset, std::size_t count) const {
        if (count > kDmxChannels) throw Failure("it has more than 512 channels");
        const std::string_view bytes = text(offset, count);
        return {bytes.begin(), bytes.end()};
    }

private:
    std::span<const char> bytes_;
};

/// Writes a number with the high byte first. The packet must be long enough.
inline void putNumber(DmxPacket& packet, std::size_t offset, std::size_t count, std::size_t value) {
    for (std::size_t at = 0; at < count; ++at)
        packet.at(offset + at) = static_cast<char>(value >> (8 * (count - 1 - at)));
}

template <typename Bytes>
void putBytes(DmxPacket& packet, std::size_t offset, const Bytes& bytes) {
    for (const auto byte : bytes) packet.at(offset++) = static_cast<char>(byte);
}

}  // namespace pvj
