#include "tempo/midi_clock.hpp"

#include <algorithm>
#include <cmath>

namespace pvj {
namespace {

constexpr double kTicksPerBeat = 24;
constexpr std::size_t kLongestFit = 384, kShortestFit = 12;
constexpr double kSilentSeconds = 0.4;

}  // namespace

void MidiClock::take(const MidiEvent& event) {
    const std::uint8_t status = event.bytes[0];
    const bool isTiming = status == 0xf8 || status == 0xf2 || (status >= 0xfa && status <= 0xfc);
    if (!isTiming || (event.port != port_ && event.time - heardAt_ < kSilentSeconds)) return;
    port_ = event.port;
    heardAt_ = event.time;
    if (status == 0xf8) tick(event.time);
    if (status == 0xfa) cue_ = 0;
    if (status == 0xf2) cue_ = 6.0 * (event.bytes[2] * 128 + event.bytes[1]);
    if (status == 0xfc && running_ && position_ && !cue_) cue_ = *position_ + 1;
    if (status >= 0xfa) running_ = status != 0xfc;
}

void MidiClock::tick(double time) {
    // Many senders restart their ticks at Start, so the old line says nothing about the new phase.
    const bool restarts =
        running_ && cue_ && period_ > 0 && std::abs(time - lastFitted_ - period_) > 4 * jitter_ + 0.001;
    if (!ticks_.empty() && (time - ticks_.back() > kSilentSeconds || restarts)) {
        ticks_.clear();
        position_.reset();
    }
    if (running_ && cue_) {
        position_ = std::exchange(cue_, std::nullopt);
    } else if (running_ && position_) {
        ++*position_;
    }
    if (ticks_.size() >= kShortestFit) {
        // For normal jitter, two ticks' distance is off by 1.13 deviations on average.
        jitter_ += (std::min(std::abs(time - ticks_.back() - period_) / 1.13, 4 * jitter_ + 1e-4) - jitter_) / 200;
    }
    if (ticks_.size() == kLongestFit) ticks_.pop_front();
    ticks_.push_back(time);
    fit();
    if (ticks_.size() < 2 * kShortestFit) return;

    std::array<double, kShortestFit> recent{};
    for (std::size_t index = 0; index < kShortestFit; ++index) recent[index] = lateness(ticks_.size() - 1 - index);
    std::ranges::sort(recent);
    const double median = (recent[kShortestFit / 2 - 1] + recent[kShortestFit / 2]) / 2;
    // A short line bends towards a change and hides it, so there less has to be enough.
    const double trust = std::min(static_cast<double>(ticks_.size()) / 96, 1.0);
    if (std::abs(median) < (2.2 * jitter_ + 3e-4) * trust) return;
    ticks_.erase(ticks_.begin(), ticks_.end() - kShortestFit);
    fit();
}

double MidiClock::lateness(std::size_t index) const {
    return ticks_[index] - lastFitted_ + static_cast<double>(ticks_.size() - 1 - index) * period_;
}

void MidiClock::fit() {
    const auto count = static_cast<double>(ticks_.size());
    double sum = 0;
    double moment = 0;
    double offset = (1 - count) / 2;
    for (const double time : ticks_) {
        sum += time - ticks_.front();
        moment += offset++ * (time - ticks_.front());
    }
    if (ticks_.size() >= kShortestFit) period_ = moment / (count * (count * count - 1) / 12);
    lastFitted_ = ticks_.front() + sum / count + period_ * (count - 1) / 2;
}

std::optional<BeatReading> MidiClock::read(double now, double currentBeat) {
    if (ticks_.empty() || period_ <= 0 || now - ticks_.back() > kSilentSeconds) return std::nullopt;
    BeatReading reading{60 / (kTicksPerBeat * period_)};
    if (!running_ || cue_) return reading;
    const double sinceNewest = (now - lastFitted_) / period_;
    if (!position_) position_ = std::round(currentBeat * kTicksPerBeat - sinceNewest);
    reading.beat = (*position_ + sinceNewest) / kTicksPerBeat;
    return reading;
}

}  // namespace pvj
