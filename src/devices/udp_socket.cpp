#include "devices/udp_socket.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <unistd.h>

#include <system_error>

#include <algorithm>
#include "base/diagnostics.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

constexpr std::size_t kLargestDatagram = 65536;

sockaddr_in socketAddress(Endpoint endpoint) {
    return {AF_INET, htons(endpoint.port), {htonl(endpoint.host)}, {}};
}

void switchOn(int descriptor, int option) {
    const int isOn = 1;
    setsockopt(descriptor, SOL_SOCKET, option, &isOn, sizeof isOn);
}

Network::Kind kindOfInterface(const ifaddrs& interface) {
    const std::string_view name = interface.ifa_name;
    if ((interface.ifa_flags & IFF_RUNNING) == 0) return Network::Kind::Unplugged;
    if (name.starts_with("wl") || name.starts_with("ap")) return Network::Kind::Wifi;
    const bool isCable = name.starts_with("en") || name.starts_with("eth") || name.starts_with("usb");
    return isCable ? Network::Kind::Cable : Network::Kind::Other;
}

std::uint32_t hostIn(const sockaddr* address) {
    return ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr);
}

}  // namespace

UdpSocket::UdpSocket(Endpoint local, Port port)
    : descriptor_(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)), buffer_(kLargestDatagram) {
    const int roomForBursts = 4 << 20;
    setsockopt(descriptor_, SOL_SOCKET, SO_RCVBUF, &roomForBursts, sizeof roomForBursts);
    if (port == Port::Shared) {
        switchOn(descriptor_, SO_REUSEADDR);
        switchOn(descriptor_, SO_REUSEPORT);
    }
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

std::error_code UdpSocket::send(Endpoint to, std::span<const char> bytes) const {
    const sockaddr_in address = socketAddress(to);
    const ssize_t sent =
        sendto(descriptor_, bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&address), sizeof address);
    return {sent < 0 ? errno : 0, std::generic_category()};
}

void UdpSocket::allowBroadcasts() const {
    switchOn(descriptor_, SO_BROADCAST);
}

void UdpSocket::joinMulticast(std::uint32_t group, std::uint32_t ownHost) const {
    const ip_mreq request{.imr_multiaddr = {htonl(group)}, .imr_interface = {htonl(ownHost)}};
    setsockopt(descriptor_, IPPROTO_IP, IP_ADD_MEMBERSHIP, &request, sizeof request);
}

void UdpSocket::sendMulticastsFrom(std::uint32_t ownHost) const {
    const in_addr address{htonl(ownHost)};
    setsockopt(descriptor_, IPPROTO_IP, IP_MULTICAST_IF, &address, sizeof address);
}

std::vector<Network> networks() {
    ifaddrs* interfaces = nullptr;
    if (getifaddrs(&interfaces) != 0) return {};
    std::vector<Network> found;
    for (const ifaddrs* at = interfaces; at != nullptr; at = at->ifa_next) {
        if (at->ifa_addr == nullptr || at->ifa_addr->sa_family != AF_INET ||
            (at->ifa_flags & (IFF_LOOPBACK | IFF_UP)) != IFF_UP)
            continue;
        found.push_back(
            {.own = {.host = hostIn(at->ifa_addr), .mask = hostIn(at->ifa_netmask)}, .kind = kindOfInterface(*at)});
    }
    freeifaddrs(interfaces);
    std::stable_sort(found.begin(), found.end(), [](const Network& a, const Network& b) { return a.kind < b.kind; });
    return found;
}

std::vector<std::uint32_t> networkHosts() {
    std::vector<std::uint32_t> hosts;
    for (const Network& network : networks()) hosts.push_back(network.own.host);
    return hosts;
}

}  // namespace pvj
