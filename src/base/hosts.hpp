#pragma once

#include <optional>

#include "base/events.hpp"

namespace pvj {

/// "192.168.1.20", or a whole network as "192.168.1.0/24".
struct HostRange {
    std::uint32_t host = 0, mask = ~0U;
    bool contains(std::uint32_t other) const { return (other & mask) == (host & mask); }
    bool operator==(const HostRange&) const = default;
};
std::optional<HostRange> parseHostRange(const std::string& text);
std::string hostText(std::uint32_t host);

struct OscSettings {
    std::uint16_t port = 8000;
    bool lan = false;
    std::vector<HostRange> allowed;  ///< With `lan`: who may send, besides this machine. Empty for anyone.
    bool operator==(const OscSettings&) const = default;
};

}  // namespace pvj
