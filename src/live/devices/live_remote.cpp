#include "live/devices/live_remote.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "devices/udp_socket.hpp"
#include "remote/terminal_code.hpp"

namespace pvj {

LiveRemote::LiveRemote(const Remote::Parts& parts, bool printsLink)
    : parts_(parts), printsLink_(printsLink), remote_(parts.log), worker_(parts.log) {}

void LiveRemote::follow(const Sending& sending, const OscSettings& osc, double now) {
    constexpr double kSecondsBetweenLooks = 1;
    if (remote_.isWanted() && (!sending.servesRemote || osc.port != wanted_.osc.port)) remote_.close();
    if (!sending.servesRemote) return;
    if (wanted_.osc != osc || wanted_.key != sending.remoteKey) wanted_ = {.osc = osc, .key = sending.remoteKey};
    if (!remote_.isWanted()) {
        given_ = wanted_;
        remote_.open([this, access = wanted_] { return std::make_shared<Remote>(parts_, access); });
    }
    Remote* remote = remote_.get();
    if (remote == nullptr) return;
    if (given_ != wanted_) remote->useAccess(given_.emplace(wanted_));
    // The machine may join a network, or start its hotspot, at any time.
    if (!remote->isListening() || now - lookedAt_ < kSecondsBetweenLooks) return;
    lookedAt_ = now;
    worker_.postLatest("network", [this, access = wanted_] { lookAtNetwork(access); });
}

void LiveRemote::lookAtNetwork(const Remote::Access& access) {
    const std::vector<std::uint32_t> hosts = networkHosts();
    hosts_.set(hosts);
    const std::string link = remoteLink(hosts.empty() ? kLoopbackHost : hosts.front(), access.osc.port, access.key);
    if (!printsLink_ || std::exchange(printedLink_, link) == link) return;
    std::string text = terminalCodeOf(qrCodeOf(link), isatty(STDOUT_FILENO) != 0);
    text += fmt::format("The remote: {}\n", link);
    for (std::size_t index = 1; index < hosts.size(); ++index)
        text += fmt::format("On another network: {}\n", remoteLink(hosts[index], access.osc.port, access.key));
    if (hosts.empty()) text += "This machine is on no network yet. A new code comes when it is.\n";
    std::fputs(text.c_str(), stdout);
    std::fflush(stdout);
}

bool LiveRemote::isListening() {
    const Remote* remote = remote_.isWanted() ? remote_.get() : nullptr;
    return remote != nullptr && remote->isListening();
}

RemoteStatus LiveRemote::status() {
    const Remote* remote = remote_.isWanted() ? remote_.get() : nullptr;
    if (remote == nullptr) return {};
    return {.isListening = remote->isListening(),
            .problem = remote->isPortTaken() ? fmt::format("Another program has TCP port {}.", wanted_.osc.port) : "",
            .hosts = hosts_.get(),
            .visitors = remote->visitors()};
}

}  // namespace pvj
