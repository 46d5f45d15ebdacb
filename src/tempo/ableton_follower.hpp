#pragma once

#include <map>

#include "base/time.hpp"
#include "input/events.hpp"

namespace pvj {

/// Speaks AbletonOSC: subscribes, notices when Live has gone and come back, and follows its song. It only takes and
/// gives messages; the socket is the caller's.
class AbletonFollower {
public:
    AbletonFollower();

    /// What the bindings listen to: each address with the arguments that it matches.
    void watch(const std::vector<OscMessage>& bound);
    /// Returns whether the message only answers a subscription, and so is no news.
    bool take(const OscMessage& message, double time);
    /// Once a frame: what to send to Live.
    std::vector<OscMessage> requests(double now);

    bool connected(double now) const;
    std::optional<BeatReading> read(double now) const;

private:
    struct Subscription {
        OscMessage request;
        std::vector<OscArgument> ids;
        bool sent = false;
        double sentAt = 0;
    };

    void followSong(const std::string& property, double value, double time);
    void followBeat(double beat, double time);
    double beatAt(double time) const { return anchorBeat_ + (time - anchorTime_) * bpm_ / 60; }
    void resubscribe();

    std::multimap<std::string, Subscription> subscriptions_;  ///< By the address of the updates.
    std::map<std::pair<std::string, std::vector<OscArgument>>, OscArgument> known_;
    double heardAt_ = -1e9, askedAt_ = -1e9, beatHeardAt_ = 0;
    double bpm_ = 0, numerator_ = 4, denominator_ = 4;
    bool playing_ = true, locked_ = false;
    double anchorBeat_ = 0, anchorTime_ = 0;
    std::optional<double> lastBeat_;
};

}  // namespace pvj
