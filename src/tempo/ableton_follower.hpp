#pragma once

#include "base/time.hpp"
#include "tempo/ableton_subscriptions.hpp"

namespace pvj {

/// Speaks AbletonOSC: subscribes, notices when Live has gone and come back, and follows its song. It only takes and
/// gives messages; the socket is the caller's.
class AbletonFollower {
public:
    AbletonFollower();

    /// What the bindings listen to: each address with the arguments that it matches.
    void watch(const std::vector<OscMessage>& bound);
    LiveReport take(const OscMessage& message, double time);
    /// Once a frame: what to send to Live.
    std::vector<OscMessage> requests(double now);

    bool connected(double now) const;
    std::optional<BeatReading> read(double now) const;

private:
    void followSong(const std::string& property, double value, double time);
    void followBeat(double beat, double time);
    double beatAt(double time) const { return anchorBeat_ + (time - anchorTime_) * bpm_ / 60; }

    AbletonSubscriptions subscriptions_;
    double heardAt_ = -1e9, askedAt_ = -1e9, beatHeardAt_ = 0;
    double bpm_ = 0, numerator_ = 4, denominator_ = 4;
    bool playing_ = true, locked_ = false;
    double anchorBeat_ = 0, anchorTime_ = 0;
    std::optional<double> lastBeat_;
};

}  // namespace pvj
