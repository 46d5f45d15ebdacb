#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <thread>

#include "base/threads/worker_pool.hpp"
#include "devices/udp_socket.hpp"
#include "input/events.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// Listens on a thread of its own, and keeps trying while the port is taken.
class OscPort {
public:
    /// `deliver` runs on that thread.
    OscPort(OscSettings settings, std::function<void(OscEvent)> deliver, Log& log);

    /// Returns at once, and a worker does the sending. What would come straight back to this port is left out.
    void send(std::vector<OscOutput> outputs);
    bool listening() const { return listening_; }
    const OscSettings& settings() const { return settings_; }

private:
    void open();
    void run(const std::stop_token& stop);
    void sendNow(const OscOutput& output) const;

    OscSettings settings_;
    std::function<void(OscEvent)> deliver_;
    Log& log_;
    std::vector<std::uint32_t> ownHosts_ = networkHosts();
    std::unique_ptr<UdpSocket> socket_;  ///< Set once, before `listening_`.
    std::atomic<bool> listening_ = false;
    Mailbox<std::vector<OscOutput>> unsent_{std::size_t{1} << 17U};  ///< In messages.
    WorkerPool sender_{log_};
    std::jthread thread_;
};

/// Where to send OSC, as a sentence for the performer.
std::string describeOsc(const OscSettings& settings);

/// Delivers to the engine's thread, where a bundle counts for as much as it holds.
std::function<void(OscEvent)> postingTo(InputMailbox& mailbox);

}  // namespace pvj
