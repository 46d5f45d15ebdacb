#include "show/autopilot/autopilot.hpp"

#include "base/named.hpp"
#include "show/autopilot/choices.hpp"
#include "show/mix.hpp"
#include "show/named_looks.hpp"

namespace pvj {
namespace {

using autopilot::kCalmUpTo;

constexpr double kCalmEnergy = 0.15;
/// A passage with a beat is somewhere in here. The top is kept for drops.
constexpr Range kBeatEnergies{0.5, 0.85};
constexpr double kOpeningBars = 2;
/// No text names this many scenes.
constexpr std::uint64_t kAfterOpening = kMaxTextBytes;

const std::vector<SceneDescription>& scenesOf(const Deck& deck) {
    return deck.look().structure()->scenes;
}

double currentEnergy(const Deck& deck) {
    const std::optional<std::size_t> index = indexNamed(scenesOf(deck), deck.sceneOnShow());
    return index ? scenesOf(deck)[*index].energy.value_or(0.5) : 0.5;
}

double phraseBeats(const Deck& deck, const MusicalTime& music) {
    return deck.look().store().number("/autopilot/bars") * music.beatsPerBar;
}

/// Setting the beat, choosing a layer or moving the mouse is not playing.
bool isPlaying(const ParamSpec& spec) {
    if (spec.readOnly()) return false;
    if (!spec.name.starts_with('/') || spec.has(Trait::SteersMix)) return true;
    return spec.name.starts_with("/master/") || spec.name.starts_with("/scene/") || isPartOfLook(spec);
}

/// Whether the source of the beat knows where bars start.
bool knowsBars(const ParameterStore& store) {
    const auto source = static_cast<TempoSource>(store.number("/tempo/source"));
    return source != TempoSource::Internal && source != TempoSource::Audio && store.number("/tempo/locked") != 0;
}

void loadAhead(std::optional<std::size_t> scene, const Deck& deck, PictureLoader& loader) {
    const std::optional<std::string> look = scene ? lookNamedIn(scenesOf(deck)[*scene]) : std::nullopt;
    if (look) deck.look().loadAhead(*look, loader);
}

void keepTransitions(PictureLoader& loader) {
    for (const autopilot::Change& change : autopilot::allChanges()) {
        const std::string file = shippedTransition(std::string(change.transition));
        if (!file.empty()) loader.request(SourceSpec::ofShader(file), PictureLoader::Need::Soon);
    }
}

}  // namespace

void Autopilot::notice(const Command& command, const ParamSpec& spec, const Deck& deck) {
    const ParameterStore& store = deck.look().store();
    if (command.target == Target{GlobalKey("/autopilot/on").index}) {
        state_.waitingBars = 0;
        state_.mayLeave = deck.scenes().state().active;
    } else if (command.target == Target{GlobalKey("/tempo/downbeat").index}) {
        state_.phraseStart = 0;
    } else if (isPlaying(spec) && store.number("/autopilot/listen") != 0) {
        state_.waitingBars = store.number("/autopilot/wait");
        state_.mayLeave.clear();
        state_.macroPassage = MusicPassage::NoInput;
    }
}

/// A scene without an energy is one that only the performer recalls, so it is not taken away from them.
bool Autopilot::isInOwnScene(const Deck& deck) const {
    const std::string& active = deck.scenes().state().active;
    const std::optional<std::size_t> index = indexNamed(scenesOf(deck), active);
    return index && active != state_.mayLeave && !autopilot::energyOf(scenesOf(deck)[*index], scenesOf(deck));
}

void Autopilot::advance(const Frame& frame, Deck& deck) {
    ParameterStore& store = deck.store();
    const MusicalTime& music = frame.surroundings.music;
    const bool listens = store.number("/autopilot/listen") != 0;
    MusicListener listener(std::move(state_.listener));
    const bool hasDropped =
        listener.hear(listens ? frame.input.audio.loudness : std::nullopt, std::abs(frame.input.seconds), music);
    state_.listener = listener.state();
    if (hasDropped) {
        const double grid = knowsBars(store) ? music.beatsPerBar : 1;
        state_.phraseStart = std::round(music.beat / grid) * grid;
    }
    state_.sceneBeats += music.stride;
    state_.waitingBars = std::max(state_.waitingBars - music.stride / music.beatsPerBar, 0.0);

    const bool isOn = listens && store.number("/autopilot/on") != 0;
    const bool givesWay = isOn && (state_.waitingBars > 0 || frame.isMixing || isInOwnScene(deck) ||
                                   deck.scenes().hasSceneComing(scenesOf(deck)));
    store.set("/autopilot/hears", static_cast<double>(listener.passage()));
    store.set("/autopilot/waiting", givesWay ? 1 : 0);
    store.set("/autopilot/energy", isOn ? wantedEnergy(frame, deck, 0) : 0);
    if (isOn) keepTransitions(frame.loader);
    if (!isOn || givesWay) {
        state_.openingStep = kAfterOpening;
        if (listens) deck.scenes().report(scenesOf(deck), store);
    } else if (!playOpening(frame, deck)) {
        playToMusic(frame, deck, hasDropped);
    }
}

std::optional<double> Autopilot::beatsSinceLine(const MusicalTime& music, double beats) const {
    MusicalTime shifted = music;
    shifted.beat -= state_.phraseStart;
    return beatsSinceGrid(shifted, beats);
}

bool Autopilot::playOpening(const Frame& frame, Deck& deck) {
    const MusicalTime& music = frame.surroundings.music;
    const std::string& active = deck.scenes().state().active;
    const std::vector<std::string> names = split(deck.store().text(GlobalKey("/autopilot/opening").index), ' ');
    const double stepBeats = kOpeningBars * music.beatsPerBar;
    const bool hasStrayed = !active.empty() && (state_.played.empty() || state_.played.back() != active);
    if (hasStrayed || music.stride > stepBeats) state_.openingStep = kAfterOpening;
    if (state_.openingStep + 1 >= names.size()) return false;

    const std::optional<std::size_t> next = indexNamedInAnyCase(scenesOf(deck), names[state_.openingStep + 1]);
    loadAhead(next, deck, frame.loader);
    if (next) deck.store().set("/scene/upcoming", static_cast<double>(*next + 1));
    const std::optional<double> late = beatsSinceLine(music, stepBeats);
    if (!late || state_.sceneBeats < stepBeats / 2) return true;
    ++state_.openingStep;
    if (next && scenesOf(deck)[*next].name != deck.sceneOnShow())
        play({.scene = *next, .lateBeats = *late}, frame, deck);
    return true;
}

double Autopilot::wantedEnergy(const Frame& frame, const Deck& deck, int phrasesAhead) const {
    constexpr double kRoundingSlack = 1e-6;
    const MusicalTime& music = frame.surroundings.music;
    const std::int64_t phrase =
        floorToInt((music.beat - state_.phraseStart) / phraseBeats(deck, music) + kRoundingSlack);
    const double own = autopilot::energyOfPhrase(phrase + phrasesAhead, deck.look().structure()->seed.value_or(0));
    switch (state_.listener.passage) {
        case MusicPassage::NoInput: return own;
        case MusicPassage::Silence: return 0;
        case MusicPassage::Calm: return kCalmEnergy;
        default: break;
    }
    if (state_.listener.passage == MusicPassage::Drop && phrasesAhead == 0) return 1;
    // An hour of techno is equally loud all through, so its own wave still gives the show a shape.
    return std::lerp(kBeatEnergies.low, kBeatEnergies.high, state_.listener.isFull() ? own : own / 3);
}

std::optional<std::size_t> Autopilot::sceneFor(double energy, const Deck& deck) const {
    const std::uint64_t random = randomAt(deck.look().structure()->seed.value_or(0), state_.changes);
    return autopilot::chooseScene(scenesOf(deck), state_.played,
                                  {.energy = energy, .current = deck.sceneOnShow(), .random = random});
}

void Autopilot::playToMusic(const Frame& frame, Deck& deck, bool hasDropped) {
    const MusicalTime& music = frame.surroundings.music;
    const MusicPassage passage = state_.listener.passage;
    const double energy = wantedEnergy(frame, deck, 0);
    const bool isCalm = energy <= kCalmUpTo;
    const std::optional<std::size_t> next = sceneFor(energy, deck);
    const bool fitsBetter = passage != MusicPassage::NoInput && next && (currentEnergy(deck) <= kCalmUpTo) != isCalm &&
                            (scenesOf(deck)[*next].energy.value_or(0.5) <= kCalmUpTo) == isCalm;

    std::optional<double> late;
    if (hasDropped) {
        late = music.stride;
    } else if (fitsBetter && state_.sceneBeats >= music.beatsPerBar) {
        late = beatsSinceLine(music, music.beatsPerBar);
    } else if (passage != MusicPassage::Silence && state_.sceneBeats >= phraseBeats(deck, music) / 2) {
        late = beatsSinceLine(music, phraseBeats(deck, music));
    }
    const bool hasNewPassage = passage != MusicPassage::NoInput && passage != state_.macroPassage;
    if (late || hasNewPassage) moveMacro(energy, frame, deck);
    if (late && next) play({.scene = *next, .lateBeats = *late, .isCut = hasDropped}, frame, deck);

    const std::optional<std::size_t> upcoming =
        fitsBetter && !late ? next : sceneFor(wantedEnergy(frame, deck, 1), deck);
    if (upcoming) deck.store().set("/scene/upcoming", static_cast<double>(*upcoming + 1));
    loadAhead(upcoming, deck, frame.loader);
    // A drop gives no warning, and its look must be there on the beat.
    if (passage != MusicPassage::NoInput && isCalm) loadAhead(sceneFor(1, deck), deck, frame.loader);
}

void Autopilot::play(const Step& step, const Frame& frame, Deck& deck) {
    SceneDescription scene = scenesOf(deck)[step.scene];
    const std::uint64_t random = randomAt(deck.look().structure()->seed.value_or(0) + 1, state_.changes++);
    const autopilot::Change change = autopilot::chooseChange({.from = step.isCut ? 0 : currentEnergy(deck),
                                                              .to = step.isCut ? 1 : scene.energy.value_or(0.5),
                                                              .last = state_.transition,
                                                              .random = random});
    scene.fade = {change.beats, TimeUnit::Beats};
    // A scene that morphs within the look that is on stays a morph.
    const ParameterStore& store = deck.store();
    if (scene.transition || !sameName(lookOfScene(scene, *deck.look().structure(), store), store.text(kLookName))) {
        state_.transition = change.transition;
        scene.transition = shippedTransition(state_.transition);
    }
    for (const std::string& name : {deck.sceneOnShow(), scene.name}) {
        std::erase(state_.played, name);
        state_.played.push_back(name);
    }
    while (state_.played.size() > kMaxScenes) state_.played.pop_front();
    state_.sceneBeats = step.lateBeats;
    deck.playScene(scene, step.lateBeats, frame.surroundings);
}

void Autopilot::moveMacro(double energy, const Frame& frame, Deck& deck) {
    // A look is designed for its macros' middle. The top quarter is left to the performer.
    constexpr double kHighest = 0.75;
    constexpr double kGlideSeconds = 1;
    state_.macroPassage = state_.listener.passage;
    const auto number = static_cast<std::size_t>(deck.store().number("/autopilot/macro"));
    if (number == 0) return;
    deck.apply({.target = {kFirstMacro + number - 1}, .value = kHighest * energy, .origin = {}, .glide = kGlideSeconds},
               frame.surroundings);
}

}  // namespace pvj
