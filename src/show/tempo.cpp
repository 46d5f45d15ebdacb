#include "show/tempo.hpp"

namespace pvj {
namespace {

constexpr double kHeardBarBeats = BeatReading{}.beatsPerBar;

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

/// The taps choose the ratio to the heard tempo, and where in the heard beat the real one lies. The music still gives
/// the exact tempo and the timing.
void Tempo::settleByTaps(const BeatReading& heard, double tappedBpm, double tapAge) {
    constexpr double kNearRatio = 0.05;
    hearing_.wantedBpm = tappedBpm;
    hearing_.factor.reset();
    int placesInBeat = 2;
    // A dotted or a triplet pulse can pass for the beat. Takes from before tracks were counted knew only octaves.
    for (const double factor : {2.0 / 3, 0.75, 4.0 / 3, 1.5}) {
        if (hearing_.track == 0 || std::abs(tappedBpm / (heard.bpm * factor) - 1) > kNearRatio) continue;
        hearing_.factor = factor;
        placesInBeat = factor == 2.0 / 3 || factor == 4.0 / 3 ? 3 : factor == 0.75 ? 4 : 2;
    }
    const double beatAtTap = (heard.beat.value_or(0) - tapAge * heard.bpm / 60) * factorFor(heard.bpm);
    const double wanted = wrap(std::round(-beatAtTap * placesInBeat) / placesInBeat, 1);
    // The whole beats stay, since they hold the bar.
    hearing_.shift = std::floor(hearing_.shift) + wanted;
}

/// Only within the bar, so that phrases still follow the music.
void Tempo::undoCorrections(const HeardMusic& music, double factor) {
    if (!hearing_.settledAt) return;
    hearing_.shift = wrap(hearing_.shift - (music.corrections - *hearing_.settledAt) * factor, kHeardBarBeats);
    hearing_.settledAt = music.corrections;
}

// What the performer has said outlasts a new track only if that goes on in step, as the first beat found after some
// taps does, or the same music heard at half its tempo.
void Tempo::meetNewTrack(const FrameInput& input, const BeatReading& heard) {
    constexpr double kSameTempoShare = 0.03;
    constexpr double kSameBeats = 0.15;
    const bool hasSpoken = hearing_.settledAt.has_value();
    hearing_ = {.wantedBpm = hearing_.wantedBpm, .source = hearing_.source, .track = input.audio.music.track};
    const BeatClock::State& clock = clock_.state();
    const BeatReading reading = settled(heard);
    const double ahead =
        clock_.sourceBeat() + clock.error + input.seconds * clock.music.bpm / 60 - reading.beat.value_or(0);
    const bool isInStep = std::abs(reading.bpm / clock.music.bpm - 1) < kSameTempoShare &&
                          std::abs(std::remainder(ahead, 0.5)) < kSameBeats;
    if (!hasSpoken || !isInStep) return clock_.forgetBarShift();
    hearing_.shift = wrap(std::round(2 * ahead) / 2, kHeardBarBeats);
    hearing_.settledAt = input.audio.music.corrections;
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
        reading = settled(*reading);
    } else {
        hearing_.shift = 0;
    }
    const bool hasSpoken = !clock_.state().waitingTaps.empty() || clock_.state().waitingDownbeat;
    if (hasSpoken && hearing_.source == TempoSource::Audio) hearing_.settledAt = input.audio.music.corrections;
    if (reading) store.set("/tempo/bpm", shownTempo(reading->bpm, store.number("/tempo/bpm")));

    const std::vector<double>& taps = clock_.state().waitingTaps;
    const double tapAge = taps.empty() ? 0 : taps.back();
    const double lead = store.number("/tempo/offset") / 1000 + input.lag;
    const std::optional<double> tapped = clock_.advance(input.seconds, store.number("/tempo/bpm"), lead, reading);
    if (tapped && isHeard) {
        settleByTaps(*input.beat, *tapped, tapAge);
    } else if (tapped) {
        store.set("/tempo/bpm", std::round(*tapped * 10) / 10);
        hearing_.wantedBpm = tapped;
    }

    const MusicalTime& music = clock_.music();
    const bool isFirstOfBar = wrap(music.beat, music.beatsPerBar) < 1;
    const double pulseBeats = isFirstOfBar ? 0.5 : 0.2;
    store.set("/tempo/beat", music.beat);
    store.set("/tempo/pulse", wrap(music.beat, 1) < pulseBeats ? 1 : 0);
    store.set("/tempo/locked", input.beat && input.beat->beat ? 1 : 0);
}

}  // namespace pvj
