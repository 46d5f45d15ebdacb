#pragma once

#include <functional>
#include <thread>

#include "base/log.hpp"
#include "base/threads/latest.hpp"
#include "devices/dmx/desk_merger.hpp"
#include "devices/udp_socket.hpp"
#include "input/events.hpp"
#include "venue/light_status.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// The port of Art-Net or of sACN, on a thread of its own. It hears the desk. On Art-Net's port it also answers polls,
/// and finds the nodes for the lights, since a second socket there would take packets away from the first.
class DmxPort {
public:
    struct Settings {
        DmxProtocol protocol = DmxProtocol::Sacn;
        std::optional<DeskSettings> desk{};
        bool findsNodes = false;
        OscSettings admission{};  ///< Whoever may send OSC may be the desk.
        bool operator==(const Settings&) const = default;
    };

    /// `deliver` runs on the port's thread.
    DmxPort(Settings settings, std::function<void(DmxEvent)> deliver, Log& log);

    /// Any thread may ask these.
    DeskStatus deskStatus() const { return deskStatus_.get(); }
    ArtNetNodes nodes() const { return nodes_.get(); }

private:
    void run(const std::stop_token& stop);
    bool open();
    void followNetworks();
    void take(const UdpSocket::Datagram& datagram, double now);
    void takeFrame(DmxFrame frame, std::uint32_t host, double now);
    void answerPoll(Endpoint asker) const;
    void noteNode(std::uint32_t host, const std::vector<int>& universes, double now);
    void report(double now);
    bool admits(std::uint32_t host) const;

    Settings settings_;
    std::function<void(DmxEvent)> deliver_;
    Log& log_;
    Latest<DeskStatus> deskStatus_;
    Latest<ArtNetNodes> nodes_;

    // These belong to the port's thread.
    std::unique_ptr<UdpSocket> socket_;
    std::vector<Network> networks_;
    std::optional<DeskMerger> merger_;
    bool hasDelivered_ = false;
    std::optional<std::uint32_t> refusedHost_;
    std::map<std::pair<int, std::uint32_t>, double> nodesHeardAt_;  ///< By universe and host.
    std::jthread thread_;
};

}  // namespace pvj
