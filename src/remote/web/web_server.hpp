#pragma once

#include <atomic>
#include <thread>

#include "base/log.hpp"
#include "remote/web/web_outbox.hpp"

namespace pvj {

/// HTTP and WebSocket on every interface, through libwebsockets. It runs on a thread of its own, and keeps trying while
/// the port is taken. It holds clients to the limits below and knows nothing of what they ask.
class WebServer {
public:
    static constexpr std::size_t kMostConnections = 256, kMostConnectionsOfMachine = 48;
    static constexpr RateLimit::Rate kNewConnectionsOfMachine{.aSecond = 200, .burst = 1000};
    static constexpr unsigned kMostHeaderBytes = 8192;
    static constexpr int kSecondsToAsk = 5, kSecondsToRead = 20;

    /// The last three outlive it.
    WebServer(std::uint16_t port, WebHandler& handler, WebOutbox& outbox, Log& log);

    bool isListening() const { return isListening_; }
    bool isPortTaken() const { return isPortTaken_; }

private:
    std::atomic<bool> isListening_ = false, isPortTaken_ = false;
    std::jthread thread_;
};

}  // namespace pvj
