#include "remote/web/web_server.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <libwebsockets.h>
#include <sys/socket.h>

#include <array>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/fault_guard.hpp"
#include "base/system/system.hpp"
#include "base/text.hpp"
#include "base/time.hpp"

namespace pvj {
namespace {

/// The page loads only its own files, talks only through a WebSocket, and cannot be framed by another page.
constexpr const char* kContentPolicy =
    "default-src 'self'; img-src 'self' blob:; connect-src 'self' ws:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

// What a callback of libwebsockets returns.
constexpr int kGoOn = 0, kEnd = -1;

std::uint32_t senderOn(int socket) {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    const bool isKnown = getpeername(socket, reinterpret_cast<sockaddr*>(&address), &size) == 0;
    return isKnown && address.sin_family == AF_INET ? ntohl(address.sin_addr.s_addr) : 0;
}

/// A header that is given twice comes as one text, with both values.
std::string headerOf(lws* peer, lws_token_indexes name) {
    std::string text(static_cast<std::size_t>(lws_hdr_total_length(peer, name)) + 1, '\0');
    const int length = lws_hdr_copy(peer, text.data(), static_cast<int>(text.size()), name);
    text.resize(static_cast<std::size_t>(std::max(length, 0)));
    return text;
}

/// libwebsockets wants room in front of the bytes, for a header of its own.
bool writeTo(lws* peer, std::string_view bytes, lws_write_protocol kind) {
    std::vector<unsigned char> buffer(LWS_PRE + bytes.size());
    std::ranges::copy(bytes, buffer.begin() + LWS_PRE);
    return lws_write(peer, buffer.data() + LWS_PRE, bytes.size(), kind) >= 0;
}

/// The names are given as text, since libossia knows "Content-Length" only with its capitals.
bool writeHeadersOf(lws* peer, const WebResponse& response) {
    constexpr std::size_t kRoom = 1024;
    std::array<unsigned char, LWS_PRE + kRoom> buffer{};
    unsigned char* const start = buffer.data() + LWS_PRE;
    unsigned char* const end = start + kRoom;
    unsigned char* place = start;
    bool isWhole = lws_add_http_header_status(peer, static_cast<unsigned>(response.status), &place, end) == 0;
    const auto add = [&](const char* name, const std::string& value) {
        isWhole = isWhole && lws_add_http_header_by_name(peer, reinterpret_cast<const unsigned char*>(name),
                                                         reinterpret_cast<const unsigned char*>(value.c_str()),
                                                         static_cast<int>(value.size()), &place, end) == 0;
    };
    add("Content-Type:", response.type);
    add("Content-Length:", std::to_string(response.body->size()));
    add("Connection:", "close");
    add("Cache-Control:", "no-store");
    add("X-Content-Type-Options:", "nosniff");
    add("Content-Security-Policy:", kContentPolicy);
    if (!response.location.empty()) add("Location:", response.location);
    return isWhole && lws_finalize_write_http_header(peer, start, &place, end) == 0;
}

/// The open port and its connections. Only the server's thread uses it.
class OpenPort {
public:
    /// Throws Failure if the port is taken.
    OpenPort(std::uint16_t port, WebHandler& handler, WebOutbox& outbox, Log& log)
        : handler_(handler), outbox_(outbox), log_(log) {
        constexpr unsigned kOwnDescriptors = 16;
        protocols_[0].name = "portalvj";
        protocols_[0].callback = onEvent;
        lws_context_creation_info info{};
        info.port = port;
        info.protocols = protocols_.data();
        info.user = this;
        info.gid = -1;
        info.uid = -1;
        info.options = LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_VALIDATE_UTF8 |
                       LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND;
        info.max_http_header_data = WebServer::kMostHeaderBytes;
        info.timeout_secs = WebServer::kSecondsToAsk;
        info.timeout_secs_ah_idle = WebServer::kSecondsToAsk;
        info.fd_limit_per_thread = WebServer::kMostConnections + kOwnDescriptors;
        lws_set_log_level(0, nullptr);
        context_ = lws_create_context(&info);
        if (context_ == nullptr) throw Failure(fmt::format("TCP port {} is taken", port));
        outbox_.setWake([this] { lws_cancel_service(context_); });
    }
    ~OpenPort() {
        outbox_.setWake({});
        lws_context_destroy(context_);
    }
    OpenPort(const OpenPort&) = delete;
    OpenPort& operator=(const OpenPort&) = delete;

    void serveUntil(const std::stop_token& stop) {
        const std::stop_callback wake(stop, [this] { lws_cancel_service(context_); });
        while (!stop.stop_requested() && lws_service(context_, 0) >= 0) {
        }
    }

private:
    struct Connection {
        WebRequest request{};
        SocketLimits limits{};
        std::optional<RateLimit> rate{};            ///< Set while it is an open WebSocket.
        std::string incoming{};                     ///< The parts of a message that have come so far.
        std::optional<Shared<std::string>> body{};  ///< Of the response that is being written.
        std::size_t written = 0;
        bool isMakingRoom = false;
    };

    static int onEvent(lws* peer, lws_callback_reasons reason, void* /*user*/, void* data, std::size_t size) {
        OpenPort& self = *static_cast<OpenPort*>(lws_context_user(lws_get_context(peer)));
        int result = kEnd;
        attempt(self.log_, "remote: a connection failed: ", [&] { result = self.take(peer, reason, data, size); });
        return result;
    }

    int take(lws* peer, lws_callback_reasons reason, void* data, std::size_t size) {
        if (reason == LWS_CALLBACK_FILTER_NETWORK_CONNECTION)
            return hasRoomFor(senderOn(static_cast<int>(reinterpret_cast<std::intptr_t>(data)))) ? kGoOn : kEnd;
        if (reason == LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED) add(peer);
        if (reason == LWS_CALLBACK_EVENT_WAIT_CANCELLED) takeNews();
        const auto found = connections_.find(peer);
        if (found == connections_.end()) return kGoOn;
        Connection& connection = found->second;
        const auto* text = static_cast<const char*>(data);
        switch (reason) {
            case LWS_CALLBACK_HTTP: return takeRequest(peer, connection);
            // A body ends the connection. So does CONNECT, whose socket libwebsockets would keep for ever.
            case LWS_CALLBACK_HTTP_BODY:
            case LWS_CALLBACK_RAW_ADOPT:
            case LWS_CALLBACK_RAW_RX: return kEnd;
            case LWS_CALLBACK_HTTP_WRITEABLE: return writeResponse(peer, connection);
            case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: return admitSocket(peer, connection, text);
            case LWS_CALLBACK_ESTABLISHED:
                connection.rate.emplace(connection.limits.messages);
                handler_.openSocket(connection.request);
                return kGoOn;
            case LWS_CALLBACK_RECEIVE: return takePart(peer, connection, {text, size});
            case LWS_CALLBACK_SERVER_WRITEABLE: return writeMessage(peer, connection);
            case LWS_CALLBACK_WSI_DESTROY: remove(peer); return kGoOn;
            default: return kGoOn;
        }
    }

    bool hasRoomFor(std::uint32_t sender) {
        const double now = steadySeconds();
        std::erase_if(arrivals_, [now](const auto& entry) { return entry.second.isRested(now); });
        const auto isOfSender = [sender](const auto& entry) { return entry.second.request.sender == sender; };
        const auto ofSender = static_cast<std::size_t>(std::ranges::count_if(connections_, isOfSender));
        if (sender == 0 || ofSender >= WebServer::kMostConnectionsOfMachine) return false;
        if (!arrivals_.try_emplace(sender, WebServer::kNewConnectionsOfMachine).first->second.admits(now)) return false;
        return connections_.size() < WebServer::kMostConnections || makeRoom();
    }

    /// Closes the oldest stranger of the machine that has most. So a crowd without the key cannot keep a phone out.
    bool makeRoom() {
        std::map<std::uint32_t, std::vector<lws*>> strangers;
        for (const auto& [id, peer] : peers_) {
            const Connection& connection = connections_.at(peer);
            if (!outbox_.isTrusted(id) && !connection.isMakingRoom)
                strangers[connection.request.sender].push_back(peer);
        }
        if (strangers.empty()) return false;
        lws* oldest = std::ranges::max_element(strangers, {}, [](const auto& entry) {
                          return entry.second.size();
                      })->second.front();
        connections_.at(oldest).isMakingRoom = true;
        lws_set_timeout(oldest, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
        return true;
    }

    void add(lws* peer) {
        const ConnectionId id = outbox_.add();
        connections_[peer] = {.request = {.connection = id, .sender = senderOn(lws_get_socket_fd(peer))}};
        peers_[id] = peer;
    }

    void remove(lws* peer) {
        const Connection connection = std::move(connections_.extract(peer).mapped());
        peers_.erase(connection.request.connection);
        outbox_.remove(connection.request.connection);
        if (connection.rate) handler_.closeSocket(connection.request);
    }

    void takeNews() {
        constexpr int kSecondsForLastWords = 1;
        for (const WebOutbox::News& news : outbox_.takeNews()) {
            lws* peer = peers_.at(news.connection);
            lws_callback_on_writable(peer);
            // A client that reads nothing never becomes writable.
            if (news.isClosing) lws_set_timeout(peer, PENDING_TIMEOUT_USER_OK, kSecondsForLastWords);
        }
    }

    static void readHeaders(lws* peer, WebRequest& request) {
        const std::string query = headerOf(peer, WSI_TOKEN_HTTP_URI_ARGS);
        request.path = headerOf(peer, WSI_TOKEN_GET_URI);
        request.query = query.substr(0, query.find('&'));
        request.host = headerOf(peer, WSI_TOKEN_HOST);
        request.origin = headerOf(peer, WSI_TOKEN_ORIGIN);
        request.userAgent = headerOf(peer, WSI_TOKEN_HTTP_USER_AGENT);
    }

    int takeRequest(lws* peer, Connection& connection) {
        constexpr int kWrongMethod = 405;
        readHeaders(peer, connection.request);
        lws_set_timeout(peer, PENDING_TIMEOUT_USER_OK, WebServer::kSecondsToRead);
        // Only a GET has that path.
        if (connection.request.path.empty()) {
            lws_return_http_status(peer, kWrongMethod, nullptr);
            return kEnd;
        }
        handler_.takeRequest(connection.request);
        return kGoOn;
    }

    int writeResponse(lws* peer, Connection& connection) {
        constexpr std::size_t kPieceBytes = 64U << 10U;
        const ConnectionId id = connection.request.connection;
        if (outbox_.isClosing(id)) return kEnd;
        if (!connection.body) {
            const std::optional<WebOutbox::Item> item = outbox_.takeNext(id);
            if (!item) return kGoOn;
            const auto& response = std::get<WebResponse>(*item);
            if (!writeHeadersOf(peer, response)) return kEnd;
            connection.body = response.body;
        } else {
            const std::string_view piece = std::string_view(**connection.body).substr(connection.written, kPieceBytes);
            // libwebsockets calls again only once it has sent all that it was given.
            if (piece.empty() || !writeTo(peer, piece, LWS_WRITE_HTTP)) return kEnd;
            connection.written += piece.size();
        }
        lws_callback_on_writable(peer);
        return kGoOn;
    }

    int admitSocket(lws* peer, Connection& connection, std::string_view upgrade) {
        constexpr int kForbidden = 403;
        readHeaders(peer, connection.request);
        const bool isWebSocket = sameName(upgrade, "websocket");
        const std::optional<SocketLimits> limits =
            isWebSocket ? handler_.admitSocket(connection.request) : std::nullopt;
        if (!limits) {
            lws_return_http_status(peer, kForbidden, nullptr);
            return kEnd;
        }
        connection.limits = *limits;
        return kGoOn;
    }

    int takePart(lws* peer, Connection& connection, std::string_view part) {
        if (!connection.rate) return kEnd;
        const double cost = 1 + static_cast<double>(part.size()) / SocketLimits::kBytesPerCount;
        const bool isTooLarge = connection.incoming.size() + part.size() > connection.limits.messageBytes;
        if (isTooLarge || !connection.rate->admits(steadySeconds(), cost)) {
            lws_close_reason(peer, isTooLarge ? LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE : LWS_CLOSE_STATUS_POLICY_VIOLATION,
                             nullptr, 0);
            return kEnd;
        }
        if (outbox_.isClosing(connection.request.connection)) return kGoOn;
        connection.incoming += part;
        if (lws_is_final_fragment(peer) == 0 || lws_remaining_packet_payload(peer) != 0) return kGoOn;
        handler_.takeMessage(connection.request, {.bytes = std::exchange(connection.incoming, {}),
                                                  .isBinary = lws_frame_is_binary(peer) != 0});
        return kGoOn;
    }

    int writeMessage(lws* peer, const Connection& connection) {
        const ConnectionId id = connection.request.connection;
        // Asked first, so that a last message that is sent meanwhile is not lost.
        const bool isClosing = outbox_.isClosing(id);
        const std::optional<WebOutbox::Item> item = outbox_.takeNext(id);
        if (!item) return isClosing ? kEnd : kGoOn;
        const auto& message = std::get<WebMessage>(*item);
        if (!writeTo(peer, *message.bytes, message.isBinary ? LWS_WRITE_BINARY : LWS_WRITE_TEXT)) return kEnd;
        lws_callback_on_writable(peer);
        return kGoOn;
    }

    WebHandler& handler_;
    WebOutbox& outbox_;
    Log& log_;
    std::map<lws*, Connection> connections_;
    std::map<ConnectionId, lws*> peers_;
    std::map<std::uint32_t, RateLimit> arrivals_;  ///< Of the machines that have connected lately.

    std::array<lws_protocols, 2> protocols_{};  ///< An empty one ends the list.
    lws_context* context_ = nullptr;
};

}  // namespace

WebServer::WebServer(std::uint16_t port, WebHandler& handler, WebOutbox& outbox, Log& log)
    : thread_([this, port, &handler, &outbox, &log](const std::stop_token& stop) {
          constexpr double kSecondsBetweenTries = 0.5;
          setThreadName("portalvj-web");
          lowerThreadPriority();
          while (!stop.stop_requested()) {
              try {
                  OpenPort open(port, handler, outbox, log);
                  isPortTaken_ = false;
                  isListening_ = true;
                  open.serveUntil(stop);
              } catch (const Failure& failure) {
                  isPortTaken_ = true;
                  log.warnOnce(fmt::format("remote: {}; trying again until it is free", failure.what()));
              }
              isListening_ = false;
              sleepUnlessStopped(kSecondsBetweenTries, stop);
          }
      }) {}

}  // namespace pvj
