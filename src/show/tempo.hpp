#pragma once

#include "params/store.hpp"
#include "show/frame_input.hpp"
#include "tempo/beat_clock.hpp"

namespace pvj {

/// The show's beat, and the addresses under /tempo that steer and report it.
class Tempo {
public:
    /// What the performer has said about a beat that is heard in the music, where half and double sound alike.
    struct Hearing {
        std::optional<double> wantedBpm{};
        double shift = 0;  ///< Beats that are added to the heard count.
        /// The source that was last in force, to which the shift of the bar applies. Unset before the first frame.
        std::optional<TempoSource> source{};
        int track = 0;  ///< That of HeardMusic, to which all that follows applies.
        /// The count is kept up to multiples of this: 1 after taps, 4 after the one, and 0 while neither has come.
        double settledBeats = 0;
        double corrections = 0;  ///< Those of HeardMusic that have been allowed for.
        /// The ratio that the taps have to the heard tempo, if that is no octave.
        std::optional<double> factor{};
        bool operator==(const Hearing&) const = default;
    };

    Tempo() = default;
    Tempo(const BeatClock::State& state, Hearing hearing) : clock_(state), hearing_(hearing) {}
    const Hearing& hearing() const { return hearing_; }

    const BeatClock& clock() const { return clock_; }
    /// Does nothing unless `id` is one of the tempo's triggers. `age`: seconds before the coming frame.
    void act(ParamId id, double age, ParameterStore& store);
    void advance(const FrameInput& input, ParameterStore& store);

    /// Without the lead and any shift of the bar: where the store's source would have to be to agree.
    double sourceBeat(const ParameterStore& store) const;

    /// What /tempo/bpm reads when a source says `heard`. It keeps `shown` through jitter too small to matter.
    static double shownTempo(double heard, double shown);

private:
    bool hasNewSource(const ParameterStore& store) const;
    /// What the taps gave, or else 1, or 2 or a half if that brings a heard tempo near to the wanted one.
    double factorFor(double heardBpm) const;
    void settleByTaps(const BeatReading& heard, double tappedBpm);
    void settleByDownbeat(const BeatReading& heard, double age);
    /// By how much the settled beat was past a whole one at the taps, on average.
    double beatsPastTaps(const BeatReading& heard) const;
    /// The heard beat, with all that the performer has said about it.
    BeatReading settled(BeatReading heard) const;
    void meetNewTrack(const FrameInput& input, const BeatReading& heard);
    void undoCorrections(const HeardMusic& music, double factor);

    BeatClock clock_;
    Hearing hearing_;
};

}  // namespace pvj
