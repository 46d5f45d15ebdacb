#pragma once

#include "base/threads/latest.hpp"
#include "remote/query/query_tree.hpp"
#include "session/engine_link.hpp"

namespace pvj {

/// OSCQuery: answers requests for the tree, and tells WebSocket clients of the values that they LISTEN to and of
/// changes in the tree. It reads views, and asks for none while nobody is connected. It lives on a thread of its own,
/// since a whole tree takes longer to write than a touch may wait. Time is always an argument.
class QueryService {
public:
    static constexpr std::size_t kMostClients = 16, kMostRequestsWaiting = 64, kMostListened = 32768;
    static constexpr std::size_t kLongestAddress = 512;
    /// A client may LISTEN to a whole tree at once.
    static constexpr SocketLimits kLimits{.messageBytes = 65536, .messages = {.aSecond = 5000, .burst = 50000}};
    static constexpr double kViewsASecond = 30;

    /// All of these outlive the service.
    struct Parts {
        WebLink& web;
        EngineLink& engine;
        Latest<std::vector<RemoteStatus::Visitor>>& visitors;
    };

    explicit QueryService(const Parts& parts);

    /// Clients that may no longer send OSC are closed.
    void useSettings(const OscSettings& settings);
    void takeRequest(const WebRequest& request);
    void open(const WebRequest& socket);
    /// A text message. One that is not understood is ignored, since clients send commands of their own.
    void takeCommand(ConnectionId connection, const std::string& text);
    void close(ConnectionId connection);
    /// Returns the seconds until the next call, or nothing while there is nothing to do.
    std::optional<double> tick(double now);

private:
    struct Client {
        std::uint32_t host = 0;
        /// By address: the value that the client has, as far as we know.
        std::map<std::string, std::optional<TypedOscValue>> listened{};
    };

    void listen(ConnectionId connection, const std::string& address);
    void askForViews(double now);
    /// Returns whether the views that were asked for have come.
    bool takeViews();
    void followTree();
    void followRanges();
    void sendToAll(std::string notice);
    void sendChangedValues();
    void listVisitors();

    Parts parts_;
    std::uint16_t port_ = 0;
    EngineClient liveViewer_, cueViewer_;
    std::optional<double> askedAt_;  ///< Set while views are awaited.
    double nextViewAt_ = 0;
    std::shared_ptr<const ShowView> newLive_;  ///< While the cue's view is awaited.

    QueryValues values_;
    std::optional<QueryTree> tree_;
    std::map<std::string, Range> knobs_;
    /// An answer comes from views that were asked for after its request, so it has all that the client did before.
    std::vector<WebRequest> newRequests_, requestsAwaitingViews_;
    std::map<ConnectionId, Client> clients_;
};

}  // namespace pvj
