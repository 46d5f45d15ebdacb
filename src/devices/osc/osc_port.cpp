#include "devices/osc/osc_port.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/time.hpp"
#include "devices/osc/osc_codec.hpp"

namespace pvj {
namespace {
constexpr int kWakeMilliseconds = 100;
}

OscPort::OscPort(OscSettings settings, std::function<void(OscEvent)> deliver, Log& log)
    : settings_(std::move(settings)), deliver_(std::move(deliver)), log_(log) {
    open();
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void OscPort::open() {
    try {
        socket_ = std::make_unique<UdpSocket>(Endpoint{settings_.lan ? 0 : kLoopbackHost, settings_.port});
        listening_ = true;
    } catch (const Failure& failure) {
        log_.warnOnce(fmt::format("OSC: {}; trying again until it is free", failure.what()));
    }
}

void OscPort::run(const std::stop_token& stop) {
    while (!listening_ && !stop.stop_requested()) {
        sleepSeconds(kWakeMilliseconds / 1000.0);
        open();
        if (listening_) log_.info(fmt::format("OSC: UDP port {} is free now", settings_.port));
    }
    while (!stop.stop_requested()) {
        const std::optional<UdpSocket::Datagram> datagram = socket_->receive(kWakeMilliseconds);
        if (!datagram) continue;
        try {
            if (!settings_.admits(datagram->sender.host)) throw Failure("it is not among the allowed senders");
            deliver_({.sender = datagram->sender, .messages = decodeOsc(datagram->bytes), .time = steadySeconds()});
        } catch (const Failure& failure) {
            log_.warnOnce(
                fmt::format("OSC: ignored a packet from {}: {}", hostText(datagram->sender.host), failure.what()));
        }
    }
}

void OscPort::send(std::vector<OscOutput> outputs) {
    if (outputs.empty()) return;
    const std::size_t count = outputs.size();
    unsent_.post(std::move(outputs), count);
    sender_.postLatest("", [this] {
        for (const std::vector<OscOutput>& batch : unsent_.collect().items) {
            for (const OscOutput& output : batch) sendNow(output);
        }
    });
}

void OscPort::sendNow(const OscOutput& output) const {
    const bool isThisMachine = output.to.host == kLoopbackHost ||
                               (settings_.lan && output.to.host >> 24U == kLoopbackHost >> 24U) ||
                               std::ranges::find(ownHosts_, output.to.host) != ownHosts_.end();
    if (listening_ && !(isThisMachine && output.to.port == settings_.port))
        socket_->send(output.to, encodeOsc(output.message));
}

std::string describeOsc(const OscSettings& settings) {
    if (!settings.lan)
        return fmt::format(
            "OSC: UDP port {}, from this machine only; add --lan, or tick it under Devices, to let a tablet in",
            settings.port);
    std::vector<std::string> hosts;
    for (const std::uint32_t host : networkHosts()) hosts.push_back(hostText(host));
    if (hosts.empty()) return fmt::format("OSC: UDP port {}; this machine is on no network yet", settings.port);
    return fmt::format("OSC: on the tablet, set the host to {} and the send port to {}", join(hosts, " or "),
                       settings.port);
}

std::function<void(OscEvent)> postingTo(InputMailbox& mailbox) {
    return [&mailbox](OscEvent event) {
        constexpr std::size_t kBytesPerMessage = 512;
        std::size_t bytes = 0;
        for (const OscMessage& message : event.messages) {
            bytes += message.address.size() + message.arguments.size() * sizeof(OscArgument);
            for (const OscArgument& argument : message.arguments) {
                if (const auto* text = std::get_if<std::string>(&argument)) bytes += text->size();
            }
        }
        const std::size_t weight = std::max<std::size_t>(event.messages.size(), 1) + bytes / kBytesPerMessage;
        mailbox.post(std::move(event), weight);
    };
}

}  // namespace pvj
