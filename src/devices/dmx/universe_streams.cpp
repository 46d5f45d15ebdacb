#include "devices/dmx/universe_streams.hpp"

#include <random>

#include "base/text.hpp"
#include "devices/dmx/art_net.hpp"
#include "devices/dmx/light_networks.hpp"
#include "devices/dmx/sacn.hpp"

namespace pvj {
namespace {

constexpr int kDarkTicks = 3, kEndingTicks = 3;

/// A UUID of version 4, which is a random one.
std::string randomSource() {
    std::random_device random;
    std::string bytes(16, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    bytes[6] = static_cast<char>(0x40U | (random() & 0x0fU));
    bytes[8] = static_cast<char>(0x80U | (random() & 0x3fU));
    return bytes;
}

UniverseStreams::Route routeAfter(const std::string& way, std::error_code error) {
    if (!error) return {.words = way, .works = true};
    const bool isBackedUp = error == std::errc::resource_unavailable_try_again;
    return {.words = way + ": " + (isBackedUp ? "nothing answers there" : error.message())};
}

}  // namespace

UniverseStreams::UniverseStreams() : source_(randomSource()) {}

void UniverseStreams::send(const Universes& universes, const ArtNetNodes& nodes, double now) {
    now_ = now;
    for (auto& [key, stream] : streams_) ++stream.ticksSinceWanted;
    for (const auto& [key, levels] : universes) {
        Stream& stream = streams_[key];
        stream.levels = levels;
        stream.ticksSinceWanted = 0;
        const auto found = nodes.find(key.universe);
        stream.nodes = found != nodes.end() ? found->second : std::vector<std::uint32_t>();
    }
    std::erase_if(streams_,
                  [](const auto& entry) { return entry.second.ticksSinceWanted > kDarkTicks + kEndingTicks; });
    followNetworks();
    for (auto& [key, stream] : streams_) {
        stream.hasStarted = stream.hasStarted || !isEnding(key.protocol, key.universe);
        if (stream.hasStarted) sendOne(key, stream);
    }
}

/// When a universe gets another way, its old stream ends first. One node may be hearing both.
bool UniverseStreams::isEnding(DmxProtocol protocol, int universe) const {
    return std::ranges::any_of(streams_, [&](const auto& entry) {
        return entry.first.protocol == protocol && entry.first.universe == universe &&
               entry.second.ticksSinceWanted > 0;
    });
}

void UniverseStreams::followNetworks() {
    constexpr double kCheckSeconds = 1, kDiscoverySeconds = 10;
    if (now_ < networksAt_) return;
    networksAt_ = now_ + kCheckSeconds;
    networks_ = lightNetworksAmong(networks());
    std::erase_if(links_, [this](const auto& entry) { return now_ - entry.second.usedAt > kCheckSeconds; });

    std::vector<int> multicastUniverses;
    for (const auto& [key, stream] : streams_) {
        if (key.protocol == DmxProtocol::Sacn && !key.to) multicastUniverses.push_back(key.universe);
    }
    if (multicastUniverses.empty() || now_ < discoveryAt_) return;
    discoveryAt_ = now_ + kDiscoverySeconds;
    multicast(sacn::kDiscoveryUniverse, sacn::encodeDiscovery(source_, multicastUniverses));
}

void UniverseStreams::sendOne(const UniverseKey& key, Stream& stream) {
    // To Art-Net a 0 means that packets are not counted.
    if (++stream.sequence == 0 && key.protocol == DmxProtocol::ArtNet) ++stream.sequence;
    const DmxFrame frame{.source = source_,
                         .universe = key.universe,
                         .sequence = stream.sequence,
                         .endsStream = stream.ticksSinceWanted > kDarkTicks,
                         .levels = stream.ticksSinceWanted == 0 ? stream.levels.now : stream.levels.dark};
    if (key.protocol == DmxProtocol::Sacn) {
        const DmxPacket packet = sacn::encodeDmx(frame);
        stream.route = key.to ? unicast({*key.to}, sacn::kPort, packet) : multicast(key.universe, packet);
    } else if (key.to || !stream.nodes.empty()) {
        stream.route = unicast(key.to ? std::vector{*key.to} : stream.nodes, artnet::kPort, artnet::encodeDmx(frame));
    } else {
        stream.route = {.words = "no node has answered for universe " + std::to_string(key.universe)};
    }
}

UniverseStreams::Route UniverseStreams::multicast(int universe, const DmxPacket& packet) {
    std::vector<std::string> names;
    std::error_code error;
    for (const Network& network : networks_) {
        const UdpSocket& socket = socketFor(network.own.host);
        socket.sendMulticastsFrom(network.own.host);
        if (const std::error_code failed = socket.send({.host = sacn::groupOf(universe), .port = sacn::kPort}, packet))
            error = failed;
        names.push_back(hostText(network.own.host));
    }
    return routeAfter("multicast from " + join(names, " and "), error);
}

UniverseStreams::Route UniverseStreams::unicast(const std::vector<std::uint32_t>& hosts, std::uint16_t port,
                                                const DmxPacket& packet) {
    std::vector<std::string> names;
    std::error_code error;
    for (const std::uint32_t host : hosts) {
        if (const std::error_code failed = socketFor(host).send({.host = host, .port = port}, packet)) error = failed;
        names.push_back(hostText(host));
    }
    return routeAfter("to " + join(names, " and "), error);
}

// The socket takes any free port. On the protocol's own port it would take packets away from a program that listens.
const UdpSocket& UniverseStreams::socketFor(std::uint32_t host) {
    Link& link = links_[host];
    if (!link.socket) {
        link.socket = std::make_unique<UdpSocket>(Endpoint{});
        link.socket->allowBroadcasts();
    }
    link.usedAt = now_;
    return *link.socket;
}

}  // namespace pvj
