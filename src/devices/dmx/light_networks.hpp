#pragma once

#include "devices/udp_socket.hpp"

namespace pvj {

/// Where sACN is multicast and Art-Net's nodes are looked for. A lighting network is a cable with no gateway, which the
/// system's routes would pass over, and a flood on Wi-Fi would cut off the remote. So it is every cable, or else Wi-Fi,
/// or else whatever there is.
inline std::vector<Network> lightNetworksAmong(const std::vector<Network>& all) {
    for (const Network::Kind kind : {Network::Kind::Cable, Network::Kind::Wifi, Network::Kind::Other}) {
        std::vector<Network> chosen = all;
        std::erase_if(chosen, [kind](const Network& network) { return network.kind != kind; });
        if (!chosen.empty()) return chosen;
    }
    return {kLoopbackNetwork};
}

}  // namespace pvj
