#include "base/system/hosts.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

#include "base/text.hpp"

namespace pvj {

std::optional<HostRange> parseHostRange(const std::string& text) {
    const std::vector<std::string> parts = split(text == "localhost" ? "127.0.0.1" : text, '/');
    in_addr address{};
    if (parts.empty() || parts.size() > 2 || inet_pton(AF_INET, parts[0].c_str(), &address) != 1) return std::nullopt;
    const double bits = parts.size() == 2 ? parseNumber(parts[1]).value_or(0) : 32;
    if (bits < 1 || bits > 32) return std::nullopt;
    return HostRange{ntohl(address.s_addr), ~0U << (32 - static_cast<unsigned>(bits))};
}

std::string hostText(std::uint32_t host) {
    return fmt::format("{}.{}.{}.{}", host >> 24U, host >> 16U & 255U, host >> 8U & 255U, host & 255U);
}

}  // namespace pvj
