#include "tempo/beat_clock.hpp"

#include <utility>

#include "base/math.hpp"

namespace pvj {
namespace {

constexpr double kCatchUpSeconds = 0.08;
constexpr double kTapTimeout = 2.5;
constexpr std::size_t kTapsKept = 8;

/// The part of `error` to make up in this frame. It is never more than `limit` either way.
double catchUp(double error, double seconds, double limit) {
    const double share = 1 - std::exp(-std::abs(seconds) / kCatchUpSeconds);
    return std::clamp(error * share, -std::abs(limit), std::abs(limit));
}

}  // namespace

std::optional<double> BeatClock::takeTap(double age) {
    std::deque<double>& taps = state_.tapTimes;
    const double time = state_.time - age;
    if (taps.size() > 1) {
        // A tap far from where the others point starts a new count.
        const double interval = (taps.back() - taps.front()) / static_cast<double>(taps.size() - 1);
        if (std::abs(time - taps.back() - interval) > 0.35 * interval) taps.clear();
    }
    if (!taps.empty() && time - taps.back() > kTapTimeout) taps.clear();
    if (taps.size() >= kTapsKept) taps.pop_front();
    taps.push_back(time);

    const double beatAtTap = state_.beat - age * state_.music.bpm / 60;
    state_.error = -std::remainder(beatAtTap, 1);
    if (time <= taps.front()) return std::nullopt;
    return 60 * static_cast<double>(taps.size() - 1) / (time - taps.front());
}

// The clock first runs freely at the tempo. A tap, a downbeat or an outside reading then says how far off it is. Whole
// beats of that error are taken at once, because renumbering beats moves nothing within one. The fraction is made up
// over the next frames by at most half a stride each, and a change of lead by at most a quarter. Together they are
// less than the stride, so the beat never stands still or runs backwards.
std::optional<double> BeatClock::advance(double seconds, double bpm, double lead,
                                         const std::optional<BeatReading>& reading) {
    MusicalTime& music = state_.music;
    const double stride = seconds * bpm / 60;
    state_.time += seconds;
    state_.beat += stride;
    music.bpm = bpm;
    if (reading) music.beatsPerBar = reading->beatsPerBar;

    std::optional<double> tappedTempo;
    for (const double age : std::exchange(state_.waitingTaps, {})) {
        if (const std::optional<double> tempo = takeTap(age)) tappedTempo = tempo;
    }
    if (const std::optional<double> age = std::exchange(state_.waitingDownbeat, std::nullopt)) {
        state_.error = -std::remainder(state_.beat - *age * bpm / 60, music.beatsPerBar);
        state_.barShift = wrap(state_.barShift + std::round(state_.error), music.beatsPerBar);
    }
    if (reading && reading->beat) state_.error = *reading->beat + state_.barShift - state_.beat;
    music.headStart = !state_.started && reading && reading->isKnownAhead ? std::exchange(state_.error, 0) : 0;
    state_.beat += music.headStart;
    state_.beat += std::round(state_.error);
    state_.error -= std::round(state_.error);

    const double correction = catchUp(state_.error, seconds, stride / 2);
    const double wantedLead = lead * bpm / 60;
    const double leadChange = state_.started ? catchUp(wantedLead - state_.lead, seconds, stride / 4) : wantedLead;
    state_.error -= correction;
    state_.beat += correction;
    state_.lead += leadChange;
    state_.started = true;
    music.beat = state_.beat + state_.lead;
    music.stride = stride + correction + leadChange;
    return tappedTempo;
}

void Phase::advance(double rate, TimeUnit unit, double seconds, const MusicalTime& music) {
    if (unit == TimeUnit::Seconds) {
        cycles += rate * seconds;
        return;
    }
    const double perBeat = unit == TimeUnit::Bars ? rate / music.beatsPerBar : rate;
    const double step = perBeat * music.stride;
    cycles += step + perBeat * music.headStart;
    const double offGrid = std::remainder(music.beat * perBeat - cycles, 1);
    cycles += catchUp(offGrid, seconds, step / 3);
}

}  // namespace pvj
