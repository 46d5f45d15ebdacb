#include "tempo/beat_clock.hpp"

#include "base/math.hpp"

namespace pvj {
namespace {

constexpr double kCatchUpSeconds = 0.08;
constexpr double kTapTimeout = 2.5;
constexpr std::size_t kTapsKept = 8;

/// The part of `error` to make up in this frame: never more than `most`.
double catchUp(double error, double seconds, double most) {
    return std::clamp(error * (1 - std::exp(-std::abs(seconds) / kCatchUpSeconds)), -std::abs(most), std::abs(most));
}

}  // namespace

void BeatClock::takeTap(double age) {
    const double time = time_ - age;
    if (taps_.size() > 1) {
        // A tap far from where the others point starts a new count.
        const double interval = (taps_.back() - taps_.front()) / static_cast<double>(taps_.size() - 1);
        if (std::abs(time - taps_.back() - interval) > 0.35 * interval) taps_.clear();
    }
    if (!taps_.empty() && time - taps_.back() > kTapTimeout) taps_.clear();
    if (taps_.size() == kTapsKept) taps_.pop_front();
    taps_.push_back(time);
    if (taps_.size() > 1 && time > taps_.front())
        tapped_ = 60 * static_cast<double>(taps_.size() - 1) / (time - taps_.front());
    error_ = -std::remainder(beat_ - age * music_.bpm / 60, 1);
}

const MusicalTime& BeatClock::advance(double seconds, double bpm, double lead,
                                      const std::optional<BeatReading>& reading) {
    const double stride = seconds * bpm / 60;
    time_ += seconds;
    beat_ += stride;
    music_.bpm = bpm;
    if (reading) music_.beatsPerBar = reading->beatsPerBar;

    for (const double age : std::exchange(pendingTaps_, {})) takeTap(age);
    if (const std::optional<double> age = std::exchange(downbeatAge_, std::nullopt)) {
        error_ = -std::remainder(beat_ - *age * bpm / 60, music_.beatsPerBar);
        barShift_ = wrap(barShift_ + std::round(error_), music_.beatsPerBar);
    }
    if (reading && reading->beat) error_ = *reading->beat + barShift_ - beat_;
    beat_ += std::round(error_);
    error_ -= std::round(error_);

    const double correction = catchUp(error_, seconds, stride / 2);
    const double leadChange = started_ ? catchUp(lead * bpm / 60 - lead_, seconds, stride / 4) : lead * bpm / 60;
    error_ -= correction;
    beat_ += correction;
    lead_ += leadChange;
    started_ = true;
    music_.beat = beat_ + lead_;
    music_.stride = stride + correction + leadChange;
    return music_;
}

void Phase::advance(double rate, TimeUnit unit, double seconds, const MusicalTime& music) {
    if (unit == TimeUnit::Seconds) {
        cycles_ += rate * seconds;
        return;
    }
    const double perBeat = unit == TimeUnit::Bars ? rate / music.beatsPerBar : rate;
    const double step = perBeat * music.stride;
    cycles_ += step;
    cycles_ += catchUp(std::remainder(music.beat * perBeat - cycles_, 1), seconds, step / 3);
}

}  // namespace pvj
