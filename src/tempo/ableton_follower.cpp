#include "tempo/ableton_follower.hpp"

#include "base/text.hpp"

namespace pvj {
namespace {

constexpr std::string_view kSong = "/live/song/get/";
constexpr double kHeartbeatSeconds = 0.5;
constexpr double kLostSeconds = 2;
constexpr double kReplySeconds = 3;

/// How many leading arguments say which object is meant.
std::size_t idCount(const std::string& address) {
    if (address.starts_with("/live/device/")) return address.find("/parameter/") != std::string::npos ? 3 : 2;
    if (address.starts_with("/live/clip")) return 2;
    return address.starts_with("/live/track/") || address.starts_with("/live/scene/") ? 1 : 0;
}

}  // namespace

AbletonFollower::AbletonFollower() {
    watch({});
}

void AbletonFollower::watch(const std::vector<OscMessage>& bound) {
    std::vector<OscMessage> wanted = bound;
    for (const char* property : {"tempo", "beat", "is_playing", "signature_numerator", "signature_denominator"}) {
        wanted.insert(wanted.begin(), {std::string(kSong) + property, {}});
    }
    for (const OscMessage& message : wanted) {
        const std::size_t verb = message.address.find("/get/");
        if (!message.address.starts_with("/live/") || verb == std::string::npos) continue;
        Subscription subscription{{std::string(message.address).replace(verb, 5, "/start_listen/"), {}},
                                  message.arguments};
        subscription.ids.resize(std::min(idCount(message.address), subscription.ids.size()));
        // Listeners take indices only as integers.
        for (const OscArgument& id : subscription.ids) {
            subscription.request.arguments.push_back(
                std::holds_alternative<double>(id)
                    ? OscArgument(static_cast<int>(std::clamp(std::get<double>(id), -1e6, 1e6)))
                    : id);
        }
        if (subscription.ids.empty() && message.address.starts_with("/live/track/"))
            subscription.request.arguments.emplace_back("*");
        const auto [first, last] = subscriptions_.equal_range(message.address);
        const bool isNew = std::none_of(
            first, last, [&subscription](const auto& entry) { return entry.second.request == subscription.request; });
        if (isNew && subscription.request.arguments.size() == idCount(message.address))
            subscriptions_.emplace(message.address, subscription);
    }
}

bool AbletonFollower::connected(double now) const {
    return now - heardAt_ < kLostSeconds;
}

void AbletonFollower::resubscribe() {
    for (auto& entry : subscriptions_) entry.second.sent = false;
}

std::vector<OscMessage> AbletonFollower::requests(double now) {
    std::vector<OscMessage> messages;
    if (now - askedAt_ >= kHeartbeatSeconds) {
        askedAt_ = now;
        messages.push_back({std::string(kSong) + "tempo", {}});
    }
    // Answers without beats: the script was reloaded between two heartbeats, or another client stopped the listeners.
    if (playing_ && bpm_ > 0 && now - beatHeardAt_ > kLostSeconds + 120 / bpm_) {
        beatHeardAt_ = now;
        resubscribe();
    }
    for (auto& [address, subscription] : subscriptions_) {
        if (subscription.sent || !connected(now)) continue;
        subscription.sent = true;
        subscription.sentAt = beatHeardAt_ = now;
        messages.push_back(subscription.request);
    }
    return messages;
}

bool AbletonFollower::take(const OscMessage& message, double time) {
    if (!connected(time) || message.address == "/live/startup") {
        known_.clear();
        lastBeat_.reset();
        resubscribe();
    }
    heardAt_ = time;
    if (message.arguments.empty()) return false;
    const double* value = std::get_if<double>(&message.arguments.back());
    if (message.address.starts_with(kSong) && value != nullptr && std::isfinite(*value))
        followSong(message.address.substr(kSong.size()), *value, time);

    const std::vector<OscArgument> ids(message.arguments.begin(), message.arguments.end() - 1);
    const auto [first, last] = subscriptions_.equal_range(message.address);
    const auto found = std::find_if(
        first, last, [&ids](const auto& entry) { return entry.second.ids.empty() || entry.second.ids == ids; });
    if (found == last || message.address.ends_with("/beat")) return false;
    const auto [entry, isFirst] = known_.try_emplace({message.address, ids}, message.arguments.back());
    const bool isSame = std::exchange(entry->second, message.arguments.back()) == message.arguments.back();
    return isFirst || (isSame && time - found->second.sentAt < kReplySeconds);
}

void AbletonFollower::followSong(const std::string& property, double value, double time) {
    if (property == "beat") followBeat(value, time);
    if (property == "signature_numerator" && value >= 1) numerator_ = std::min(value, 99.0);
    if (property == "signature_denominator" && value >= 1) denominator_ = std::min(value, 16.0);
    if (property == "tempo" && value > 0) {
        anchorBeat_ = beatAt(time);
        anchorTime_ = time;
        bpm_ = value;
    }
    if (property == "is_playing" && playing_ != (value != 0)) {
        playing_ = value != 0;
        beatHeardAt_ = time;
        if (!playing_) lastBeat_.reset();
    }
}

void AbletonFollower::followBeat(double beat, double time) {
    constexpr double kOnTheBeat = 0.3;
    const double predicted = beatAt(time);
    const double error = beat - predicted;
    const bool isNext = lastBeat_ == beat - 1;
    if (!lastBeat_ || (isNext && (!locked_ || std::abs(error) > kOnTheBeat))) {
        anchorBeat_ = beat;
    } else if (isNext) {
        // A message can be late but never early, so an early one is believed more.
        anchorBeat_ = predicted + error * (error > 0 ? 0.6 : 0.15);
    } else {
        // A loop or a rewind is reported as it happens, which may be off the beat: only the count is taken from it.
        anchorBeat_ = predicted + beat - std::floor(predicted + kOnTheBeat / 2);
    }
    locked_ = isNext;
    anchorTime_ = beatHeardAt_ = time;
    lastBeat_ = beat;
}

std::optional<BeatReading> AbletonFollower::read(double now) const {
    if (!connected(now) || bpm_ <= 0) return std::nullopt;
    // Live counts in quarter notes, whatever the time signature.
    return BeatReading{bpm_, playing_ && lastBeat_ ? std::optional(beatAt(now)) : std::nullopt,
                       numerator_ * 4 / denominator_};
}

}  // namespace pvj
