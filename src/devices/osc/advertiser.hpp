#pragma once

#include <string>
#include <thread>
#include <vector>

#include "base/log.hpp"

namespace pvj {

/// Makes ports known on the network through Avahi, for as long as it lives. It works on a thread of its own, and keeps
/// trying while Avahi is not running, which is no fault.
class Advertiser {
public:
    struct Service {
        std::string type{};  ///< Such as "_osc._udp".
        std::uint16_t port = 0;
        bool operator==(const Service&) const = default;
    };

    Advertiser(std::vector<Service> services, Log& log);

private:
    std::jthread thread_;
};

}  // namespace pvj
