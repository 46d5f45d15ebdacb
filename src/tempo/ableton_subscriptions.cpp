#include "tempo/ableton_subscriptions.hpp"

#include <algorithm>
#include <utility>

namespace pvj {
namespace {

constexpr double kRenewSeconds = 3;
constexpr double kAnswerSeconds = 1;
constexpr double kLivePollSeconds = 0.2;
constexpr int kQuickTries = 2;

/// AbletonOSC has no listener for these.
bool hasToBePolled(const std::string& address) {
    return address == "/live/track/get/send" || address == "/live/device/get/parameter/value_string";
}

/// How many leading arguments say which object is meant.
std::size_t idCount(const std::string& address) {
    if (address.starts_with("/live/device/")) return address.find("/parameter/") != std::string::npos ? 3 : 2;
    if (address.starts_with("/live/clip") || address == "/live/track/get/send") return 2;
    return address.starts_with("/live/track/") || address.starts_with("/live/scene/") ? 1 : 0;
}

/// Live takes indices only as integers.
OscArgument asIndex(const OscArgument& id) {
    const double* number = std::get_if<double>(&id);
    return number != nullptr ? OscArgument(static_cast<int>(std::clamp(*number, -1e6, 1e6))) : id;
}

}  // namespace

void AbletonSubscriptions::add(const OscMessage& wanted) {
    constexpr std::string_view kVerb = "/get/";
    const std::string& address = wanted.address;
    const std::size_t verb = address.find(kVerb);
    if (!address.starts_with("/live/") || verb == std::string::npos) return;

    Subscription subscription{.request = {address, {}},
                              .ids = wanted.arguments,
                              .isPolled = hasToBePolled(address),
                              .getsAnswer = address != "/live/song/get/beat"};
    OscMessage& request = subscription.request;
    if (!subscription.isPolled) request.address.replace(verb, kVerb.size(), "/start_listen/");
    subscription.ids.resize(std::min(idCount(address), subscription.ids.size()));
    for (const OscArgument& id : subscription.ids) request.arguments.push_back(asIndex(id));
    if (subscription.ids.empty() && address.starts_with("/live/track/")) request.arguments.emplace_back("*");

    const auto [first, last] = subscriptions_.equal_range(address);
    const bool isNew = std::none_of(first, last, [&](const auto& entry) { return entry.second.request == request; });
    if (isNew && request.arguments.size() == idCount(address)) subscriptions_.emplace(address, subscription);
}

// Opening a Set ends every subscription, and only Live's own machine is told. A request can also be lost on the way. So
// each is repeated every few seconds, which AbletonOSC allows. A request for a track that is not there is an error, and
// each error costs AbletonOSC a tenth of a second. So those that stay unanswered take turns, four a second in all.
std::vector<OscMessage> AbletonSubscriptions::requests(double now) {
    constexpr double kTurnSeconds = 0.25;
    std::vector<OscMessage> messages;
    Subscription* longestDue = nullptr;
    for (auto& [address, subscription] : subscriptions_) {
        if (now < subscription.dueAt) continue;
        if (subscription.unanswered < kQuickTries) {
            messages.push_back(send(subscription, now));
        } else if (longestDue == nullptr || subscription.dueAt < longestDue->dueAt) {
            longestDue = &subscription;
        }
    }
    if (longestDue != nullptr && now >= nextRetryAt_) {
        nextRetryAt_ = now + kTurnSeconds;
        messages.push_back(send(*longestDue, now));
    }
    return messages;
}

OscMessage AbletonSubscriptions::send(Subscription& subscription, double now) {
    subscription.sentAt = now;
    subscription.dueAt = now + (subscription.getsAnswer ? kAnswerSeconds : kRenewSeconds);
    if (subscription.getsAnswer) subscription.unanswered = std::min(subscription.unanswered + 1, kQuickTries);
    return subscription.request;
}

LiveReport AbletonSubscriptions::take(const OscMessage& message) {
    if (message.arguments.empty()) return LiveReport::News;
    const std::vector<OscArgument> ids(message.arguments.begin(), message.arguments.end() - 1);
    bool isAnswer = false;
    const auto [first, last] = subscriptions_.equal_range(message.address);
    for (auto entry = first; entry != last; ++entry) {
        Subscription& subscription = entry->second;
        if (!subscription.getsAnswer || (!subscription.ids.empty() && subscription.ids != ids)) continue;
        isAnswer = true;
        if (std::exchange(subscription.unanswered, 0) > 0)
            subscription.dueAt = subscription.sentAt + (subscription.isPolled ? kLivePollSeconds : kRenewSeconds);
    }
    if (!isAnswer) return LiveReport::News;

    // Live's listeners report only changes, so the same value again is always an answer.
    const OscArgument& value = message.arguments.back();
    const auto [known, isFirst] = known_.try_emplace({message.address, ids}, value);
    if (isFirst) return LiveReport::FirstValue;
    return std::exchange(known->second, value) == value ? LiveReport::Repeat : LiveReport::News;
}

void AbletonSubscriptions::renew() {
    for (auto& [address, subscription] : subscriptions_) {
        if (subscription.unanswered < kQuickTries) subscription.dueAt = 0;
    }
}

void AbletonSubscriptions::startAgain() {
    known_.clear();
    for (auto& [address, subscription] : subscriptions_) subscription.unanswered = 0;
    renew();
}

}  // namespace pvj
