#pragma once

#include <nlohmann/json.hpp>

#include "remote/phones/phone_hub.hpp"
#include "remote/query/query_service.hpp"
#include "remote/web/web_outbox.hpp"
#include "support/performance_rig.hpp"

namespace pvj::test {

/// The phones' hub and OSCQuery as clients of a performance, on its fake clock and with no sockets.
struct RemoteRig : PictureOrders {
    using Json = nlohmann::json;
    static constexpr const char* kKey = "00112233445566778899aabbccddeeff";

    /// What one connection has been sent.
    struct Peer {
        ConnectionId id = 0;
        bool answers = true;  ///< As a page does, while it is awake and on the Wi-Fi.
        double seen = 0;
        Json state = Json::object();
        std::vector<Json> texts{};
        std::vector<std::string> binaries{};
        std::optional<WebResponse> response{};
    };

    explicit RemoteRig(PerformanceRig& rigIn)
        : rig(rigIn),
          hub({.web = web, .engine = link, .pictures = *this, .visitors = visitors, .log = rig.log}),
          query({.web = web, .engine = link, .visitors = queryVisitors}) {
        hub.useKey(kKey);
        query.useSettings({});
    }

    void order(const std::string& name, PictureOrigin /*origin*/) override { ordered.push_back(name); }
    void cancel(const std::string& name) override { std::erase(ordered, name); }

    Peer& addPeer() { return peers.emplace_back(Peer{.id = web.add()}); }
    Peer& knock() {
        Peer& peer = addPeer();
        hub.open({.connection = peer.id, .sender = kLoopbackHost, .userAgent = "an iPhone <b>"}, rig.now);
        return peer;
    }
    Peer& addPhone(const std::string& key = kKey) {
        Peer& peer = knock();
        send(peer, {{"type", "hello"}, {"key", key}});
        return peer;
    }
    void send(const Peer& peer, Json message) {
        if (!message.contains("seen")) message["seen"] = peer.seen;
        hub.take(peer.id, {.bytes = message.dump()}, rig.now);
        hub.tick(rig.now);
    }
    void set(const Peer& peer, const std::string& address, const Json& value = 1, const Json& deck = "live") {
        send(peer, {{"type", "set"}, {"address", address}, {"value", value}, {"deck", deck}});
    }
    void hold(const Peer& peer, const std::string& address, bool isDown) {
        send(peer, {{"type", "hold"}, {"address", address}, {"isDown", isDown}});
    }
    void watch(const Peer& peer, const char* deck, const Json& firstClip = nullptr) {
        send(peer, {{"type", "watch"},
                    {"deck", deck},
                    {"moving", {"live"}},
                    {"firstClip", firstClip},
                    {"showsOutputs", true}});
    }
    bool isClosed(const Peer& peer) const { return web.isClosing(peer.id); }

    /// One frame of the engine. Returns the requests that it took.
    std::size_t frame(double seconds = kFrame) {
        const EngineLink::Inbox inbox = link.takeInbox();
        for (const Request& request : inbox.requests) {
            const auto* forShow = std::get_if<ShowRequest>(&request.body);
            if (forShow != nullptr) rig.performance().handle(*forShow, request.asker, rig.now);
            if (forShow == nullptr) rig.performance().replies().done(request.asker);
        }
        step(seconds);
        link.reply(rig.performance().replies().take());
        for (const EngineLink::Viewer& viewer : inbox.viewers)
            link.publish(viewer.asker, std::make_shared<const ShowView>(rig.performance().view(viewer.asker)));
        viewsMade += inbox.viewers.size();
        hub.tick(rig.now);
        query.tick(rig.now);
        for (Peer& peer : peers) read(peer);
        return inbox.requests.size();
    }
    /// By default, long enough for a view to be asked for and to arrive.
    void run(double seconds = 0.25) {
        constexpr double kStep = 0.05;
        for (long count = 0; count < std::lround(seconds / kStep); ++count) frame(kStep);
    }

    WebResponse get(const std::string& path, const std::string& attribute = "") {
        constexpr int kMostFrames = 20;
        Peer& peer = addPeer();
        query.takeRequest({.connection = peer.id, .path = path, .query = attribute});
        for (int count = 0; count < kMostFrames && !peer.response; ++count) frame();
        return peer.response.value();
    }
    Json node(const std::string& path, const std::string& attribute = "") {
        return Json::parse(*get(path, attribute).body);
    }
    /// The nodes that have a type, by path.
    static std::map<std::string, Json> leavesOf(const Json& tree) {
        std::map<std::string, Json> leaves;
        if (tree.contains("TYPE")) leaves[tree.at("FULL_PATH")] = tree;
        if (!tree.contains("CONTENTS")) return leaves;
        for (const Json& child : tree.at("CONTENTS")) leaves.merge(leavesOf(child));
        return leaves;
    }

    PerformanceRig& rig;
    std::function<void(double)> step = [this](double seconds) { rig.step({.seconds = seconds}); };
    EngineLink link;
    WebOutbox web;
    Latest<std::vector<RemoteStatus::Visitor>> visitors, queryVisitors;
    std::vector<std::string> ordered;
    std::size_t viewsMade = 0;
    std::deque<Peer> peers;
    PhoneHub hub;
    QueryService query;

private:
    void read(Peer& peer) {
        if (!peer.answers) return;
        bool hasHeard = false;
        while (const std::optional<WebOutbox::Item> item = web.takeNext(peer.id)) {
            const auto* message = std::get_if<WebMessage>(&*item);
            if (message == nullptr) {
                peer.response = std::get<WebResponse>(*item);
            } else if (message->isBinary) {
                peer.binaries.push_back(*message->bytes);
            } else {
                const Json& text = peer.texts.emplace_back(Json::parse(*message->bytes));
                hasHeard = hasHeard || text.contains("time");
                peer.seen = text.value("time", peer.seen);
                peer.state.update(text.value("state", Json::object()));
            }
        }
        if (hasHeard) send(peer, {{"type", "alive"}});
    }
};

}  // namespace pvj::test
