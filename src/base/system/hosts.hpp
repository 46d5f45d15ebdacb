#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace pvj {

/// IPv4, in host byte order.
struct Endpoint {
    std::uint32_t host = 0;
    std::uint16_t port = 0;
    bool operator==(const Endpoint&) const = default;
};
inline constexpr std::uint32_t kLoopbackHost = 0x7f000001;

/// "192.168.1.20", or a whole network as "192.168.1.0/24".
struct HostRange {
    std::uint32_t host = 0, mask = ~0U;
    bool contains(std::uint32_t other) const { return (other & mask) == (host & mask); }
    bool operator==(const HostRange&) const = default;
};
std::optional<HostRange> parseHostRange(const std::string& text);
/// One machine, and no network.
inline std::optional<std::uint32_t> parseHost(const std::string& text) {
    const std::optional<HostRange> range = parseHostRange(text);
    return range && range->mask == ~0U && range->host != 0 ? std::optional(range->host) : std::nullopt;
}
std::string hostText(std::uint32_t host);

}  // namespace pvj
