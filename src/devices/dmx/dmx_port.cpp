#include "devices/dmx/dmx_port.hpp"

#include <fmt/core.h>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "devices/dmx/art_net.hpp"
#include "devices/dmx/light_networks.hpp"
#include "devices/dmx/sacn.hpp"

namespace pvj {

DmxPort::DmxPort(Settings settings, std::function<void(DmxEvent)> deliver, Log& log)
    : settings_(std::move(settings)), deliver_(std::move(deliver)), log_(log) {
    if (settings_.desk) merger_.emplace(*settings_.desk);
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

// Multicasts and broadcasts reach only a socket that is open on every interface, even those from this machine. So the
// port always is, and `admits` keeps other machines out.
bool DmxPort::open() {
    try {
        const std::uint16_t port = settings_.protocol == DmxProtocol::ArtNet ? artnet::kPort : sacn::kPort;
        socket_ = std::make_unique<UdpSocket>(Endpoint{.port = port}, UdpSocket::Port::Shared);
        socket_->allowBroadcasts();
        return true;
    } catch (const Failure& failure) {
        log_.warnOnce(
            fmt::format("{}: {}; trying again until it is free", titleOf(settings_.protocol), failure.what()));
        deskStatus_.set({.words = failure.what()});
        return false;
    }
}

void DmxPort::run(const std::stop_token& stop) {
    constexpr int kWakeMilliseconds = 100;
    // Art-Net asks for a poll every 2.5 to 3 seconds.
    constexpr double kArtPollSeconds = 2.5;
    while (!stop.stop_requested() && !open()) sleepSeconds(kWakeMilliseconds / 1000.0);
    double pollAt = 0, reportAt = 0;
    while (!stop.stop_requested()) {
        if (steadySeconds() >= pollAt) {
            pollAt = steadySeconds() + kArtPollSeconds;
            followNetworks();
        }
        const std::optional<UdpSocket::Datagram> datagram = socket_->receive(kWakeMilliseconds);
        const double now = steadySeconds();
        if (datagram) take(*datagram, now);
        if (now < reportAt) continue;
        reportAt = now + kWakeMilliseconds / 1000.0;
        report(now);
    }
}

/// A cable may be plugged in at any time.
void DmxPort::followNetworks() {
    const std::vector<Network> before = std::exchange(networks_, networks());
    if (settings_.protocol == DmxProtocol::Sacn) {
        const std::uint32_t group = sacn::groupOf(settings_.desk.value().universe);
        socket_->joinMulticast(group, kLoopbackHost);
        for (const Network& network : networks_) socket_->joinMulticast(group, network.own.host);
        return;
    }
    for (const Network& network : lightNetworksAmong(networks_)) {
        const Endpoint everyone{.host = network.broadcastHost(), .port = artnet::kPort};
        if (settings_.findsNodes) socket_->send(everyone, artnet::encodePoll());
        // A desk that was there first may have stopped polling, and sends only to whom it has heard of.
        const bool isNew = std::ranges::count(before, network) == 0;
        if (isNew && settings_.desk && settings_.admission.lan)
            socket_->send(everyone, artnet::encodePollReply(network.own.host, settings_.desk->universe));
    }
}

/// A desk program on this machine broadcasts from one of the machine's own addresses.
bool DmxPort::admits(std::uint32_t host) const {
    const auto isOwn = [host](const Network& network) { return network.own.host == host; };
    return settings_.admission.admits(host) || std::ranges::any_of(networks_, isOwn);
}

void DmxPort::take(const UdpSocket::Datagram& datagram, double now) {
    const std::uint32_t host = datagram.sender.host;
    try {
        if (settings_.protocol == DmxProtocol::Sacn) {
            if (std::optional<DmxFrame> frame = sacn::decode(datagram.bytes)) takeFrame(std::move(*frame), host, now);
            return;
        }
        std::visit(Overloaded{[](std::monostate) {}, [&](const DmxFrame& frame) { takeFrame(frame, host, now); },
                              [&](artnet::Poll) { answerPoll(datagram.sender); },
                              [&](const artnet::PollReply& reply) { noteNode(host, reply.outputUniverses, now); }},
                   artnet::decode(datagram.bytes));
    } catch (const Failure& failure) {
        if (!admits(host)) return;
        log_.warnOnce(fmt::format("{}: ignored a packet from {}: {}", titleOf(settings_.protocol), hostText(host),
                                  failure.what()));
    }
}

void DmxPort::takeFrame(DmxFrame frame, std::uint32_t host, double now) {
    if (!merger_ || frame.universe != settings_.desk->universe) return;
    if (admits(host)) {
        hasDelivered_ = true;
        if (std::optional<DmxEvent> event = merger_->take(std::move(frame), host, now)) deliver_(std::move(*event));
        return;
    }
    if (!std::exchange(refusedHost_, host))
        log_.warnOnce(fmt::format("the desk at {} is not let in; other machines are heard as for OSC, with --lan",
                                  hostText(host)));
}

void DmxPort::answerPoll(Endpoint asker) const {
    if (!settings_.desk || !admits(asker.host)) return;
    const auto reachesAsker = [asker](const Network& network) { return network.own.contains(asker.host); };
    const auto shared = std::ranges::find_if(networks_, reachesAsker);
    const Network fallback = reachesAsker(kLoopbackNetwork) ? kLoopbackNetwork : lightNetworksAmong(networks_).front();
    const DmxPacket reply =
        artnet::encodePollReply((shared != networks_.end() ? *shared : fallback).own.host, settings_.desk->universe);
    // Desks listen on Art-Net's port, but some tools listen on the one that they asked from.
    socket_->send({.host = asker.host, .port = artnet::kPort}, reply);
    if (asker.port != artnet::kPort) socket_->send(asker, reply);
}

void DmxPort::noteNode(std::uint32_t host, const std::vector<int>& universes, double now) {
    // Made-up answers must not turn the lights into a flood.
    constexpr std::size_t kMostOutputs = 512;
    for (const int universe : universes) {
        const std::pair output(universe, host);
        if (nodesHeardAt_.size() < kMostOutputs || nodesHeardAt_.contains(output)) nodesHeardAt_[output] = now;
    }
}

void DmxPort::report(double now) {
    constexpr double kNodeSeconds = 15;
    const double staleBefore = now - kNodeSeconds;
    std::erase_if(nodesHeardAt_, [staleBefore](const auto& entry) { return entry.second < staleBefore; });
    ArtNetNodes nodes;
    for (const auto& [output, heardAt] : nodesHeardAt_) nodes[output.first].push_back(output.second);
    nodes_.set(std::move(nodes));
    if (!merger_) return;

    merger_->dropSilentSources(now);
    std::vector<std::string> hosts;
    for (const std::uint32_t host : merger_->hosts()) hosts.push_back(hostText(host));
    DeskStatus status{.words = "hearing " + join(hosts, " and "), .isHeard = !hosts.empty()};
    if (hosts.empty()) status.words = hasDelivered_ ? "silent, and the show holds" : "waiting";
    if (hosts.empty() && refusedHost_) status.words = hostText(*refusedHost_) + " is not let in";
    if (status.isHeard != deskStatus_.get().isHeard) log_.info("the desk: " + status.words);
    deskStatus_.set(std::move(status));
}

}  // namespace pvj
