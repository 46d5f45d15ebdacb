// The steps fall into runs, in each of which the beat and the bar have no jump. A run that the model hardly agreed with
// was a mistake, and is dropped. Each run that is left was found some seconds late. So its grid is drawn backwards,
// over any dropped runs, to the last moment at which the model agreed with the run before. The first one reaches back
// to the start. Within a run, a count of phrases that did not last gives way to the next one that did.

#include <map>
#include <utility>

#include "audio/hindsight.hpp"
#include "base/math.hpp"

namespace pvj {
namespace {

using Steps = std::span<MusicListener::Step>;

/// A run is kept if the model agreed with it for this long in all.
constexpr double kSecondsToKeep = 5;
/// A run of up to this long is also dropped if its track has one that is so many times as long.
constexpr double kLongestSlipSeconds = 20;
constexpr double kRatioToOutweigh = 1.5;
/// The grid of a run's first seconds is still settling, and that of the next ones is drawn over it.
constexpr double kSettlingSeconds = 3;
constexpr double kFittedSeconds = 10;

/// A count of phrases is kept if it lasted this long.
constexpr double kSecondsToKeepPhrases = 15;

struct Run {
    std::size_t start = 0;
    std::size_t end = 0;
    int track = 0;
    double agreedSeconds = 0;
};

std::size_t stepsIn(double seconds) {
    return static_cast<std::size_t>(seconds / kStepSeconds);
}

HeardBeat beatOf(const MusicListener::Step& step) {
    return step.heard.beat.value_or(HeardBeat{});
}

std::vector<Run> runsIn(Steps steps) {
    std::vector<Run> runs;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const HeardMusic& music = steps[index].heard.music;
        if (!steps[index].heard.beat) continue;
        const bool goesOn = !runs.empty() && runs.back().end == index &&
                            steps[index - 1].heard.music.track == music.track &&
                            wrap(steps[index - 1].heard.music.corrections - music.corrections, kBarBeats) == 0;
        if (!goesOn) runs.push_back({.start = index, .track = music.track});
        runs.back().end = index + 1;
        runs.back().agreedSeconds += steps[index].support * kStepSeconds;
    }
    return runs;
}

void mendPhrases(Steps run) {
    std::vector<Run> counts;
    for (std::size_t index = 0; index < run.size(); ++index) {
        if (index == 0 || run[index].heard.music.corrections != run[index - 1].heard.music.corrections)
            counts.push_back({.start = index});
        counts.back().end = index + 1;
    }
    const auto lengthOf = [](const Run& count) { return count.end - count.start; };
    const std::size_t least =
        std::min(stepsIn(kSecondsToKeepPhrases), lengthOf(std::ranges::max(counts, {}, lengthOf)));
    std::erase_if(counts, [&](const Run& count) { return lengthOf(count) < least; });
    counts.back().end = run.size();
    std::size_t index = 0;
    for (const Run& count : counts) {
        const double corrections = run[count.start].heard.music.corrections;
        for (; index < count.end; ++index) {
            Heard& heard = run[index].heard;
            if (heard.beat) heard.beat->beat += corrections - std::exchange(heard.music.corrections, corrections);
        }
    }
}

/// The straight line through the counts of those steps, at the first of them.
HeardBeat fittedGrid(Steps steps) {
    if (steps.size() < 2) return beatOf(steps.front());
    const auto count = static_cast<double>(steps.size());
    const double middle = (count - 1) / 2;
    double mean = 0;
    double moment = 0;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const double corrected = steps[index].heard.music.corrections - steps.front().heard.music.corrections;
        const double beats = beatOf(steps[index]).beat - corrected - beatOf(steps.front()).beat;
        mean += beats / count;
        moment += beats * (static_cast<double>(index) - middle);
    }
    const double beatsAStep = moment / (count * (count * count - 1) / 12);
    return {.bpm = beatsAStep / kStepSeconds * 60, .beat = beatOf(steps.front()).beat + mean - beatsAStep * middle};
}

/// The step after which the model agreed with the run less than half as well as usual.
std::size_t endOfAgreement(Steps steps, const Run& run) {
    double sum = 0;
    for (std::size_t index = run.start; index < run.end; ++index) sum += steps[index].agreement;
    const double even = sum / static_cast<double>(run.end - run.start) / 2;
    std::size_t best = run.end;
    double disagreement = 0;
    double most = 0;
    for (std::size_t index = run.end; index-- > (run.start + run.end) / 2;) {
        disagreement += even - steps[index].agreement;
        if (disagreement <= most) continue;
        most = disagreement;
        best = index;
    }
    return best;
}

/// Gives the steps from `from` to `to` the grid that has the count `grid` at the step `anchor`.
void drawGrid(Steps steps, std::size_t from, std::size_t to, std::size_t anchor, const HeardBeat& grid) {
    const HeardMusic known = steps[anchor].heard.music;
    for (std::size_t index = from; index < to; ++index) {
        Heard& heard = steps[index].heard;
        heard.beat = grid.after((static_cast<double>(index) - static_cast<double>(anchor)) * kStepSeconds);
        heard.music.track = known.track;
        heard.music.corrections = known.corrections;
        heard.music.beatSureness = known.beatSureness;
        heard.music.barSureness = known.barSureness;
    }
}

/// Takes whole phrases off the counts, so that they start in the first phrase and jump as little as they can.
void closeGapsInCount(Steps steps) {
    constexpr double kPhrase = Chances::kPhraseBeats;
    double before = 0;
    for (MusicListener::Step& step : steps) {
        if (!step.heard.beat) continue;
        step.heard.beat->beat = before + wrap(step.heard.beat->beat - before + 0.5, kPhrase) - 0.5;
        before = step.heard.beat->beat;
    }
}

}  // namespace

void mendBeats(Steps steps) {
    std::vector<Run> runs = runsIn(steps);
    if (runs.empty()) return;
    const double leastSeconds = std::min(kSecondsToKeep, std::ranges::max(runs, {}, &Run::agreedSeconds).agreedSeconds);
    std::erase_if(runs, [leastSeconds](const Run& run) { return run.agreedSeconds < leastSeconds; });

    std::map<int, double> longestOfTrack;
    for (const Run& run : runs) longestOfTrack[run.track] = std::max(longestOfTrack[run.track], run.agreedSeconds);
    std::erase_if(runs, [&longestOfTrack](const Run& run) {
        return run.agreedSeconds < std::min(kLongestSlipSeconds, longestOfTrack[run.track] / kRatioToOutweigh);
    });

    std::size_t from = 0;
    for (const Run& run : runs) {
        mendPhrases(steps.subspan(run.start, run.end - run.start));
        const std::size_t anchor = run.start + std::min(stepsIn(kSettlingSeconds), (run.end - run.start) / 3);
        const std::size_t end = endOfAgreement(steps, run);
        const std::size_t fitted = std::clamp<std::size_t>(end - anchor, 1, stepsIn(kFittedSeconds));
        drawGrid(steps, from, anchor, anchor, fittedGrid(steps.subspan(anchor, fitted)));
        from = end;
    }
    const std::size_t last = runs.back().end - 1;
    drawGrid(steps, last, steps.size(), last, beatOf(steps[last]));
    closeGapsInCount(steps);
}

}  // namespace pvj
