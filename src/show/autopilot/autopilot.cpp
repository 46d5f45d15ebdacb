#include "show/autopilot/autopilot.hpp"

#include "show/autopilot/choices.hpp"
#include "show/deck/mix.hpp"
#include "show/deck/whole_scenes.hpp"

namespace pvj {
namespace {

using autopilot::kCalmUpTo;

constexpr double kCalmEnergy = 0.15;
/// A passage with a beat is somewhere in here. The top is kept for drops.
constexpr Range kBeatEnergies{0.5, 0.85};
/// For the scenes of a build in a breakdown, from no tension to all.
constexpr Range kBuildEnergies{0.25, 0.7};
constexpr double kOpeningBars = 2;

double currentEnergy(const Pilot::Frame& frame) {
    const std::optional<std::size_t> index = indexNamed(frame.scenes(), frame.deck.sceneOnShow());
    return index ? frame.scenes()[*index].energy.value_or(0.5) : 0.5;
}

double phraseBeats(const Pilot::Frame& frame) {
    return frame.controls.number("/autopilot/bars") * frame.music.beatsPerBar;
}

/// Setting the beat, choosing a layer, moving the mouse or turning to the cue is not playing. Nor are acts, titles,
/// palettes and the rack, since no change of the look undoes those.
bool isPlaying(const ParamSpec& spec) {
    if (spec.readOnly() || spec.group == kActTable.front().group) return false;
    if (spec.name.starts_with("/cue/") || spec.name.starts_with("/palette/")) return false;
    if (spec.has(Trait::OfShow) && !spec.name.starts_with('/')) return false;
    if (spec.name == GlobalKey("/clip/launch").name()) return true;
    if (!spec.name.starts_with('/') || spec.has(Trait::SteersMix)) return true;
    return spec.name.starts_with("/master/") || spec.name.starts_with("/scene/") || isPartOfLook(spec);
}

/// A written scene without an energy, such as one for a speech, is not taken away from the performer. One that they
/// stored is a picture like any other. It is whole, and gives more than its look's name.
bool isMeantToStay(const SceneDescription& scene, const Pilot::Frame& frame) {
    const bool wasStored = scene.stored || (scene.isWhole && scene.values->size() > 1);
    return !wasStored && !autopilot::energyOf(scene, frame.scenes()) &&
           !autopilot::energyIn(frame.act(), scene, frame.scenes());
}

/// Whether the source of the beat knows where bars start.
bool knowsBars(const ParameterStore& controls) {
    const auto source = static_cast<TempoSource>(controls.number("/tempo/source"));
    return source != TempoSource::Internal && controls.number("/tempo/locked") != 0;
}

/// The looks that fly through a name or a logo that the act has not been given. A folder's name is not meant for the
/// wall, unless the act lists the look's scene.
std::set<std::string> scenesLackingSigns(const Pilot::Frame& frame) {
    const Set& set = *frame.deck.set();
    const ActSigns signs = signsOfAct(set, frame.deck.act(), frame.logo);
    const auto isLacking = [&signs](const Setting& setting) {
        if (!setting.address.ends_with(LayerKey("mask_from").name())) return false;
        return (setting.value == Value("name") && !signs.hasTitleWords) ||
               (setting.value == Value("logo") && !signs.logo);
    };
    std::set<std::string> scenes;
    if (!frame.act().scenes.empty()) return scenes;
    for (const Look& look : set.looks) {
        if (std::ranges::any_of(*look.values, isLacking)) scenes.insert(look.name);
    }
    return scenes;
}

void loadAhead(std::optional<std::size_t> scene, const Deck& deck, PictureLoader& loader) {
    const std::optional<std::string> look = scene ? lookNamedIn(deck.set()->scenes[*scene]) : std::nullopt;
    if (look) deck.loadAhead(*look, loader);
}

void keepTransitions(PictureLoader& loader) {
    static const std::set<SourceSpec> kShaders = [] {
        std::set<SourceSpec> shaders;
        for (const autopilot::Change& change : autopilot::allChanges()) {
            if (change.transition != kDissolve)
                shaders.insert(SourceSpec::ofShader(shippedTransition(std::string(change.transition))));
        }
        return shaders;
    }();
    for (const SourceSpec& shader : kShaders) loader.request(shader, PictureLoader::Need::Soon);
}

}  // namespace

void Autopilot::notice(const Command& command, const ParamSpec& spec, const ParameterStore& controls,
                       const Deck& deck) {
    if (command.target == Target{GlobalKey("/autopilot/on").index}) {
        state_.waitingBars = 0;
        state_.mayLeave = deck.scenes().state().active;
    } else if (command.target == Target{GlobalKey("/tempo/downbeat").index}) {
        state_.phraseStart = 0;
    } else if (isPlaying(spec) && controls.number("/autopilot/listen") != 0) {
        state_.waitingBars = controls.number("/autopilot/wait");
        state_.mayLeave.clear();
        state_.macroPassage = MusicPassage::NoInput;
    }
}

AutopilotWait Autopilot::waitsFor(const Frame& frame) const {
    if (frame.isMixing) return AutopilotWait::Mix;
    if (frame.deck.scenes().hasSceneComing(frame.scenes())) return AutopilotWait::ComingScene;
    const std::string& active = frame.deck.scenes().state().active;
    const std::optional<std::size_t> index = indexNamed(frame.scenes(), active);
    if (index && active != state_.mayLeave && isMeantToStay(frame.scenes()[*index], frame))
        return AutopilotWait::SceneWithoutEnergy;
    return state_.waitingBars > 0 ? AutopilotWait::Performer : AutopilotWait::Nothing;
}

bool Autopilot::hear(const HeardMusic& heard, const Frame& frame) {
    const HeardMusic before = std::exchange(state_.heard, heard);
    const bool followsAudio = static_cast<TempoSource>(frame.controls.number("/tempo/source")) == TempoSource::Audio;
    // The heard count starts its phrases at 0, and it knows better than an earlier drop.
    if (followsAudio && (heard.track != before.track || heard.corrections != before.corrections))
        state_.phraseStart = 0;
    if (!heard.dropsAfter(before.passage)) return false;
    const double grid = knowsBars(frame.controls) ? frame.music.beatsPerBar : 1;
    state_.phraseStart = std::round(frame.music.beat / grid) * grid;
    return true;
}

Decision Autopilot::decide(const Frame& frame) {
    const MusicalTime& music = frame.music;
    const bool listens = frame.controls.number("/autopilot/listen") != 0;
    const bool hasDropped = hear(listens ? frame.input.audio.music : HeardMusic{}, frame);
    state_.sceneBeats += music.stride;
    state_.waitingBars = std::max(state_.waitingBars - music.stride / music.beatsPerBar, 0.0);

    const bool isOn = frame.controls.number("/autopilot/on") != 0;
    isChoosing_ = isOn && listens && waitsFor(frame) == AutopilotWait::Nothing;
    const std::string& active = frame.deck.scenes().state().active;
    const bool hasStrayed = !active.empty() && (state_.played.empty() || state_.played.back() != active);
    if (!isChoosing_ || hasStrayed || music.stride > kOpeningBars * music.beatsPerBar) state_.openingStep.reset();
    if (!isChoosing_) return isOn && !listens ? walk(frame) : Decision{};
    const std::optional<std::string> next = nextInOpening(frame);
    return next ? playOpening(frame, *next) : playToMusic(frame, hasDropped);
}

Decision Autopilot::walk(const Frame& frame) {
    const ScenePlayer& player = frame.deck.scenes();
    const std::optional<double> late = beatsSinceGrid(frame.music, phraseBeats(frame));
    if (!late || player.hasSceneDue({.scenes = frame.scenes(), .music = frame.music, .seconds = frame.input.seconds}))
        return {};
    // The scenes that the act allows, in the order in which they follow the one that is on.
    const ActDescription act = frame.act();
    const std::optional<std::size_t> first = player.neighbour(frame.scenes(), 1);
    std::vector<std::size_t> choices;
    const std::set<std::string> leftOut = scenesLackingSigns(frame);
    for (std::size_t step = 0; first && step < frame.scenes().size(); ++step) {
        const std::size_t index = (*first + step) % frame.scenes().size();
        if (autopilot::isAllowedIn(act, frame.scenes()[index]) && !leftOut.contains(frame.scenes()[index].name))
            choices.push_back(index);
    }
    if (choices.empty()) return {};
    // The last choice is the scene that is on, if that is among them.
    const bool shuffles = frame.controls.number("/autopilot/order") == GlobalKey("/autopilot/order").choice("shuffle");
    const std::uint64_t skipped =
        shuffles && choices.size() > 1 ? randomAt(frame.seed(), state_.shuffles++) % (choices.size() - 1) : 0;
    const SceneDescription& scene = frame.scenes()[choices[skipped]];
    return {.scene = Decision::SceneChange{scene.name, scene.fade, scene.transition,
                                           headStartSeconds(*late, frame.music), nextVariation(scene, frame)}};
}

// Each night starts each look at another variation.
std::optional<std::int64_t> Autopilot::nextVariation(const SceneDescription& scene, const Frame& frame) {
    constexpr std::uint64_t kFirstVariations = 24;
    const Look* look = frame.deck.set()->lookNamed(lookNamedIn(scene).value_or(""));
    if (look == nullptr || look->vary->empty() || scene.values->size() > 1) return std::nullopt;
    const auto first = static_cast<std::int64_t>(randomAt(frame.seed(), freshIdentity(look->name)) % kFirstVariations);
    std::int64_t& last = state_.variations.try_emplace(look->name, first).first->second;
    last = wrapIndex(last, static_cast<std::int64_t>(kLastVariation)) + 1;
    return last;
}

void Autopilot::addHarmony(Decision& decision, const Frame& frame, PictureLoader& loader) {
    HarmonyPicker picker(std::move(state_.harmony));
    decision.harmony = picker.pick(frame, decision.scene.has_value(), loader);
    state_.harmony = picker.state();
}

std::optional<double> Autopilot::beatsSinceLine(const MusicalTime& music, double beats) const {
    MusicalTime shifted = music;
    shifted.beat -= state_.phraseStart;
    return beatsSinceGrid(shifted, beats);
}

std::optional<std::string> Autopilot::nextInOpening(const Frame& frame) const {
    if (!state_.openingStep) return std::nullopt;
    const std::vector<std::string> names = split(frame.controls.text(GlobalKey("/autopilot/opening").index), ' ');
    return *state_.openingStep + 1 < names.size() ? std::optional(names[*state_.openingStep + 1]) : std::nullopt;
}

Decision Autopilot::playOpening(const Frame& frame, const std::string& next) {
    const double stepBeats = kOpeningBars * frame.music.beatsPerBar;
    const std::optional<double> late = beatsSinceLine(frame.music, stepBeats);
    if (!late || state_.sceneBeats < stepBeats / 2) return {};
    state_.openingStep = state_.openingStep.value_or(0) + 1;
    const std::optional<std::size_t> scene = indexNamedInAnyCase(frame.scenes(), next);
    if (!scene || frame.scenes()[*scene].name == frame.deck.sceneOnShow()) return {};
    if (!autopilot::isAllowedIn(frame.act(), frame.scenes()[*scene])) return {};
    return {.scene = changeTo({.scene = *scene, .lateBeats = *late}, frame)};
}

double Autopilot::wantedEnergy(const Frame& frame, int phrasesAhead) const {
    const Range allowed = frame.act().energy;
    return std::lerp(allowed.low, allowed.high, energyOfMusic(frame, phrasesAhead));
}

double Autopilot::energyOfMusic(const Frame& frame, int phrasesAhead) const {
    constexpr double kRoundingSlack = 1e-6;
    const std::int64_t phrase =
        floorToInt((frame.music.beat - state_.phraseStart) / phraseBeats(frame) + kRoundingSlack);
    const double own = autopilot::energyOfPhrase(phrase + phrasesAhead, frame.seed());
    switch (state_.heard.passage) {
        case MusicPassage::NoInput: return own;
        case MusicPassage::Silence: return 0;
        case MusicPassage::Calm:
            return barsInBuild() ? std::lerp(kBuildEnergies.low, kBuildEnergies.high, state_.heard.tension)
                                 : kCalmEnergy;
        default: break;
    }
    if (state_.heard.passage == MusicPassage::Drop && phrasesAhead == 0) return 1;
    // An hour of techno is equally loud all through, so its own wave still gives the show a shape.
    const double share = std::lerp(state_.heard.isFull ? own : own / 3, 1.0, state_.heard.tension);
    return std::lerp(kBeatEnergies.low, kBeatEnergies.high, share);
}

std::optional<std::size_t> Autopilot::sceneFor(double energy, const Frame& frame) const {
    const std::uint64_t random = randomAt(frame.seed(), state_.changes);
    return autopilot::chooseScene(frame.scenes(), state_.played,
                                  {.energy = energy,
                                   .current = frame.deck.sceneOnShow(),
                                   .random = random,
                                   .act = frame.act(),
                                   .leftOut = scenesLackingSigns(frame)});
}

std::optional<std::size_t> Autopilot::betterScene(const Frame& frame) const {
    const double energy = wantedEnergy(frame, 0);
    const std::optional<std::size_t> onShow = indexNamed(frame.scenes(), frame.deck.sceneOnShow());
    if (onShow && !autopilot::isAllowedIn(frame.act(), frame.scenes()[*onShow])) return sceneFor(energy, frame);
    const auto fits = [energy](double other) { return (other <= kCalmUpTo) == (energy <= kCalmUpTo); };
    if (state_.heard.passage == MusicPassage::NoInput || fits(currentEnergy(frame))) return std::nullopt;
    const std::optional<std::size_t> next = sceneFor(energy, frame);
    return next && fits(frame.scenes()[*next].energy.value_or(0.5)) ? next : std::nullopt;
}

std::optional<double> Autopilot::barsInBuild() const {
    constexpr double kTensionForTwoBars = 0.45;
    constexpr double kTensionForOneBar = 0.75;
    if (state_.heard.passage != MusicPassage::Calm || state_.heard.tension < kTensionForTwoBars) return std::nullopt;
    return state_.heard.tension < kTensionForOneBar ? 2 : 1;
}

std::optional<Decision::MacroMove> Autopilot::moveMacro(const Frame& frame) const {
    // A look is designed for its macros' middle. The top quarter is left to the performer.
    constexpr double kHighestMacro = 0.75;
    constexpr double kGlideSeconds = 1;
    // A breakdown keeps the macro in its lowest quarter to the end, which leaves the drop its leap.
    constexpr double kHighestCalmEnergy = 0.32;
    const auto number = static_cast<std::size_t>(frame.controls.number("/autopilot/macro"));
    if (number == 0) return std::nullopt;
    const double ofMusic = state_.heard.passage == MusicPassage::Calm
                               ? std::lerp(kCalmEnergy, kHighestCalmEnergy, state_.heard.tension)
                               : energyOfMusic(frame, 0);
    const double energy = std::lerp(frame.act().energy.low, frame.act().energy.high, ofMusic);
    return Decision::MacroMove{.index = number - 1, .position = kHighestMacro * energy, .glide = kGlideSeconds};
}

Decision Autopilot::playToMusic(const Frame& frame, bool hasDropped) {
    const MusicalTime& music = frame.music;
    const MusicPassage passage = state_.heard.passage;
    std::optional<double> late;
    std::optional<double> mostBeats;
    if (hasDropped) {
        late = music.stride;
    } else if (const std::optional<double> bars = barsInBuild()) {
        mostBeats = *bars * music.beatsPerBar / 4;
        if (state_.sceneBeats >= music.beatsPerBar / 2) late = beatsSinceLine(music, *bars * music.beatsPerBar);
    } else if (state_.sceneBeats >= music.beatsPerBar && betterScene(frame)) {
        late = beatsSinceLine(music, music.beatsPerBar);
    } else if (passage != MusicPassage::Silence && state_.sceneBeats >= phraseBeats(frame) / 2) {
        late = beatsSinceLine(music, phraseBeats(frame));
    }

    Decision decision;
    const double energy = wantedEnergy(frame, 0);
    const bool followsPassage = passage != MusicPassage::NoInput && passage != state_.macroPassage;
    const bool followsTension = state_.heard.tension != state_.macroTension && beatsSinceLine(music, 1);
    if (late || followsPassage || followsTension) {
        state_.macroPassage = passage;
        state_.macroTension = state_.heard.tension;
        decision.macro = moveMacro(frame);
    }
    if (const std::optional<std::size_t> next = late ? sceneFor(energy, frame) : std::nullopt)
        decision.scene =
            changeTo({.scene = *next, .lateBeats = *late, .isCut = hasDropped, .mostBeats = mostBeats}, frame);
    return decision;
}

Decision::SceneChange Autopilot::changeTo(const Step& step, const Frame& frame) {
    const SceneDescription& scene = frame.scenes()[step.scene];
    const autopilot::Change change = autopilot::chooseChange({.from = step.isCut ? 0 : currentEnergy(frame),
                                                              .to = step.isCut ? 1 : scene.energy.value_or(0.5),
                                                              .last = state_.transition,
                                                              .random = randomAt(frame.seed() + 1, state_.changes++)});
    Decision::SceneChange decided{
        .name = scene.name,
        .fade = {std::min<double>(change.beats, step.mostBeats.value_or(change.beats)), TimeUnit::Beats},
        .headStartSeconds = headStartSeconds(step.lateBeats, frame.music),
        .variation = nextVariation(scene, frame)};
    // A scene that morphs within the look that is on stays a morph.
    const std::string& look = frame.deck.look().name();
    if (scene.transition || lookOfScene(scene, *frame.deck.set(), look) != look) {
        state_.transition = change.transition;
        decided.transition = shippedTransition(state_.transition);
    }
    for (const std::string& name : {frame.deck.sceneOnShow(), scene.name}) {
        std::erase(state_.played, name);
        state_.played.push_back(name);
    }
    while (state_.played.size() > kMaxScenes) state_.played.pop_front();
    state_.sceneBeats = step.lateBeats;
    return decided;
}

void Autopilot::prepare(const Frame& frame, ParameterStore& controls, Deck& deck, PictureLoader& loader) {
    const bool isOn = controls.number("/autopilot/on") != 0 && controls.number("/autopilot/listen") != 0;
    const double energy = isOn ? wantedEnergy(frame, 0) : 0;
    controls.set("/autopilot/hears", static_cast<double>(state_.heard.passage));
    controls.set("/autopilot/waiting", isOn && !isChoosing_ ? 1 : 0);
    controls.set("/autopilot/energy", energy);
    controls.set("/autopilot/waits_for",
                 static_cast<double>(isOn && !isChoosing_ ? waitsFor(frame) : AutopilotWait::Nothing));
    controls.set("/autopilot/bars_left", isOn ? std::ceil(state_.waitingBars) : 0);
    if (isOn) keepTransitions(loader);
    if (!isChoosing_) {
        if (!std::exchange(state_.upcoming, "").empty()) deck.reportScenes();
        return;
    }
    const std::optional<std::string> opening = nextInOpening(frame);
    std::optional<std::size_t> next = opening ? indexNamedInAnyCase(frame.scenes(), *opening) : betterScene(frame);
    if (!next && !opening) next = sceneFor(wantedEnergy(frame, 1), frame);
    state_.upcoming = next ? frame.scenes()[*next].name : "";
    reportUpcoming(deck);
    loadAhead(next, deck, loader);
    // A drop gives no warning, and its look must be there on the beat.
    const bool mayDrop =
        !opening && state_.heard.passage != MusicPassage::NoInput && (state_.heard.isQuiet() || energy <= kCalmUpTo);
    if (mayDrop) loadAhead(sceneFor(1, frame), deck, loader);
}

void Autopilot::reportUpcoming(Deck& deck) const {
    if (const std::optional<std::size_t> next = indexNamed(deck.set()->scenes, state_.upcoming))
        deck.store().set("/scene/upcoming", static_cast<double>(*next + 1));
}

}  // namespace pvj
