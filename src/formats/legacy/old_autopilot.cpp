#include "formats/legacy/old_autopilot.hpp"

#include "show/deck/whole_scenes.hpp"

namespace pvj::legacy {
namespace {

constexpr std::uint64_t kOpeningIsOver = 1000;

bool isCalm(double energy) {
    return energy <= 0.35;
}

double energyOnShow(const Pilot::Frame& frame) {
    const std::optional<std::size_t> index = indexNamed(frame.scenes(), frame.deck.sceneOnShow());
    return index ? frame.scenes()[*index].energy.value_or(0.5) : 0.5;
}

/// Nothing for a scene that was left out.
std::optional<double> energyOfScene(const SceneDescription& scene, const Pilot::Frame& frame) {
    if (scene.values->empty()) return std::nullopt;
    const auto hasEnergy = [](const SceneDescription& other) { return other.energy.has_value(); };
    return std::ranges::any_of(frame.scenes(), hasEnergy) ? scene.energy : 0.5;
}

double beatsOfPhrase(const Pilot::Frame& frame) {
    return frame.controls.number("/autopilot/bars") * frame.music.beatsPerBar;
}

}  // namespace

void OldAutopilot::notice(const Command& command, const Show& show) {
    const std::string address = show.address(command.target);
    // A new cue counted the steps of a shuffle from 0.
    if (address == "/cue/on" && !show.hasCue())
        state_.shuffles.at(static_cast<std::size_t>(show.deckNumber(Side::Cue))) = 0;
    if (!show.hasStarted()) return;
    const ParamSpec& spec = show.spec(command.target);
    const bool isPlaying = !spec.name.starts_with('/') || spec.has(Trait::SteersMix) || isPartOfLook(spec) ||
                           spec.name.starts_with("/master/") || spec.name.starts_with("/scene/");
    if (address == "/autopilot/on") {
        state_.waitingBars = 0;
        state_.mayLeave = show.deck().scenes().state().active;
    } else if (address == "/tempo/downbeat") {
        state_.phraseStart = 0;
    } else if (isPlaying && !spec.readOnly() && show.number("/autopilot/listen") != 0) {
        state_.waitingBars = show.number("/autopilot/wait");
        state_.mayLeave.clear();
        state_.macroPassage = MusicPassage::NoInput;
    }
}

Decision OldAutopilot::decide(const Frame& frame) {
    const MusicalTime& music = frame.music;
    const ParameterStore& controls = frame.controls;
    const bool listens = controls.number("/autopilot/listen") != 0;
    const std::optional<Loudness> loudness = listens ? loudness_ : std::nullopt;
    if (!loudness) state_.listener = {};
    const bool hasDropped = loudness && state_.listener.hear(*loudness, std::abs(frame.input.seconds), music);
    if (hasDropped) {
        const auto source = static_cast<TempoSource>(controls.number("/tempo/source"));
        const bool hasOutsideBars = source != TempoSource::Internal && source != TempoSource::Audio;
        const double grid = hasOutsideBars && controls.number("/tempo/locked") != 0 ? music.beatsPerBar : 1;
        state_.phraseStart = std::round(music.beat / grid) * grid;
    }
    state_.sceneBeats += music.stride;
    state_.waitingBars = std::max(state_.waitingBars - music.stride / music.beatsPerBar, 0.0);

    const bool isOn = controls.number("/autopilot/on") != 0;
    const std::string& active = frame.deck.scenes().state().active;
    const std::optional<std::size_t> index = indexNamed(frame.scenes(), active);
    const bool isInOwnScene = index && active != state_.mayLeave && !energyOfScene(frame.scenes()[*index], frame);
    const bool chooses = isOn && listens && state_.waitingBars <= 0 && !frame.isMixing && !isInOwnScene &&
                         !frame.deck.scenes().hasSceneComing(frame.scenes());
    const bool hasStrayed = !active.empty() && (state_.played.empty() || state_.played.back() != active);
    if (!chooses || hasStrayed || music.stride > 2 * music.beatsPerBar) state_.openingStep = kOpeningIsOver;
    if (!chooses) return isOn && !listens ? walk(frame) : Decision{};
    const std::vector<std::string> opening = split(controls.text(GlobalKey("/autopilot/opening").index), ' ');
    if (state_.openingStep + 1 < opening.size()) return playOpening(frame, opening[state_.openingStep + 1]);
    return playToMusic(frame, hasDropped);
}

Decision OldAutopilot::walk(const Frame& frame) {
    const std::vector<SceneDescription>& scenes = frame.scenes();
    const std::optional<double> late = beatsSinceGrid(frame.music, beatsOfPhrase(frame));
    if (!late || frame.deck.scenes().hasSceneDue({scenes, frame.music, frame.input.seconds})) return {};
    const auto filled = std::ranges::count_if(scenes, [](const SceneDescription& one) { return !one.values->empty(); });
    std::uint64_t steps = 1;
    if (frame.controls.number("/autopilot/order") == GlobalKey("/autopilot/order").choice("shuffle") && filled > 1) {
        std::uint64_t& count = state_.shuffles.at(static_cast<std::size_t>(frame.deckNumber));
        steps += randomAt(frame.seed(), count++) % static_cast<std::uint64_t>(filled - 1);
    }
    const std::optional<std::size_t> next = frame.deck.scenes().neighbour(scenes, static_cast<int>(steps));
    if (!next) return {};
    const SceneDescription& scene = scenes[*next];
    return {.scene = {{scene.name, scene.fade, scene.transition, headStartSeconds(*late, frame.music)}}};
}

std::optional<double> OldAutopilot::beatsSinceLine(MusicalTime music, double beats) const {
    music.beat -= state_.phraseStart;
    return beatsSinceGrid(music, beats);
}

Decision OldAutopilot::playOpening(const Frame& frame, const std::string& next) {
    const std::optional<double> late = beatsSinceLine(frame.music, 2 * frame.music.beatsPerBar);
    if (!late || state_.sceneBeats < frame.music.beatsPerBar) return {};
    ++state_.openingStep;
    const std::optional<std::size_t> index = indexNamedInAnyCase(frame.scenes(), next);
    if (!index || frame.scenes()[*index].name == frame.deck.sceneOnShow()) return {};
    return {.scene = changeTo(frame.scenes()[*index], *late, false, frame)};
}

double OldAutopilot::wantedEnergy(const Frame& frame) const {
    constexpr std::array<std::array<double, 8>, 4> kWaves{{{0.6, 0.75, 0.3, 1, 0.8, 0.55, 0.15, 0.4},
                                                           {0.5, 0.7, 0.85, 0.2, 1, 0.65, 0.45, 0.1},
                                                           {0.45, 0.65, 0.25, 0.95, 0.6, 0.8, 0.5, 0.2},
                                                           {0.55, 0.8, 0.6, 0.35, 0.1, 1, 0.7, 0.4}}};
    const std::int64_t phrase = floorToInt((frame.music.beat - state_.phraseStart) / beatsOfPhrase(frame) + 1e-6);
    const std::int64_t within = wrapIndex(phrase, 8);
    const auto& wave = kWaves.at(randomAt(frame.seed(), static_cast<std::uint64_t>(phrase - within)) % kWaves.size());
    const double own = wave.at(static_cast<std::size_t>(within));
    const OldListener& heard = state_.listener;
    switch (heard.passage) {
        case MusicPassage::NoInput: return own;
        case MusicPassage::Silence: return 0;
        case MusicPassage::Calm: return 0.15;
        case MusicPassage::Drop: return 1;
        default: return std::lerp(0.5, 0.85, heard.level > 0.6 * heard.levelPeak ? own : own / 3);
    }
}

std::optional<std::size_t> OldAutopilot::sceneFor(double energy, const Frame& frame) const {
    struct Candidate {
        std::size_t index = 0;
        double distance = 0;
        bool fits = false;
        std::pair<std::ptrdiff_t, std::uint64_t> turn;  ///< When it was played, and its lot.
    };
    const std::uint64_t random = randomAt(frame.seed(), state_.changes);
    const std::deque<std::string>& played = state_.played;
    std::vector<Candidate> all;
    for (std::size_t index = 0; index < frame.scenes().size(); ++index) {
        const SceneDescription& scene = frame.scenes()[index];
        const std::optional<double> own = energyOfScene(scene, frame);
        if (!own || scene.name == frame.deck.sceneOnShow()) continue;
        const std::ptrdiff_t playedAt = played.rend() - std::find(played.rbegin(), played.rend(), scene.name);
        all.push_back(
            {index, std::abs(*own - energy), isCalm(*own) == isCalm(energy), {playedAt, randomAt(random, index)}});
    }
    if (all.empty()) return std::nullopt;
    if (std::ranges::any_of(all, &Candidate::fits)) std::erase_if(all, [](const Candidate& one) { return !one.fits; });
    std::ranges::stable_sort(all, {}, &Candidate::distance);
    const double farthest = std::max(0.201, all[std::min<std::size_t>(3, all.size()) - 1].distance);
    std::erase_if(all, [farthest](const Candidate& one) { return one.distance > farthest; });
    std::ranges::sort(all, {}, &Candidate::turn);
    return all[all.size() > 3 && all[0].turn.first > 0 ? random % 2 : 0].index;
}

Decision OldAutopilot::playToMusic(const Frame& frame, bool hasDropped) {
    const MusicalTime& music = frame.music;
    const MusicPassage passage = state_.listener.passage;
    const double energy = wantedEnergy(frame);
    const std::optional<std::size_t> next = sceneFor(energy, frame);
    const bool fitsBetter = passage != MusicPassage::NoInput && next && isCalm(energyOnShow(frame)) != isCalm(energy) &&
                            isCalm(frame.scenes()[*next].energy.value_or(0.5)) == isCalm(energy);
    std::optional<double> late;
    if (hasDropped) {
        late = music.stride;
    } else if (fitsBetter && state_.sceneBeats >= music.beatsPerBar) {
        late = beatsSinceLine(music, music.beatsPerBar);
    } else if (passage != MusicPassage::Silence && state_.sceneBeats >= beatsOfPhrase(frame) / 2) {
        late = beatsSinceLine(music, beatsOfPhrase(frame));
    }
    Decision decision;
    if (late || (passage != MusicPassage::NoInput && passage != state_.macroPassage)) {
        state_.macroPassage = passage;
        const auto macro = static_cast<std::size_t>(frame.controls.number("/autopilot/macro"));
        if (macro > 0) decision.macro = {.index = macro - 1, .position = 0.75 * energy, .glide = 1};
    }
    if (late && next) decision.scene = changeTo(frame.scenes()[*next], *late, hasDropped, frame);
    return decision;
}

Decision::SceneChange OldAutopilot::changeTo(const SceneDescription& scene, double lateBeats, bool isCut,
                                             const Frame& frame) {
    using Change = std::pair<const char*, double>;  // A transition, and its beats.
    constexpr std::array<std::array<Change, 3>, 3> kChanges{{{{{"dissolve", 8}, {"lights-first", 6}, {"portal", 8}}},
                                                             {{{"portal", 6}, {"wipe", 6}, {"lights-first", 4}}},
                                                             {{{"rush", 3}, {"portal", 2}, {"hexagons", 3}}}}};
    const std::uint64_t random = randomAt(frame.seed() + 1, state_.changes++);
    const double energy = scene.energy.value_or(0.5);
    const std::array<Change, 3>& fitting = kChanges.at(isCalm(energy) ? 0 : energy < 0.75 ? 1 : 2);
    Change change = fitting.at(random % 3);
    if (change.first == state_.transition) change = fitting.at((random + 1) % 3);
    if (isCut || (energy - energyOnShow(frame) >= 0.5 && energy >= 0.75)) change = {"dissolve", 0};

    Decision::SceneChange decided{
        scene.name, {change.second, TimeUnit::Beats}, {}, headStartSeconds(lateBeats, frame.music)};
    const std::string& look = frame.deck.look().name();
    if (scene.transition || lookOfScene(scene, *frame.deck.set(), look) != look) {
        state_.transition = change.first;
        decided.transition = shippedTransition(state_.transition);
    }
    for (const std::string& name : {frame.deck.sceneOnShow(), scene.name}) {
        std::erase(state_.played, name);
        state_.played.push_back(name);
    }
    while (state_.played.size() > 256) state_.played.pop_front();
    state_.sceneBeats = lateBeats;
    return decided;
}

}  // namespace pvj::legacy
