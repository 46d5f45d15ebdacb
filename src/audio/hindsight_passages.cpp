// Heard live, a calm passage begins over a bar after the last kick, and a drop a moment after its own. With hindsight,
// each quiet stretch is widened to the kicks on either side. One that turns out shorter than three bars was a fill. A
// drop after which the kick did not stay was a single hit, and the stretch goes on. A stretch ends with a drop where
// the model most thought so, on the bar line if one is near.

#include "audio/hindsight.hpp"
#include "base/math.hpp"

namespace pvj {
namespace {

using Steps = std::span<MusicListener::Step>;

constexpr double kLeastCalmBars = 2.75;
/// Below this chance of a calm passage, the model hears the kick.
constexpr float kKickIsThere = 0.3F;
/// The model takes about this long to hear it come back.
constexpr double kHearingSeconds = 0.08;
/// The kick has stayed if the model hears it for so many beats.
constexpr double kBeatsToStay = 4;
/// With at least this mean chance over half a beat, the kick came back at a stroke.
constexpr double kLeastDropChance = 0.08;
/// A model in doubt may go on missing the kick for so many beats after a drop.
constexpr double kMostBeatsLate = 16;
/// Kicks that lead up to a drop, or a model in doubt, may put it this many beats off its bar line.
constexpr double kBeatsToBarLine = 1.6;

bool isQuiet(const MusicListener::Step& step) {
    return step.heard.music.isQuiet();
}

double stepsABeat(const MusicListener::Step& step) {
    return 60 / step.heard.beat.value_or(HeardBeat{.bpm = 120}).bpm / kStepSeconds;
}

std::size_t stepAfter(Steps steps, std::size_t index, double beats) {
    const double place = static_cast<double>(index) + beats * stepsABeat(steps[index]);
    return static_cast<std::size_t>(std::clamp<std::int64_t>(std::llround(place), 0, std::ssize(steps)));
}

/// `noticed` is the first step that was heard as quiet.
std::size_t startOfCalm(Steps steps, std::size_t noticed, std::size_t earliest) {
    std::size_t start = noticed;
    while (start > earliest && steps[start - 1].calm >= kKickIsThere) --start;
    // At the very start of a song the model has not made up its mind.
    return start < stepAfter(steps, 0, 2) ? earliest : start;
}

double meanOf(float MusicListener::Step::*chance, Steps steps, std::size_t from, double beats) {
    const std::size_t to = std::max(stepAfter(steps, from, beats), from + 1);
    double sum = 0;
    for (std::size_t index = from; index < to; ++index) sum += steps[index].*chance;
    return sum / static_cast<double>(to - from);
}

/// The step at which the model began to hear a drop. `noticed` is the first that was no longer heard as quiet.
std::optional<std::size_t> heardDrop(Steps steps, std::size_t noticed, std::size_t earliest, bool wasSure) {
    const std::size_t first = std::max(stepAfter(steps, noticed, wasSure ? -1 : -kMostBeatsLate), earliest);
    std::optional<std::size_t> best;
    double most = kLeastDropChance;
    for (std::size_t index = first; index <= noticed; ++index) {
        const double chance = meanOf(&MusicListener::Step::drop, steps, index, 0.5);
        if (chance <= most) continue;
        most = chance;
        best = index;
    }
    while (best && *best > first && steps[*best - 1].drop > most / 2) --*best;
    return best;
}

/// The step of the bar line, or else of the beat, on which a drop fell that the model heard at `noticed`.
std::size_t placeOfDrop(Steps steps, std::size_t noticed) {
    const std::size_t hit = stepAfter(steps, noticed, -kHearingSeconds / kStepSeconds / stepsABeat(steps[noticed]));
    const std::optional<HeardBeat> beat = steps[noticed].heard.beat;
    if (!beat) return hit;
    const double count = beat->after(-static_cast<double>(noticed - hit) * kStepSeconds).beat;
    const double pastBarLine = std::remainder(count, kBarBeats);
    return stepAfter(steps, hit, std::abs(pastBarLine) <= kBeatsToBarLine ? -pastBarLine : -std::remainder(count, 1.0));
}

void markCalm(Steps steps) {
    for (MusicListener::Step& step : steps) {
        if (!isQuiet(step)) step.heard.music.passage = MusicPassage::Calm;
    }
}

void mark(Steps steps, MusicPassage passage) {
    for (MusicListener::Step& step : steps) step.heard.music.passage = passage;
}

/// A build that leads into a drop rises evenly, reaches 1 just there, and ends with it.
void endBuildAt(Steps steps, std::size_t drop, std::size_t earliest) {
    for (std::size_t index = drop; index < steps.size() && steps[index].heard.music.isBuilding(); ++index)
        steps[index].heard.music.tension = 0;
    // Many builds stop for a last breath.
    const std::size_t lastBar = std::max(stepAfter(steps, drop, -kBarBeats), earliest);
    std::size_t start = drop;
    while (start > lastBar && !steps[start - 1].heard.music.isBuilding()) --start;
    if (start == lastBar) return;
    while (start > earliest && steps[start - 1].heard.music.isBuilding()) --start;
    for (std::size_t index = start; index < drop; ++index)
        steps[index].heard.music.tension = static_cast<double>(index + 1 - start) / static_cast<double>(drop - start);
}

struct Stretch {
    std::size_t start = 0;
    std::size_t end = 0;
    bool hasSilence = false;
    bool endsInDrop = false;  ///< As it was heard live.
};

/// `end` ends one quiet stretch, and `start` starts the next.
bool wasSingleHit(Steps steps, std::size_t end, std::size_t start) {
    return start < stepAfter(steps, end, 2 * kBeatsToStay) &&
           meanOf(&MusicListener::Step::calm, steps, end, kBeatsToStay) > kKickIsThere;
}

std::vector<Stretch> quietStretches(Steps steps) {
    std::vector<Stretch> stretches;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        // A drop may also end a passage that was not quite taken for calm.
        const bool isBeforeDrop =
            index + 1 < steps.size() && steps[index + 1].heard.music.dropsAfter(steps[index].heard.music.passage);
        if (!isQuiet(steps[index]) && !isBeforeDrop) continue;
        const bool goesOn =
            !stretches.empty() && (stretches.back().end == index || wasSingleHit(steps, stretches.back().end, index));
        const bool endsRiser = isBeforeDrop && !stretches.empty() && !stretches.back().endsInDrop &&
                               !isQuiet(steps[index]) &&
                               static_cast<double>(index - stretches.back().end) * kStepSeconds < kSecondsAfterCalm;
        if (!goesOn && !endsRiser) stretches.push_back({.start = index});
        stretches.back().endsInDrop = isBeforeDrop;
        stretches.back().end = index + 1;
        stretches.back().hasSilence |= steps[index].heard.music.passage == MusicPassage::Silence;
    }
    return stretches;
}

}  // namespace

void mendPassages(Steps steps) {
    const std::vector<Stretch> stretches = quietStretches(steps);
    for (MusicListener::Step& step : steps) {
        if (step.heard.music.passage == MusicPassage::Drop) step.heard.music.passage = MusicPassage::Beat;
    }
    std::size_t earliest = 0;
    for (const Stretch& heard : stretches) {
        const std::size_t start = startOfCalm(steps, heard.start, earliest);
        const bool isToTheEnd = heard.end == steps.size();
        const std::optional<std::size_t> hit =
            isToTheEnd ? std::nullopt : heardDrop(steps, heard.end, start, heard.endsInDrop);
        const std::size_t drop = hit ? std::max(placeOfDrop(steps, *hit), start) : heard.end;
        if (drop < heard.end) mark(steps.subspan(drop, heard.end - drop), MusicPassage::Beat);
        earliest = std::max(drop, heard.end);
        if (!isToTheEnd && !heard.hasSilence && drop < stepAfter(steps, start, kLeastCalmBars * kBarBeats)) {
            mark(steps.subspan(heard.start, heard.end - heard.start), MusicPassage::Beat);
            continue;
        }
        markCalm(steps.subspan(start, drop - start));
        if (!hit || drop == steps.size()) continue;
        endBuildAt(steps, drop, start);
        for (std::size_t index = drop; index < stepAfter(steps, drop, kDropBars * kBarBeats) && !isQuiet(steps[index]);
             ++index)
            steps[index].heard.music.passage = MusicPassage::Drop;
    }
}

}  // namespace pvj
