#include "tempo/ableton_follower.hpp"

#include "base/text.hpp"

namespace pvj {
namespace {

constexpr std::string_view kSong = "/live/song/get/";
constexpr double kHeartbeatSeconds = 0.5;
constexpr double kLostSeconds = 2;

}  // namespace

AbletonFollower::AbletonFollower() {
    for (const char* property : {"tempo", "beat", "is_playing", "signature_numerator", "signature_denominator"})
        subscriptions_.add({std::string(kSong) + property, {}});
}

void AbletonFollower::watch(const std::vector<OscMessage>& bound) {
    for (const OscMessage& message : bound) subscriptions_.add(message);
}

bool AbletonFollower::connected(double now) const {
    return now - heardAt_ < kLostSeconds;
}

std::vector<OscMessage> AbletonFollower::requests(double now) {
    std::vector<OscMessage> messages;
    if (connected(now)) messages = subscriptions_.requests(now);
    if (now - askedAt_ >= kHeartbeatSeconds) {
        askedAt_ = now;
        // These come first, since AbletonOSC leaves all that follows an error for later.
        for (const char* property : {"is_playing", "tempo"})
            messages.insert(messages.begin(), {std::string(kSong) + property, {}});
    }
    return messages;
}

LiveReport AbletonFollower::take(const OscMessage& message, double time) {
    if (!message.address.starts_with("/live/")) return LiveReport::News;
    // The announcement shows that Live can send, but not that it can be reached.
    const bool isAnnouncement = message.address == "/live/startup";
    if (!connected(time) || isAnnouncement) {
        lastBeat_.reset();
        subscriptions_.startAgain();
    }
    if (!isAnnouncement) heardAt_ = time;

    const double* value = message.arguments.empty() ? nullptr : std::get_if<double>(&message.arguments.back());
    if (message.address.starts_with(kSong) && value != nullptr && std::isfinite(*value))
        followSong(message.address.substr(kSong.size()), *value, time);
    return subscriptions_.take(message);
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
        // Live also reports a beat for a rewind while it is stopped. Only one that came with the start is true.
        constexpr double kTogetherSeconds = 0.15;
        if (!playing_ || time - beatHeardAt_ > kTogetherSeconds) lastBeat_.reset();
        if (playing_) subscriptions_.renew();
    }
}

void AbletonFollower::followBeat(double beat, double time) {
    constexpr double kOnTheBeat = 0.3;
    if (!playing_) lastBeat_.reset();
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
