#include "remote/query/query_service.hpp"

#include "remote/web/json_text.hpp"

namespace pvj {
namespace {

/// The server reads a plus as a space, and no address has a space.
std::string addressIn(const WebRequest& request) {
    std::string address = request.path;
    std::ranges::replace(address, ' ', '+');
    return address;
}

/// libossia asks for "HOST_INFO=1".
std::string attributeIn(const WebRequest& request) {
    return request.query.substr(0, request.query.find('='));
}

}  // namespace

QueryService::QueryService(const Parts& parts) : parts_(parts), liveViewer_(parts.engine), cueViewer_(parts.engine) {
    liveViewer_.chooseDeck(Side::Live);
    cueViewer_.chooseDeck(Side::Cue);
}

void QueryService::useSettings(const OscSettings& settings) {
    port_ = settings.port;
    std::erase_if(clients_, [&](const auto& entry) {
        const bool isShutOut = !settings.admits(entry.second.host);
        if (isShutOut) parts_.web.close(entry.first);
        return isShutOut;
    });
    listVisitors();
}

void QueryService::takeRequest(const WebRequest& request) {
    if (attributeIn(request) == "HOST_INFO") return parts_.web.respond(request.connection, hostInfoResponse(port_));
    if (newRequests_.size() + requestsAwaitingViews_.size() == kMostRequestsWaiting)
        return parts_.web.respond(request.connection, WebResponse::refusal(503, "Too many requests are waiting."));
    newRequests_.push_back(request);
}

void QueryService::open(const WebRequest& socket) {
    if (clients_.size() == kMostClients) return parts_.web.close(socket.connection);
    clients_[socket.connection] = {.host = socket.sender};
    parts_.web.trust(socket.connection);
    listVisitors();
}

void QueryService::close(ConnectionId connection) {
    if (clients_.erase(connection) > 0) listVisitors();
}

void QueryService::listVisitors() {
    std::vector<RemoteStatus::Visitor> visitors;
    for (const auto& [connection, client] : clients_) visitors.push_back({.host = client.host, .kind = "OSCQuery"});
    parts_.visitors.set(std::move(visitors));
}

void QueryService::takeCommand(ConnectionId connection, const std::string& text) {
    if (!clients_.contains(connection)) return;
    std::string command, address;
    try {
        const nlohmann::json message = parseShallowJson(text);
        command = message.at("COMMAND").get<std::string>();
        address = message.at("DATA").get<std::string>();
    } catch (const std::exception&) {
        return;
    }
    if (command == "LISTEN" && address.size() <= kLongestAddress) listen(connection, address);
    if (command == "IGNORE") clients_[connection].listened.erase(address);
}

// An address that the show lacks is kept, since another set may have it.
void QueryService::listen(ConnectionId connection, const std::string& address) {
    Client& client = clients_[connection];
    if (client.listened.size() == kMostListened && !client.listened.contains(address)) {
        parts_.web.close(connection);
        return close(connection);
    }
    const std::optional<QueryValues::Reading> reading = values_.hasViews() ? values_.read(address) : std::nullopt;
    client.listened.try_emplace(address, reading ? reading->value : std::nullopt);
}

void QueryService::askForViews(double now) {
    // A view that has failed to come must not stop the service for good.
    constexpr double kLongestWait = 1;
    if (askedAt_ && now - *askedAt_ < kLongestWait) return;
    if (now < nextViewAt_) return;
    askedAt_ = now;
    nextViewAt_ = now + 1 / kViewsASecond;
    std::ranges::move(std::exchange(newRequests_, {}), std::back_inserter(requestsAwaitingViews_));
    liveViewer_.askForView(ViewPictures::NotNeeded);
}

// The cue's view is asked for only once the live one has shown that there is a cue.
bool QueryService::takeViews() {
    if (std::shared_ptr<const ShowView> live = liveViewer_.takeView()) {
        newLive_ = std::move(live);
        if (newLive_->cue) cueViewer_.askForView(ViewPictures::NotNeeded);
    }
    const std::shared_ptr<const ShowView> cue = cueViewer_.takeView();
    if (!newLive_ || (newLive_->cue && !cue)) return false;
    const bool hasCue = newLive_->cue && cue->side == Side::Cue;
    askedAt_.reset();
    values_.use(std::exchange(newLive_, nullptr), hasCue ? cue : nullptr);
    return true;
}

void QueryService::followTree() {
    if (tree_ && tree_->fits(values_)) return;
    QueryTree tree(values_);
    if (tree_ && !clients_.empty()) {
        for (std::string& notice : tree.noticesSince(*tree_, values_)) sendToAll(std::move(notice));
    }
    tree_ = std::move(tree);
}

void QueryService::followRanges() {
    const std::map<std::string, Range> before = std::exchange(knobs_, values_.changingKnobs());
    for (const auto& [address, knob] : knobs_) {
        if (before.contains(address) && before.at(address) != knob) sendToAll(changeNoticeOf(address));
    }
}

void QueryService::sendToAll(std::string notice) {
    const WebMessage message{.bytes = std::move(notice)};
    for (const auto& [connection, client] : clients_) parts_.web.send(connection, message);
}

// Chataigne reads no bundles, so each value is a message of its own.
void QueryService::sendChangedValues() {
    // A client that is behind gets nothing until it has caught up, and then only the newest values.
    constexpr std::size_t kMostBytesBehind = 256U << 10U;
    for (auto& [connection, client] : clients_) {
        if (parts_.web.waitingBytes(connection).value_or(0) > kMostBytesBehind) continue;
        for (auto& [address, known] : client.listened) {
            const std::optional<QueryValues::Reading> reading = values_.read(address);
            if (!reading || !reading->value || reading->value == known) continue;
            known = reading->value;
            const std::vector<char> packet = encodeOsc(address, *reading->value);
            parts_.web.send(connection, {.bytes = std::string(packet.begin(), packet.end()), .isBinary = true});
        }
    }
}

std::optional<double> QueryService::tick(double now) {
    constexpr double kTickSeconds = 0.005;
    if (takeViews()) {
        followTree();
        followRanges();
        sendChangedValues();
        for (const WebRequest& request : std::exchange(requestsAwaitingViews_, {})) {
            const bool isStillThere = parts_.web.waitingBytes(request.connection).has_value();
            if (isStillThere)
                parts_.web.respond(request.connection,
                                   tree_.value().answer(addressIn(request), attributeIn(request), values_));
        }
    }
    if (!clients_.empty() || !newRequests_.empty() || !requestsAwaitingViews_.empty()) {
        askForViews(now);
        return kTickSeconds;
    }
    return askedAt_ ? std::optional(kTickSeconds) : std::nullopt;
}

}  // namespace pvj
