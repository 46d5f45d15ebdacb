#include "remote/phones/phone_hub.hpp"

#include <fmt/core.h>

#include "remote/guards.hpp"

namespace pvj {
namespace {

/// No text of the client's own reaches the panel.
std::string kindOfPhone(const std::string& userAgent) {
    for (const char* kind : {"iPhone", "iPad", "Android"}) {
        if (userAgent.find(kind) != std::string::npos) return kind;
    }
    return "browser";
}

template <typename Content>
std::vector<ConnectionId> connectionsWhere(const std::map<ConnectionId, Content>& all, const auto& holds) {
    std::vector<ConnectionId> found;
    for (const auto& [connection, content] : all) {
        if (holds(content)) found.push_back(connection);
    }
    return found;
}

}  // namespace

PhoneHub::PhoneHub(const Parts& parts)
    : parts_(parts), viewers_{EngineClient(parts.engine), EngineClient(parts.engine)}, stock_(parts.pictures) {
    for (const Side deck : {Side::Live, Side::Cue}) viewers_[static_cast<std::size_t>(deck)].chooseDeck(deck);
}

void PhoneHub::useKey(const std::string& key) {
    if (std::exchange(key_, key) == key) return;
    while (!phones_.empty()) turnAway(phones_.begin()->first, "key");
}

void PhoneHub::open(const WebRequest& socket, double now) {
    strangers_[socket.connection] = {.socket = socket, .openedAt = now};
}

void PhoneHub::close(ConnectionId connection) {
    strangers_.erase(connection);
    if (phones_.erase(connection) > 0) listVisitors();
}

void PhoneHub::turnAway(ConnectionId connection, const std::string& reason) {
    if (!reason.empty()) parts_.web.send(connection, {.bytes = fmt::format(R"({{"refused":"{}"}})", reason)});
    parts_.web.close(connection);
    close(connection);
}

void PhoneHub::greet(const WebRequest& socket, const PhoneMessage& message, double now) {
    const ConnectionId connection = socket.connection;
    const auto* hello = std::get_if<phone::Hello>(&message.body);
    if (hello == nullptr || !isSameKey(hello->key, key_)) return turnAway(connection, "key");
    // Pages that have come back leave silent connections behind, and those make room.
    if (phones_.size() == kMostPhones) {
        const auto silent = connectionsWhere(phones_, [now](const Phone& phone) { return phone.isSilent(now); });
        if (silent.empty()) return turnAway(connection, "full");
        turnAway(silent.front(), "");
    }
    parts_.web.trust(connection);
    const Phone::Parts parts{.web = parts_.web, .engine = parts_.engine, .held = held_, .load = load_};
    phones_.try_emplace(connection, parts, socket, now);
    strangers_.erase(connection);
    listVisitors();
}

void PhoneHub::take(ConnectionId connection, const WebMessage& message, double now) {
    const auto stranger = strangers_.find(connection);
    const auto phone = phones_.find(connection);
    try {
        if (stranger != strangers_.end()) return greet(stranger->second.socket, readPhoneMessage(*message.bytes), now);
        if (phone != phones_.end()) phone->second.take(readPhoneMessage(*message.bytes), now);
    } catch (const Failure& failure) {
        // A stranger gets no word into the log, where it would push out the show's own warnings.
        if (phone != phones_.end())
            parts_.log.warnOnce(
                fmt::format("remote: cut off {}: {}", hostText(phone->second.socket().sender), failure.what()));
        turnAway(connection, "");
    }
}

void PhoneHub::listVisitors() {
    std::vector<RemoteStatus::Visitor> visitors;
    for (const auto& [connection, phone] : phones_)
        visitors.push_back({.host = phone.socket().sender, .kind = kindOfPhone(phone.socket().userAgent)});
    parts_.visitors.set(std::move(visitors));
}

void PhoneHub::askForViews(double now) {
    if (now < nextViewAt_) return;
    nextViewAt_ = std::max(nextViewAt_, now - 1 / kViewsASecond / 2) + 1 / kViewsASecond;
    std::set<Side> decks;
    std::set<std::string> outputs;
    for (const auto& [connection, phone] : phones_) {
        if (phone.isSilent(now)) continue;
        decks.insert(phone.watch().deck);
        outputs.merge(phone.watchedOutputs());
    }
    for (const std::string& output : outputs) viewers_.front().post(request::PreviewOutput{output});
    viewers_.front().takeReplies();
    for (const Side deck : decks) viewers_[static_cast<std::size_t>(deck)].askForView(ViewPictures::Recent);
}

void PhoneHub::passOnView(Side deck, double now) {
    const std::shared_ptr<const ShowView> view = viewers_[static_cast<std::size_t>(deck)].takeView();
    if (!view) return;
    // Most phones watch the same, and share one state.
    std::vector<std::pair<phone::Watch, std::shared_ptr<const PhoneState>>> states;
    for (auto& entry : phones_) {
        Phone& phone = entry.second;
        if (phone.watch().deck != deck) continue;
        auto state = std::ranges::find_if(states, [&phone](const auto& made) { return made.first == phone.watch(); });
        if (state == states.end())
            state = states.emplace(state, phone.watch(),
                                   std::make_shared<const PhoneState>(phoneStateOf(*view, phone.watch())));
        phone.show(view, state->second, now);
    }
}

std::optional<double> PhoneHub::tick(double now) {
    constexpr double kTickSeconds = 0.008, kSecondsWhileRequestsWait = 0.002, kSecondsForStrangers = 0.25;
    const auto isLate = [now](const Stranger& stranger) { return now - stranger.openedAt > kSecondsForKey; };
    for (const ConnectionId connection : connectionsWhere(strangers_, isLate)) turnAway(connection, "");
    for (const ConnectionId connection :
         connectionsWhere(phones_, [now](const Phone& phone) { return phone.isLost(now); }))
        turnAway(connection, "");

    // Touches go first, since they are to be in the next frame.
    for (auto& [connection, phone] : phones_) phone.tick(now);
    askForViews(now);
    for (const Side deck : {Side::Live, Side::Cue}) passOnView(deck, now);
    for (auto& [connection, phone] : phones_) phone.sendPictures(stock_, now);
    stock_.dropUnwanted();

    if (phones_.empty()) return strangers_.empty() ? std::nullopt : std::optional(kSecondsForStrangers);
    const auto hasRequests = [](const auto& entry) { return entry.second.hasRequestsWaiting(); };
    return std::ranges::any_of(phones_, hasRequests) ? kSecondsWhileRequestsWait : kTickSeconds;
}

}  // namespace pvj
