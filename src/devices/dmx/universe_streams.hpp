#pragma once

#include <memory>

#include "devices/dmx/dmx_frame.hpp"
#include "devices/udp_socket.hpp"
#include "venue/light_status.hpp"

namespace pvj {

/// One universe on its way to one node, or to whoever wants it.
struct UniverseKey {
    DmxProtocol protocol = DmxProtocol::Sacn;
    int universe = 0;
    std::optional<std::uint32_t> to{};
    auto operator<=>(const UniverseKey&) const = default;  // NOLINT(modernize-use-nullptr): the compiler's own 0
};

struct UniverseLevels {
    DmxLevels now = DmxLevels(kDmxChannels);
    DmxLevels dark = DmxLevels(kDmxChannels);  ///< With no light, but with the fixed channels.
};
using Universes = std::map<UniverseKey, UniverseLevels>;

/// Puts universes on the network, and never waits for it. One thread uses it.
class UniverseStreams {
public:
    struct Route {
        std::string words;  ///< For people to read.
        bool works = false;
    };

    UniverseStreams();

    /// Once a tick. A universe that is no longer among them is sent dark for three ticks, and sACN then says three
    /// times that its stream has ended, since any one packet may be lost.
    void send(const Universes& universes, const ArtNetNodes& nodes, double now);
    bool isIdle() const { return streams_.empty(); }
    /// What came of the last tick, for a universe that was sent in it.
    Route routeOf(const UniverseKey& key) const { return streams_.at(key).route; }

private:
    struct Stream {
        UniverseLevels levels{};
        std::uint8_t sequence = 0;
        int ticksSinceWanted = 0;
        bool hasStarted = false;
        std::vector<std::uint32_t> nodes{};  ///< Those of a poll. They are kept for the last dark packets.
        Route route{};
    };
    struct Link {
        std::unique_ptr<UdpSocket> socket{};
        double usedAt = 0;
    };

    bool isEnding(DmxProtocol protocol, int universe) const;
    void sendOne(const UniverseKey& key, Stream& stream);
    Route multicast(int universe, const DmxPacket& packet);
    Route unicast(const std::vector<std::uint32_t>& hosts, std::uint16_t port, const DmxPacket& packet);
    const UdpSocket& socketFor(std::uint32_t host);
    void followNetworks();

    std::string source_;
    std::map<UniverseKey, Stream> streams_;
    /// A socket for each host. Packets for a node that is not there wait in their socket's buffer, and would crowd out
    /// those for the other nodes.
    std::map<std::uint32_t, Link> links_;
    std::vector<Network> networks_;
    double now_ = 0, networksAt_ = 0, discoveryAt_ = 0;
};

}  // namespace pvj
