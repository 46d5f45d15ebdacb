#include "show/tempo.hpp"

namespace pvj {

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
    if (setsTempo) hearing_.wantedBpm = store.number("/tempo/bpm");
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
    for (const double factor : {0.5, 2.0}) {
        if (std::abs(hearing_.wantedBpm.value_or(0) / (heardBpm * factor) - 1) < kNear) return factor;
    }
    return 1;
}

/// The taps choose the octave, and which of two half beats is the beat. The music still gives the tempo and the timing.
void Tempo::settleByTaps(const BeatReading& heard, double tappedBpm, double tapAge) {
    hearing_.wantedBpm = tappedBpm;
    const double beatAtTap = (heard.beat.value_or(0) - tapAge * heard.bpm / 60) * factorFor(heard.bpm);
    hearing_.shift = std::abs(std::remainder(beatAtTap, 1)) > 0.25 ? 0.5 : 0;
}

bool Tempo::hasNewSource(const ParameterStore& store) const {
    return hearing_.source && *hearing_.source != static_cast<TempoSource>(store.number("/tempo/source"));
}

double Tempo::sourceBeat(const ParameterStore& store) const {
    return hasNewSource(store) ? clock_.state().beat : clock_.sourceBeat();
}

void Tempo::advance(const FrameInput& input, ParameterStore& store) {
    // "This is the one" corrects one source's count. Another source brings a bar of its own.
    if (hasNewSource(store)) clock_.forgetBarShift();
    hearing_.source = static_cast<TempoSource>(store.number("/tempo/source"));

    const bool isHeard = input.beat && hearing_.source == TempoSource::Audio;
    std::optional<BeatReading> reading = input.beat;
    if (isHeard) {
        const double factor = factorFor(reading->bpm);
        reading->bpm *= factor;
        if (reading->beat) reading->beat = *reading->beat * factor + hearing_.shift;
    } else {
        hearing_.shift = 0;
    }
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
