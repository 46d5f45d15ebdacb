#include "show/show.hpp"

#include "show/audio_follower.hpp"
#include "show/listening_shaders.hpp"
#include "show/overlays.hpp"
#include "show/plan_parts.hpp"

namespace pvj {

ShowState Show::capture() const {
    ShowState state;
    static_cast<DeckState&>(state) = live_.capture();
    state.clock = clock().state();
    state.hearing = tempo_.hearing();
    state.autopilot = autopilot_.state();
    if (cue_) state.cue = cue_->capture();
    state.mix = mix_.state();
    state.swaps = swaps_;
    if (canHoldPlan_) state.lastPlan = plan_;
    if (state.lastPlan) state.lastPlan->cue.clear();
    return state;
}

Show Show::restore(const ShowState& state) {
    Show show(Deck::restore(state));
    show.tempo_ = Tempo(state.clock, state.hearing);
    show.autopilot_ = Autopilot(state.autopilot);
    // A listening autopilot names the next scene, which a deck cannot work out for itself.
    const auto upcoming = state.parameters.find(std::string(GlobalKey("/scene/upcoming").name()));
    const double* number = upcoming != state.parameters.end() ? std::get_if<double>(&upcoming->second.value) : nullptr;
    if (number != nullptr) show.live_.store().set("/scene/upcoming", *number);
    if (state.cue) show.cue_ = Deck::restore(*state.cue);
    show.mix_ = Mix(state.mix);
    show.swaps_ = state.swaps;
    show.plan_ = state.lastPlan.value_or(FramePlan{});
    show.canHoldPlan_ = state.lastPlan.has_value();
    return show;
}

void Show::replaceDeck(Side side, const DeckState& state) {
    (side == Side::Cue ? cue_.value() : live_) = Deck::restore(state);
    if (cue_) cue_->shareFrom(look());
}

bool Show::needsAudio() const {
    const bool hearsBeat = static_cast<TempoSource>(number("/tempo/source")) == TempoSource::Audio;
    return hearsBeat || showsListeningShader_ || look().needsAudio() || (cue_ && cue_->look().needsAudio());
}

Deck::Surroundings Show::surroundingsOf(Side side) {
    if (side == Side::Live) return {.music = clock().music(), .tempo = &tempo_, .hasStarted = canHoldPlan_};
    return {.music = clock().music(), .isSeen = mix_.showsCue(store())};
}

void Show::apply(const Command& command) {
    // What the command line sets before the first frame is no hand on a control.
    const bool isForNoCue = command.target.side == Side::Cue && !cue_;
    if (canHoldPlan_ && !isForNoCue) autopilot_.notice(command, spec(command.target), live_);
    if (command.target.side == Side::Cue) {
        if (cue_) cue_->apply(command, surroundingsOf(Side::Cue));
    } else if (spec(command.target).has(Trait::SteersMix)) {
        steerMix(command);
    } else {
        live_.apply(command, surroundingsOf(Side::Live));
    }
}

void Show::steerMix(const Command& command) {
    ParameterStore& shared = live_.store();
    const ParamId id = command.target.id;
    const double before = shared.number(command.target);
    if (id == GlobalKey("/mix/go").index) {
        if (shared.coerce(command.target, command.value) == Value(1.0)) mix_.go(shared);
    } else if (shared.set(command.target, command.value, command.origin)) {
        if (id == GlobalKey("/cue/on").index) switchCue(before == 0);
        if (id == GlobalKey("/mix/fader").index && cue_) mix_.followHand(command, before, shared);
    }
    mix_.report(shared);
}

/// A cue of which something is seen stays until that has faded out. Switching it on again meanwhile keeps it.
void Show::switchCue(bool isOn) {
    if (mix_.state().progress > 0) return mix_.withdraw(live_.store());
    if (isOn) {
        mix_.begin(live_.store());
        cue_ = live_.copyForCue();
    } else {
        mix_ = {};
        cue_.reset();
    }
}

const FramePlan& Show::advance(const FrameInput& input, PictureLoader& loader) {
    ListeningShaders listeners(loader);
    DeckPlans plans = advanceDecks(input, listeners);
    if (cue_) advanceMix(input.seconds, listeners, plans);
    for (std::optional<FramePlan>* plan : {&plans.live, &plans.cue}) {
        if (*plan) setSound(**plan, listeners.isEmpty() ? std::nullopt : std::optional(input.audio.sound));
    }
    compose(std::move(plans), loader);
    plan_.level = level();
    showsListeningShader_ = listeners.askForInput(plan_, *structure()) ||
                            (cue_ && listeners.askForInput(plan_.cue.front(), *cue_->look().structure()));
    return plan_;
}

Show::DeckPlans Show::advanceDecks(const FrameInput& input, PictureLoader& loader) {
    tempo_.advance(input, live_.store());
    LookFrame frame{
        .input = input, .music = clock().music(), .audio = followAudio(input, live_.store()), .loader = loader};
    autopilot_.advance({.input = input,
                        .surroundings = surroundingsOf(Side::Live),
                        .loader = loader,
                        .isMixing = mix_.state().progress > 0},
                       live_);
    live_.playScenes(surroundingsOf(Side::Live), input.seconds);
    live_.shareFrom(look());
    if (cue_) cue_->shareFrom(look());
    live_.advanceValues(frame);

    DeckPlans plans;
    const bool isFrozen = number("/master/freeze") != 0;
    if (isFrozen && canHoldPlan_) {
        live_.keep(loader);
    } else {
        plans.live = live_.plan(frame, deckNumber(Side::Live));
        // A show that starts frozen holds its first whole picture, not the empty one before the files have loaded.
        canHoldPlan_ = !isFrozen || look().hasArrived();
    }
    if (!cue_) return plans;
    frame.isLive = false;
    frame.isSeen = mix_.showsCue(store()) && !isFrozen;
    cue_->playScenes(surroundingsOf(Side::Cue), input.seconds);
    cue_->advanceValues(frame);
    plans.cue = cue_->plan(frame, deckNumber(Side::Cue));
    return plans;
}

void Show::advanceMix(double seconds, PictureLoader& loader, DeckPlans& plans) {
    const std::string transition = chosenTransition(store(), *structure());
    const bool isReady = !isLoading(transition, loader) && cue_->look().hasArrived();
    const Mix::Frame frame{
        .seconds = seconds, .music = clock().music(), .transition = transition, .isCueReady = isReady};
    if (mix_.advance(frame, live_.store())) {
        const std::set<std::string> overlays = overlaysThatStay(look(), cue_->look());
        if (plans.live) {
            takeOverlays(*plans.cue, overlays);
            putOverlays(*plans.cue, takeOverlays(*plans.live, overlays));
            std::swap(plans.live, plans.cue);
        }
        swapDecks();
    }
    mix_.report(live_.store());
    if (number("/cue/on") != 0 || mix_.state().progress > 0) return;
    switchCue(false);
    plans.cue.reset();
}

void Show::swapDecks() {
    cue_->shareFrom(look());
    const std::set<std::string> overlays = overlaysThatStay(look(), cue_->look());
    if (!overlays.empty()) {
        DeckState state = cue_->capture();
        copyLayers(overlays, look(), state);
        cue_ = Deck::restore(state);
    }
    std::swap(live_, *cue_);
    // The autopilot had named the next scene of that deck, and does not play the cue.
    cue_->scenes().report(cue_->look().structure()->scenes, cue_->store());
    ++swaps_;
}

// The live overlays lie over the mix. The cue has copies of them, which are never shown: its preview has the live ones.
void Show::compose(DeckPlans plans, PictureLoader& loader) {
    if (plans.live) {
        plan_ = std::move(*plans.live);
    } else {
        holdPlan(plan_, loader);
    }
    plan_.cue.clear();
    if (!plans.cue) return;

    const std::set<std::string> staying = overlaysThatStay(look(), cue_->look());
    takeOverlays(*plans.cue, staying);
    FramePlan overlays = takeOverlays(plan_, staying);
    FramePlan preview = *plans.cue;
    putOverlays(preview, overlays);
    const Mix::State& mix = mix_.state();
    if (mix.progress > 0 && plans.live) {
        FramePlan whole = std::move(overlays);
        whole.look = FramePlan::kWallMix;
        whole.sound = plan_.sound;
        addPart(whole, std::move(plan_), {});
        addPart(whole, std::move(*plans.cue), planEntrance(mix.progress, mix.transition, clock().music(), loader));
        plan_ = std::move(whole);
    } else {
        putOverlays(plan_, overlays);
    }
    plan_.cue.push_back(std::move(preview));
}

/// Each look may modulate the level in its own way.
double Show::level() const {
    if (number("/master/blackout") != 0) return 0;
    constexpr ParamId kLevel = GlobalKey("/master/level").index;
    const double progress = mix_.state().progress;
    return progress > 0 && cue_ ? std::lerp(effective(kLevel), cue_->look().effective(kLevel), progress)
                                : effective(kLevel);
}

}  // namespace pvj
