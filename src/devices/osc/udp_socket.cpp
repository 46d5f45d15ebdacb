#include "devices/osc/udp_socket.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <unistd.h>

#include <system_error>

#include <map>
#include "base/diagnostics.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

constexpr std::size_t kLargestDatagram = 65536;

sockaddr_in socketAddress(Endpoint endpoint) {
    return {AF_INET, htons(endpoint.port), {htonl(endpoint.host)}, {}};
}

}  // namespace

UdpSocket::UdpSocket(Endpoint local)
    : descriptor_(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)), buffer_(kLargestDatagram) {
    const int roomForBursts = 4 << 20;
    setsockopt(descriptor_, SOL_SOCKET, SO_RCVBUF, &roomForBursts, sizeof roomForBursts);
    const sockaddr_in address = socketAddress(local);
    if (bind(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) return;
    const std::string cause =
        errno == EADDRINUSE ? "another program is using it" : std::generic_category().message(errno);
    close(descriptor_);
    throw Failure(fmt::format("cannot listen on UDP port {}: {}", local.port, cause));
}

UdpSocket::~UdpSocket() {
    close(descriptor_);
}

std::optional<UdpSocket::Datagram> UdpSocket::receive(int timeoutMilliseconds) {
    pollfd waiting{descriptor_, POLLIN, 0};
    if (poll(&waiting, 1, timeoutMilliseconds) <= 0) return std::nullopt;
    sockaddr_in from{};
    socklen_t length = sizeof from;
    const ssize_t size =
        recvfrom(descriptor_, buffer_.data(), buffer_.size(), 0, reinterpret_cast<sockaddr*>(&from), &length);
    if (size < 0) return std::nullopt;
    return Datagram{{ntohl(from.sin_addr.s_addr), ntohs(from.sin_port)},
                    {buffer_.data(), static_cast<std::size_t>(size)}};
}

void UdpSocket::send(Endpoint to, std::span<const char> bytes) const {
    const sockaddr_in address = socketAddress(to);
    sendto(descriptor_, bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

namespace {

/// Linux names an interface by its kind. A lower rank comes first.
int rankOfInterface(const ifaddrs& interface) {
    const std::string_view name = interface.ifa_name;
    if ((interface.ifa_flags & IFF_RUNNING) == 0) return 3;
    if (name.starts_with("wl") || name.starts_with("ap")) return 0;
    return name.starts_with("en") || name.starts_with("eth") || name.starts_with("usb") ? 1 : 2;
}

}  // namespace

std::vector<std::uint32_t> networkHosts() {
    ifaddrs* interfaces = nullptr;
    if (getifaddrs(&interfaces) != 0) return {};
    std::multimap<int, std::uint32_t> byRank;
    for (const ifaddrs* at = interfaces; at != nullptr; at = at->ifa_next) {
        if (at->ifa_addr == nullptr || at->ifa_addr->sa_family != AF_INET ||
            (at->ifa_flags & (IFF_LOOPBACK | IFF_UP)) != IFF_UP)
            continue;
        byRank.emplace(rankOfInterface(*at),
                       ntohl(reinterpret_cast<const sockaddr_in*>(at->ifa_addr)->sin_addr.s_addr));
    }
    freeifaddrs(interfaces);
    std::vector<std::uint32_t> hosts;
    hosts.reserve(byRank.size());
    for (const auto& [rank, host] : byRank) hosts.push_back(host);
    return hosts;
}

}  // namespace pvj
