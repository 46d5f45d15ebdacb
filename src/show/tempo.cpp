#include "show/tempo.hpp"
#include <complex>
#include <utility>

namespace pvj {
namespace {

constexpr double kHeardBarBeats = BeatReading{}.beatsPerBar;

/// A hand may be this far off the beat that it means.
constexpr double kSloppyBeats = 0.17;

/// A dotted or a triplet pulse that can pass for the beat.
struct OddPulse {
    double factor = 1;     ///< The real tempo over the heard one.
    int placesInBeat = 1;  ///< The pulse starts at one of so many even places in a real beat.
};
constexpr std::array<OddPulse, 4> kOddPulses{{{2.0 / 3, 3}, {0.75, 4}, {4.0 / 3, 3}, {1.5, 2}}};

}  // namespace

void Tempo::act(ParamId id, double age, ParameterStore& store) {
    constexpr double kNudgeSeconds = 0.01;
    switch (id) {
        case GlobalKey("/tempo/tap").index: clock_.tap(age); break;
        case GlobalKey("/tempo/downbeat").index: clock_.markDownbeat(age); break;
        case GlobalKey("/tempo/nudge_forward").index: clock_.nudge(kNudgeSeconds); break;
        case GlobalKey("/tempo/nudge_back").index: clock_.nudge(-kNudgeSeconds); break;
        case GlobalKey("/tempo/half").index: store.set("/tempo/bpm", store.number("/tempo/bpm") / 2); break;
        case GlobalKey("/tempo/double").index: store.set("/tempo/bpm", store.number("/tempo/bpm") * 2); break;
        default: break;
    }
    const bool setsTempo = id == GlobalKey("/tempo/half").index || id == GlobalKey("/tempo/double").index;
    if (!setsTempo) return;
    hearing_.wantedBpm = store.number("/tempo/bpm");
    hearing_.factor.reset();
}

double Tempo::shownTempo(double heard, double shown) {
    constexpr double kSteadyWithin = 0.02;
    constexpr Range kLimits = kGlobalTable[GlobalKey("/tempo/bpm").index].limits;
    if (std::abs(heard - shown) < kSteadyWithin) return shown;
    return kLimits.clamp(std::round(heard * 100) / 100);
}

double Tempo::factorFor(double heardBpm) const {
    // Wider than a pitch fader and a sloppy tap. A later track that is further off plays at the tempo that is heard.
    constexpr double kNear = 0.12;
    if (hearing_.factor) return *hearing_.factor;
    for (const double factor : {0.5, 2.0}) {
        if (std::abs(hearing_.wantedBpm.value_or(0) / (heardBpm * factor) - 1) < kNear) return factor;
    }
    return 1;
}

double Tempo::beatsPastTaps(const BeatReading& heard) const {
    const BeatReading reading = settled(heard);
    const BeatClock::State& clock = clock_.state();
    std::complex<double> sum;
    for (const double time : clock.tapTimes)
        sum += std::polar(1.0, kTurn * (reading.beat.value_or(0) - (clock.time - time) * reading.bpm / 60));
    return std::arg(sum) / kTurn;
}

/// The taps choose the ratio to the heard tempo, and where in the heard beat the real one lies. The music still gives
/// the exact tempo and the timing.
void Tempo::settleByTaps(const BeatReading& heard, double tappedBpm) {
    constexpr double kNearRatio = 0.05;
    hearing_.wantedBpm = tappedBpm;
    hearing_.factor.reset();
    // Takes from before tracks were counted knew only octaves and half beats, and went by the last tap.
    if (hearing_.track == 0) {
        const double age = clock_.state().time - clock_.state().tapTimes.back();
        const double beatAtTap = (heard.beat.value_or(0) - age * heard.bpm / 60) * factorFor(heard.bpm);
        hearing_.shift = std::abs(std::remainder(beatAtTap, 1)) > 0.25 ? 0.5 : 0;
        return;
    }
    int placesInBeat = 4;
    for (const OddPulse& pulse : kOddPulses) {
        if (std::abs(tappedBpm / (heard.bpm * pulse.factor) - 1) > kNearRatio) continue;
        hearing_.factor = pulse.factor;
        placesInBeat = pulse.placesInBeat;
    }
    const double past = beatsPastTaps(heard);
    if (std::abs(past) > kSloppyBeats)
        hearing_.shift = std::round((hearing_.shift - past) * placesInBeat) / placesInBeat;
    hearing_.settledBeats = std::max(hearing_.settledBeats, 1.0);
}

/// One press is too rough for more than choosing between the beat and the off-beat.
void Tempo::settleByDownbeat(const BeatReading& heard, double age) {
    const BeatReading reading = settled(heard);
    const double past = reading.beat.value_or(0) + clock_.state().barShift - age * reading.bpm / 60;
    const bool isOffBeat = std::abs(std::remainder(past, 1)) > 0.5 - kSloppyBeats;
    hearing_.shift = wrap(hearing_.shift - (isOffBeat ? std::floor(past) + 0.5 : std::round(past)), kHeardBarBeats);
    hearing_.settledBeats = kHeardBarBeats;
}

/// Only as far as the performer has settled the count, so that phrases, and after taps also bars, still follow the
/// music.
void Tempo::undoCorrections(const HeardMusic& music, double factor) {
    const double beats = (music.corrections - std::exchange(hearing_.corrections, music.corrections)) * factor;
    if (hearing_.settledBeats > 0) hearing_.shift = std::remainder(hearing_.shift - beats, hearing_.settledBeats);
}

// What the performer has said outlasts a new track only if that goes on in step, as the first beat found after some
// taps does, or the same music heard at half its tempo.
void Tempo::meetNewTrack(const FrameInput& input, const BeatReading& heard) {
    constexpr double kSameTempoShare = 0.03;
    constexpr double kSameBeats = 0.15;
    const double settledBeats = hearing_.settledBeats;
    hearing_ = {.wantedBpm = hearing_.wantedBpm,
                .source = hearing_.source,
                .track = input.audio.music.track,
                .corrections = input.audio.music.corrections};
    const BeatClock::State& clock = clock_.state();
    const BeatReading reading = settled(heard);
    const double ahead =
        clock_.sourceBeat() + clock.error + input.seconds * clock.music.bpm / 60 - reading.beat.value_or(0);
    const bool isInStep = std::abs(reading.bpm / clock.music.bpm - 1) < kSameTempoShare &&
                          std::abs(std::remainder(ahead, 0.5)) < kSameBeats;
    if (settledBeats <= 0 || !isInStep) return clock_.forgetBarShift();
    hearing_.shift = std::remainder(std::round(2 * ahead) / 2, settledBeats);
    hearing_.settledBeats = settledBeats;
}

BeatReading Tempo::settled(BeatReading heard) const {
    const double factor = factorFor(heard.bpm);
    heard.bpm *= factor;
    if (heard.beat) heard.beat = *heard.beat * factor + hearing_.shift;
    return heard;
}

bool Tempo::hasNewSource(const ParameterStore& store) const {
    return hearing_.source && *hearing_.source != static_cast<TempoSource>(store.number("/tempo/source"));
}

double Tempo::sourceBeat(const ParameterStore& store) const {
    return hasNewSource(store) ? clock_.state().beat : clock_.sourceBeat();
}

void Tempo::advance(const FrameInput& input, ParameterStore& store) {
    // "This is the one" corrects one source's count. Another source brings a bar of its own.
    if (hasNewSource(store)) {
        clock_.forgetBarShift();
        hearing_ = {.wantedBpm = hearing_.wantedBpm};
    }
    hearing_.source = static_cast<TempoSource>(store.number("/tempo/source"));

    const bool isHeard = input.beat && hearing_.source == TempoSource::Audio;
    std::optional<BeatReading> reading = input.beat;
    if (isHeard) {
        if (input.audio.music.track != hearing_.track) meetNewTrack(input, *reading);
        undoCorrections(input.audio.music, factorFor(reading->bpm));
        const std::optional<double> downbeat = hearing_.track != 0 ? clock_.takeDownbeat() : std::nullopt;
        if (downbeat) settleByDownbeat(*reading, *downbeat);
        reading = settled(*reading);
    } else {
        // Whatever beat comes next is a new track, even if a new listener gives it the old number.
        hearing_.shift = 0;
        hearing_.track = 0;
        if (clock_.state().waitingDownbeat) hearing_.settledBeats = kHeardBarBeats;
    }
    if (reading) store.set("/tempo/bpm", shownTempo(reading->bpm, store.number("/tempo/bpm")));

    const double lead = store.number("/tempo/offset") / 1000 + input.lag;
    const std::optional<double> tapped = clock_.advance(input.seconds, store.number("/tempo/bpm"), lead, reading);
    if (tapped && isHeard) {
        settleByTaps(*input.beat, *tapped);
    } else if (tapped) {
        store.set("/tempo/bpm", std::round(*tapped * 10) / 10);
        hearing_.wantedBpm = tapped;
        hearing_.settledBeats = std::max(hearing_.settledBeats, 1.0);
    }

    const MusicalTime& music = clock_.music();
    const bool isFirstOfBar = wrap(music.beat, music.beatsPerBar) < 1;
    const double pulseBeats = isFirstOfBar ? 0.5 : 0.2;
    store.set("/tempo/beat", music.beat);
    store.set("/tempo/pulse", wrap(music.beat, 1) < pulseBeats ? 1 : 0);
    store.set("/tempo/locked", input.beat && input.beat->beat ? 1 : 0);
}

}  // namespace pvj
