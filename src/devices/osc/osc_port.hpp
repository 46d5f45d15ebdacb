#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <thread>

#include "base/log.hpp"
#include "devices/osc/udp_socket.hpp"
#include "input/events.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// Listens on a thread of its own, and keeps trying while the port is taken.
class OscPort {
public:
    /// `deliver` runs on that thread.
    OscPort(OscSettings settings, std::function<void(OscEvent)> deliver, Log& log);

    /// From any thread; never waits. What would come straight back to this port is left out.
    void send(const OscOutput& output) const;
    bool listening() const { return listening_; }
    const OscSettings& settings() const { return settings_; }

private:
    void open();
    void run(const std::stop_token& stop);
    bool admits(std::uint32_t host) const;

    OscSettings settings_;
    std::function<void(OscEvent)> deliver_;
    Log& log_;
    std::vector<std::uint32_t> ownHosts_ = networkHosts();
    std::unique_ptr<UdpSocket> socket_;  ///< Set once, before `listening_`.
    std::atomic<bool> listening_ = false;
    std::jthread thread_;
};

/// Where to send OSC, as a sentence for the performer.
std::string describeOsc(const OscSettings& settings);

/// Delivers to the frame thread, where a bundle counts for as much as it holds.
std::function<void(OscEvent)> postingTo(InputMailbox& mailbox);

}  // namespace pvj
