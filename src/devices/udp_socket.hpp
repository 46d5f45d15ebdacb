#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <system_error>
#include "base/system/hosts.hpp"

namespace pvj {

/// oscpack's own socket cuts datagrams at 4 KiB and cannot wait with a timeout.
class UdpSocket {
public:
    struct Datagram {
        Endpoint sender;
        std::span<const char> bytes;  ///< Valid until the next `receive`.
    };

    /// A shared port may be open in other programs too. All get its broadcasts, but only one gets a unicast.
    enum class Port { Own, Shared };

    /// Host 0 is every interface, and port 0 any that is free. Throws Failure.
    explicit UdpSocket(Endpoint local, Port port = Port::Own);
    ~UdpSocket();
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    /// From one thread at a time.
    std::optional<Datagram> receive(int timeoutMilliseconds);
    /// From any thread. Never waits: what does not fit in the system's buffer is lost. Returns why it was lost, or 0.
    std::error_code send(Endpoint to, std::span<const char> bytes) const;

    void allowBroadcasts() const;
    /// On the interface that has that address. Where it cannot be done, or is done already, nothing happens.
    void joinMulticast(std::uint32_t group, std::uint32_t ownHost) const;
    void sendMulticastsFrom(std::uint32_t ownHost) const;

private:
    int descriptor_;
    std::vector<char> buffer_;
};

/// One of this machine's addresses.
struct Network {
    /// Linux names an interface by its kind.
    enum class Kind { Wifi, Cable, Other, Unplugged };
    HostRange own;
    Kind kind = Kind::Other;

    std::uint32_t broadcastHost() const { return own.host | ~own.mask; }
    bool operator==(const Network&) const = default;
};
inline constexpr Network kLoopbackNetwork{.own = {.host = kLoopbackHost, .mask = 0xff000000}};

/// Without loopback, in the order of their kinds.
std::vector<Network> networks();

/// This machine's addresses, without loopback. Those that a phone is most likely to reach come first: Wi-Fi, then
/// cables, and last the bridges and tunnels of containers and VPNs.
std::vector<std::uint32_t> networkHosts();

}  // namespace pvj
