#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/system/hosts.hpp"

namespace pvj {

/// oscpack's own socket cuts datagrams at 4 KiB and cannot wait with a timeout.
class UdpSocket {
public:
    struct Datagram {
        Endpoint sender;
        std::span<const char> bytes;  ///< Valid until the next `receive`.
    };

    /// Host 0 is every interface. Throws Failure.
    explicit UdpSocket(Endpoint local);
    ~UdpSocket();
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    /// From one thread at a time.
    std::optional<Datagram> receive(int timeoutMilliseconds);
    /// From any thread. Never waits: what does not fit in the system's buffer is lost.
    void send(Endpoint to, std::span<const char> bytes) const;

private:
    int descriptor_;
    std::vector<char> buffer_;
};

/// This machine's addresses, without loopback. Those that a phone is most likely to reach come first: Wi-Fi, then
/// cables, and last the bridges and tunnels of containers and VPNs.
std::vector<std::uint32_t> networkHosts();

}  // namespace pvj
