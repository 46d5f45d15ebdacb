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
}

double Tempo::shownTempo(double heard, double shown) {
    constexpr double kSteadyWithin = 0.02;
    constexpr Range kLimits = kGlobalTable[GlobalKey("/tempo/bpm").index].limits;
    if (std::abs(heard - shown) < kSteadyWithin) return shown;
    return kLimits.clamp(std::round(heard * 100) / 100);
}

void Tempo::advance(const FrameInput& input, ParameterStore& store) {
    if (input.beat) store.set("/tempo/bpm", shownTempo(input.beat->bpm, store.number("/tempo/bpm")));
    const double lead = store.number("/tempo/offset") / 1000 + input.lag;
    const std::optional<double> tapped = clock_.advance(input.seconds, store.number("/tempo/bpm"), lead, input.beat);
    if (tapped) store.set("/tempo/bpm", std::round(*tapped * 10) / 10);

    const MusicalTime& music = clock_.music();
    const bool isFirstOfBar = wrap(music.beat, music.beatsPerBar) < 1;
    const double pulseBeats = isFirstOfBar ? 0.5 : 0.2;
    store.set("/tempo/beat", music.beat);
    store.set("/tempo/pulse", wrap(music.beat, 1) < pulseBeats ? 1 : 0);
    store.set("/tempo/locked", input.beat && input.beat->beat ? 1 : 0);
}

}  // namespace pvj
