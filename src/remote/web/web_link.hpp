#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/shared.hpp"
#include "remote/web/rate_limit.hpp"

namespace pvj {

/// Never reused.
using ConnectionId = std::uint64_t;

/// A GET, or the start of a WebSocket. Headers that it lacks are empty.
struct WebRequest {
    ConnectionId connection = 0;
    std::uint32_t sender = 0;
    std::string path{};   ///< With its escapes undone.
    std::string query{};  ///< After the question mark, up to the first ampersand.
    std::string host{}, origin{}, userAgent{};
};

struct WebResponse {
    int status = 200;
    std::string type = "text/plain; charset=utf-8";
    Shared<std::string> body{};
    std::string location{};  ///< Of a redirection.

    static WebResponse refusal(int status, const std::string& reason) {
        return {.status = status, .body = reason + "\n"};
    }
};

/// One whole message of a WebSocket.
struct WebMessage {
    Shared<std::string> bytes{};
    bool isBinary = false;
};

/// A WebSocket that goes past these is closed.
struct SocketLimits {
    /// A message counts as one, and one more for each so many bytes.
    static constexpr std::size_t kBytesPerCount = 256;

    std::size_t messageBytes = 0;
    RateLimit::Rate messages{};
};

/// The way out to the clients. Any thread may call it, no call waits, and a connection that has gone is no fault.
class WebLink {
public:
    virtual ~WebLink() = default;
    /// The connection is closed after it.
    virtual void respond(ConnectionId connection, WebResponse response) = 0;
    virtual void send(ConnectionId connection, WebMessage message) = 0;
    /// After what has been sent so far. Nothing more comes in from it.
    virtual void close(ConnectionId connection) = 0;
    /// Its client has shown who it is, so it is never closed to make room for another.
    virtual void trust(ConnectionId connection) = 0;
    /// What the client has not taken yet. Unset for a connection that has gone.
    virtual std::optional<std::size_t> waitingBytes(ConnectionId connection) const = 0;
};

/// What comes in from the clients. The server's thread calls it, and no call may wait.
class WebHandler {
public:
    virtual ~WebHandler() = default;
    /// It has to be answered with `respond`, at once or later.
    virtual void takeRequest(const WebRequest& request) = 0;
    /// Nothing refuses the WebSocket.
    virtual std::optional<SocketLimits> admitSocket(const WebRequest& request) = 0;
    virtual void openSocket(const WebRequest& request) = 0;
    virtual void takeMessage(const WebRequest& socket, WebMessage message) = 0;
    virtual void closeSocket(const WebRequest& socket) = 0;
};

}  // namespace pvj
