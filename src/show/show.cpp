#include "show/show.hpp"

#include "params/pattern.hpp"
#include "show/audio_follower.hpp"
#include "show/clips/clip_names.hpp"
#include "show/palette/palettes.hpp"
#include "show/plan/listening_shaders.hpp"
#include "show/plan/plan_palette.hpp"
#include "show/plan/plan_parts.hpp"

namespace pvj {
namespace {

ShowState startOf(const SetWithValues& set) {
    ShowState state{.live = DeckState::startOf(set)};
    RunningParts globals(composeOverlays(state.live.look.set, {}));
    globals.apply(set.settings);
    state.values = globals.capture().parameters;
    return state;
}

PartsState ownPartsOf(const ShowState& state, const PartNames& overlays) {
    PartsState own{.parameters = state.values, .shaderEvents = state.rackEvents, .act = state.live.look.act};
    own.take(overlays, state.live.look);
    return own;
}

}  // namespace

Show::Show(const SetWithValues& set) : Show(startOf(set)) {}

Show::Show(const ShowState& state) : Show(state, state.overlays()) {}

Show::Show(const ShowState& state, const PartNames& overlays)
    : overlays_(overlays),
      own_(composeOverlays(state.live.look.set, overlays), ownPartsOf(state, overlays)),
      live_(state.live, overlays),
      selectionOfOwn_(live_.look().selection()),
      tempo_(state.clock, state.hearing),
      autopilot_(state.autopilot),
      mix_(state.mix),
      swaps_(state.swaps),
      clips_(state.clips),
      titles_(state.titles, *live_.set()),
      palette_(state.palette),
      logoPresence_(state.logoPresence),
      plan_(state.lastPlan.value_or(FramePlan{})),
      overlayPlan_(state.lastOverlays),
      canHoldPlan_(state.lastPlan.has_value()) {
    if (state.cue) cue_.emplace(*state.cue, overlays);
    own_.setSlots(selectionOfOwn_.slotsAmong(own_.composition().parts.layers));
    autopilot_.reportUpcoming(live_);
    titles_.report(*set(), own_.store());
    followPalette();
    own_.store().setKnob(GlobalKey("/palette/choose").index, knobOfChooser(palettesOf(*set()).size()));
}

ShowState Show::capture() const {
    const PartsState own = own_.capture();
    ShowState state{.live = live_.capture(),
                    .clock = clock().state(),
                    .hearing = tempo_.hearing(),
                    .autopilot = autopilot_.state(),
                    .mix = mix_.state(),
                    .swaps = swaps_,
                    .lastOverlays = overlayPlan_,
                    .clips = clips_.capture(),
                    .titles = titles_.state(),
                    .logoPresence = logoPresence_,
                    .palette = palette_.state()};
    std::ranges::copy_if(own.shaderEvents, std::inserter(state.rackEvents, state.rackEvents.end()),
                         [](const auto& entry) { return isRackAddress(entry.first); });
    const auto isGlobal = [](const auto& entry) { return Address::parse(entry.first).section == Section::Global; };
    std::ranges::copy_if(own.parameters, std::inserter(state.values, state.values.end()), isGlobal);
    state.live.look.take(overlays_, own);
    if (cue_) state.cue.emplace(cue_->capture()).look.take(overlays_, own);
    if (canHoldPlan_) state.lastPlan.emplace(plan_).cue.clear();
    return state;
}

void Show::replace(const ShowState& state) {
    Show next(state);
    const ParameterStore& cueBefore = (cue_ ? *cue_ : live_).store();
    const std::uint64_t last =
        std::max({own_.store().lastRevision(), live_.store().lastRevision(), cueBefore.lastRevision()});
    next.own_.store().takeOverFrom(own_.store(), last);
    next.live_.store().takeOverFrom(live_.store(), last);
    if (next.cue_) next.cue_->store().takeOverFrom(cueBefore, last);
    next.lastDecision_ = lastDecision_;
    next.showsListeningShader_ = showsListeningShader_;
    *this = std::move(next);
}

SetWithValues Show::describe(Side side) const {
    SetWithValues described{*set(side), own_.settings()};
    const std::string address(kGlobalTable[kCurrentPalette].name);
    std::erase_if(described.settings, [&address](const Setting& setting) { return setting.address == address; });
    if (std::string palette = palette_.ofNight(showStore()); palette != kNoPalette)
        described.settings.push_back({address, std::move(palette)});
    std::ranges::move(deck(side).settings(), std::back_inserter(described.settings));
    return described;
}

const RunningParts& Show::partsWithLayer(Side side, const std::string& layer) const {
    return overlays_.layers.contains(layer) ? own_ : deck(side).look().parts();
}

ParameterStore Show::wholeStore(Side side) const {
    const PlayingLook& look = deck(side).look();
    ParameterStore whole(look.whole().schema);
    for (const RunningParts* parts : {&look.parts(), &own_}) {
        const Schema& schema = parts->store().schema();
        const bool hasSameIds = &schema == &whole.schema();
        for (ParamId id = 0; id < schema.size(); ++id) {
            if (!parts->composition().holds(id)) continue;
            const auto same = hasSameIds || id < kGlobalTable.size() ? id : whole.schema().idOf(schema, id);
            if (same) whole.copy(*same, parts->store()[id]);
        }
    }
    whole.setSlots(look.selection().slotsAmong(look.whole().parts.layers));
    return whole;
}

double Show::effective(Target target) const {
    const RunningParts& look = deck(target.side).look().parts();
    if (target.holder == Holder::OtherLook) return number(target);
    if (!isOfShow(target)) return look.modulated().number(target.id);
    const std::vector<OutsideModulation> modulation = look.modulators().onShow(showStore());
    return own_.modulated(modulation).number(target.id);
}

const ParameterStore* Show::lookStore(Side side) const {
    return side == Side::Cue && !cue_ ? nullptr : &deck(side).store();
}

std::vector<std::size_t> Show::otherLooksWith(Side side, std::string_view address) const {
    std::vector<std::size_t> places;
    const Address parsed = Address::parse(address);
    const bool hasOwnerPattern = isPattern(parsed.owner);
    const std::vector<Look>& looks = set(side)->looks;
    for (std::size_t place = 0; place < looks.size() && !parsed.owner.empty(); ++place) {
        const bool mayHaveIt = hasOwnerPattern ? parsed.section != Section::Slot : looks[place].owns(parsed);
        if (mayHaveIt && looks[place].name != deck(side).look().name()) places.push_back(place);
    }
    return places;
}

PadState Show::padState(Target target, const Value& choice) const {
    if (target.id == GlobalKey("/title/show").index) return titles_.padState(choice, *set());
    const Deck& its = deck(target.side);
    if (target.id != GlobalKey("/act/start").index)
        return clips_.padState(choice, target.id == GlobalKey("/clip/full").index, its);
    const std::optional<std::size_t> index = indexChosenBy(its.acts().acts(), choice);
    if (!index) return PadState::Empty;
    const std::string& act = its.acts().acts()[*index].name;
    if (act == its.acts().waiting()) return PadState::Waiting;
    return act == its.act() ? PadState::Playing : PadState::Idle;
}

std::optional<SourceSpec> Show::logo() const {
    for (const LayerDescription& layer : own_.composition().parts.layers) {
        if (layer.image && layer.image->kind == SourceKind::File) return layer.image;
    }
    return std::nullopt;
}

bool Show::needsAudio() const {
    const bool hearsBeat = static_cast<TempoSource>(number("/tempo/source")) == TempoSource::Audio;
    return hearsBeat || showsListeningShader_ || own_.needsAudio() || live_.look().parts().needsAudio() ||
           (cue_ && cue_->look().parts().needsAudio());
}

Deck::Surroundings Show::surroundingsOf(Side side) {
    // A scene has waited for its own beat, so the clip that it launches does not wait again.
    Deck::Surroundings surroundings{
        .music = clock().music(),
        .launchClip = [this, side](const Value& choice) { launchClip(side, choice, true); },
        .actQuantize = static_cast<Quantize>(number("/act/quantize")),
        .actFadeSeconds = Duration{number("/act/beats"), TimeUnit::Beats}.seconds(clock().music())};
    if (side == Side::Cue) {
        surroundings.isSeen = mix_.showsCue(showStore());
        return surroundings;
    }
    surroundings.show = &own_;
    surroundings.sendToShow = [this](const Command& command) { applyToOwn(command, true); };
    surroundings.announceAct = [this](const std::string& ending, const std::string& starting) {
        titles_.followAct(ending, starting, !hasStarted(), *set(), own_.store());
        palette_.noteStartOfAct();
        followPalette();
    };
    surroundings.hasStarted = canHoldPlan_;
    return surroundings;
}

void Show::apply(const Command& command) {
    const Side side = command.target.side;
    if (side == Side::Cue && (!cue_ || isOfShow(command.target))) return;
    if (hasStarted()) autopilot_.notice(command, spec(command.target), showStore(), live_);
    if (spec(command.target).has(Trait::SteersMix)) {
        steerMix(command);
    } else if (isOfShow(command.target)) {
        applyToOwn(command);
    } else if (command.target.id == GlobalKey("/clip/launch").index) {
        launchClip(side, command.value, false);
    } else {
        changeableDeck(side).apply(command, surroundingsOf(side));
    }
    followOverlays();
}

/// The cue is unseen, so a launch there waits for nothing.
void Show::launchClip(Side side, const Value& choice, bool atOnce) {
    constexpr Target kLaunch{GlobalKey("/clip/launch").index};
    const Value value = showStore().coerce(kLaunch, choice).value_or(0.0);
    if (side == Side::Live) return clips_.act(kLaunch.id, value, atOnce || !hasStarted(), showStore(), live_);
    Deck& cue = cue_.value();
    if (const std::optional<LaunchedClip> clip = clipChosenBy(value, *cue.set(), cue.act()))
        cue.launch(*clip, number("/clip/fade"));
}

void Show::applyToOwn(const Command& command, bool atOnce) {
    if (choosesPalette(command.target.id)) return palette_.choose(command, *set(), own_.store());
    own_.apply(command);
    const ParamId id = command.target.id;
    const std::optional<Value> value = own_.store().coerce(command.target, command.value);
    const bool isFired = own_.store()[id].spec->role == Role::Action && value && *value != Value(0.0);
    if (isFired || (value && id == GlobalKey("/title/text").index))
        titles_.act(id, *value, !hasStarted(), *set(), own_.store());
    if (!isFired) return;
    const auto [section, index] = own_.store().schema().ownerOf(id);
    if (section == Section::Global) {
        tempo_.act(id, command.age, own_.store());
        clips_.act(id, *value, atOnce || !hasStarted(), showStore(), live_);
    }
    if (section == Section::Layer && id == own_.layers()[index].id("select"))
        live_.look().select(own_.layerName(index));
}

void Show::setValues(Side side, const std::vector<Setting>& settings) {
    changeableDeck(side).look().parts().apply(settings);
    if (side == Side::Live) {
        const std::string palette = showStore().text(kCurrentPalette);
        own_.apply(settings);
        own_.store().set(Target{kCurrentPalette}, palette);
        const std::optional<Value> ofNight = valueIn(settings, kGlobalTable[kCurrentPalette].name);
        if (ofNight) palette_.setOfNight(toText({}, *ofNight), own_.store());
        followPalette();
    }
    followOverlays();
}

void Show::select(Side side, const std::string& layer) {
    changeableDeck(side).look().select(layer);
    followOverlays();
}

/// A layer that has become an overlay goes over to the show, and one that has stopped being one goes back to the decks.
void Show::followOverlays() {
    const bool hasCueChanged = cue_ && cue_->look().parts().takeOverlayChange();
    if (own_.takeOverlayChange() || live_.look().parts().takeOverlayChange() || hasCueChanged) replace(capture());
    if (selectionOfOwn_ == live_.look().selection()) return;
    selectionOfOwn_ = live_.look().selection();
    own_.setSlots(selectionOfOwn_.slotsAmong(own_.composition().parts.layers));
}

void Show::steerMix(const Command& command) {
    const ParamId id = command.target.id;
    const double before = own_.store().number(command.target);
    if (id == GlobalKey("/mix/go").index) {
        if (own_.store().coerce(command.target, command.value) == Value(1.0)) mix_.go(own_.store());
    } else if (own_.store().set(command.target, command.value, command.origin)) {
        if (id == GlobalKey("/cue/on").index) switchCue(before == 0);
        if (id == GlobalKey("/mix/fader").index && cue_) mix_.followHand(command, before, own_.store());
    }
    mix_.report(own_.store());
}

/// A cue of which something is seen stays until that has faded out. Switching it on again meanwhile keeps it.
void Show::switchCue(bool isOn) {
    if (mix_.progress() > 0) return mix_.withdraw(own_.store());
    mix_ = {};
    if (isOn) mix_.begin(own_.store());
    ShowState state = capture();
    state.cue = isOn ? std::optional(state.live.copyForCue()) : std::nullopt;
    replace(state);
}

const FramePlan& Show::advance(const FrameInput& input, PictureLoader& loader) {
    ListeningShaders listeners(loader);
    DeckPlans plans = advanceDecks(input, listeners);
    paintDecks(plans);
    if (cue_) advanceMix(input.seconds, listeners, plans);
    for (std::optional<FramePlan>* plan : {&plans.live, &plans.cue}) {
        if (*plan) setSound(**plan, listeners.isEmpty() ? std::nullopt : std::optional(input.audio.sound));
    }
    OverMix over = std::move(plans.over);
    compose(std::move(plans), loader);
    plan_.level = level();
    const bool isMixAlone = over.changesNothing();
    if (!isMixAlone) {
        wholePlan_ = withAllOverMix(plan_, overlayPlan_, std::move(over));
        if (!listeners.isEmpty()) wholePlan_.sound = input.audio.sound;
    }
    const FramePlan& whole = isMixAlone ? plan_ : wholePlan_;
    showsListeningShader_ =
        listeners.askForInput(whole, *set()) || (cue_ && listeners.askForInput(plan_.cue.front(), *cue_->set()));
    return whole;
}

void Show::flyAutopilot(const FrameInput& input, PictureLoader& loader) {
    const MusicalTime& music = clock().music();
    const Pilot::Frame frame{.input = input,
                             .music = music,
                             .controls = showStore(),
                             .deck = live_,
                             .deckNumber = deckNumber(Side::Live),
                             .isMixing = mix_.progress() > 0,
                             .logo = logo()};
    lastDecision_ = (input.pilot != nullptr ? *input.pilot : autopilot_).decide(frame);
    if (input.pilot == nullptr) autopilot_.addHarmony(lastDecision_, frame, loader);
    if (lastDecision_.harmony) palette_.useHarmony(*lastDecision_.harmony);
    if (const std::optional<Decision::MacroMove>& move = lastDecision_.macro) {
        const Target macro{kFirstMacro + std::min(move->index, kMacroCount - 1)};
        live_.apply({.target = macro, .value = move->position, .origin = {}, .glide = move->glide},
                    surroundingsOf(Side::Live));
    }
    const std::optional<Decision::SceneChange>& change = lastDecision_.scene;
    if (const std::optional<std::size_t> index = change ? indexNamed(set()->scenes, change->name) : std::nullopt) {
        SceneDescription scene = set()->scenes[*index];
        scene.fade = change->fade;
        scene.transition = change->transition;
        if (change->variation) live_.store().set("/master/variation", static_cast<double>(*change->variation));
        live_.startSceneForAutopilot(std::move(scene), change->headStartSeconds, surroundingsOf(Side::Live));
    }
    if (input.pilot == nullptr) autopilot_.prepare(frame, own_.store(), live_, loader);
}

void Show::loadTitleOfWaitingAct(const LookFrame& frame) const {
    if (live_.acts().waiting().empty()) return;
    const std::optional<std::size_t> title =
        indexAddressedAs(set()->titles, actOrFirst(*set(), live_.acts().waiting()).title);
    if (title) titlePortals(set()->titles[*title], {}, frame.input.outputAspect, frame.loader);
}

OverMix Show::advanceOverMix(const LookFrame& frame) {
    constexpr double kLogoFadeSeconds = 0.4;
    const double logoWanted = number("/logo/on");
    const double logoStep = std::abs(frame.input.seconds) / kLogoFadeSeconds;
    const double logoBefore = logoPresence_.value_or(logoWanted);
    logoPresence_ = std::clamp(logoWanted, logoBefore - logoStep, logoBefore + logoStep);

    own_.store().setKnob(GlobalKey("/clip/full").index, live_.store().knob({GlobalKey("/clip/launch").index}));
    loadTitleOfWaitingAct(frame);
    return {.fullClip = clips_.advanceFull(frame, showStore(), *set()),
            .rack = own_.planRack(frame, live_.look().parts().modulators().onShow(showStore())),
            .title = titles_.advance(frame, *set(), own_.store()),
            .logoPresence = *logoPresence_,
            .seconds = frame.input.seconds};
}

Show::DeckPlans Show::advanceDecks(const FrameInput& input, PictureLoader& loader) {
    tempo_.advance(input, own_.store());
    LookFrame frame{.input = input,
                    .music = clock().music(),
                    .audio = followAudio(input, clock().music(), own_.store()),
                    .loader = loader,
                    .logo = logo()};
    flyAutopilot(input, loader);
    live_.playScenes(surroundingsOf(Side::Live), input.seconds);
    if (cue_) cue_->playScenes(surroundingsOf(Side::Cue), input.seconds);
    followOverlays();
    clips_.startWhatIsDue(frame, showStore(), live_);
    live_.advanceValues(frame);
    own_.advanceValues(frame, live_.look().parts().modulators().onShow(showStore()));
    frame.mouse = {own_.modulated().number("/camera/mouse_x"), own_.modulated().number("/camera/mouse_y")};
    frame.hasSoloOverlay = own_.hasSoloLayer();

    DeckPlans plans;
    plans.over = advanceOverMix(frame);
    const bool isFrozen = number("/master/freeze") != 0;
    if (isFrozen && canHoldPlan_) {
        own_.keep(loader);
        live_.keep(loader);
    } else {
        overlayPlan_ = live_.look().planOverlays(own_, frame);
        frame.waitsForOverlay = !own_.hasArrived();
        plans.live = live_.plan(frame, deckNumber(Side::Live));
        // A show that starts frozen holds its first whole picture, not the empty one before the files have loaded.
        canHoldPlan_ = !isFrozen || (live_.look().parts().hasArrived() && own_.hasArrived());
    }
    live_.reportProgress(own_.values().morphProgress());
    if (!cue_) return plans;
    frame.isLive = frame.hasSoloOverlay = frame.waitsForOverlay = false;
    frame.isSeen = mix_.showsCue(showStore()) && !isFrozen;
    cue_->advanceValues(frame);
    plans.cue = cue_->plan(frame, deckNumber(Side::Cue));
    cue_->reportProgress(1);
    return plans;
}

// The cue shows the palette that the wall will have after the mix.
void Show::paintDecks(DeckPlans& plans) {
    palette_.advance(*set(), showStore(), clock().music());
    const double amount = effective({GlobalKey("/palette/mix").index});
    if (plans.live) paintPlan(*plans.live, palette_.state().shares, amount);
    if (!plans.cue || !cue_) return;
    paintPlan(*plans.cue,
              startsActWithMix() ? palette_.sharesInAct(*cue_->set(), cue_->act(), *set(), showStore())
                                 : palette_.state().shares,
              amount);
}

bool Show::startsActWithMix() const {
    const ActDescription coming = actOrFirst(*set(Side::Cue), deck(Side::Cue).act());
    const ActDescription going = actOrFirst(*set(), live_.act());
    return coming.name != going.name || coming.palette != going.palette;
}

void Show::advanceMix(double seconds, PictureLoader& loader, DeckPlans& plans) {
    const Transition chosen{.shader = chosenTransition(showStore(), *set())};
    const bool isReady = !chosen.isLoading(loader) && cue_->look().parts().hasArrived();
    const Mix::Frame frame{
        .seconds = seconds, .music = clock().music(), .transition = chosen.shader, .isCueReady = isReady};
    if (mix_.advance(frame, own_.store())) {
        if (plans.live) std::swap(plans.live, plans.cue);
        // The hands go back to the wall with the look that they have prepared.
        own_.store().set("/cue/controls", 0);
        const ActDescription coming = actOrFirst(*cue_->set(), cue_->act());
        const ActDescription going = actOrFirst(*set(), live_.act());
        if (startsActWithMix()) {
            palette_.noteStartOfAct();
            if (!coming.palette.empty() || palette_.state().putAside) palette_.cut();
        }
        ShowState state = capture();
        state.swapDecks();
        replace(state);
        if (coming.name != going.name) titles_.followAct(going.title, coming.title, false, *set(), own_.store());
    }
    mix_.report(own_.store());
    if (number("/cue/on") != 0 || mix_.progress() > 0) return;
    switchCue(false);
    plans.cue.reset();
}

void Show::compose(DeckPlans plans, PictureLoader& loader) {
    if (!plans.live) {
        holdPlan(plan_, loader);
    } else if (plans.cue && mix_.progress() > 0) {
        plan_ = emptyMix(*plans.live, FramePlan::kWallMix);
        plan_.sound = plans.live->sound;
        addPart(plan_, std::move(*plans.live), {});
        addPart(plan_, *plans.cue, mix_.state().transition.plan(clock().music(), loader));
        takePalettesOfParts(plan_);
    } else {
        plan_ = std::move(*plans.live);
    }
    if (plans.live) putOverlays(plan_, overlayPlan_);
    plan_.cue.clear();
    // The cue's preview shows how the wall will be, with the overlays.
    if (plans.cue) putOverlays(plan_.cue.emplace_back(std::move(*plans.cue)), overlayPlan_);
}

double Show::levelOf(const Deck& deck) const {
    const std::vector<OutsideModulation> modulation = deck.look().parts().modulators().onShow(showStore());
    return own_.modulated(modulation).number("/master/level");
}

/// Each look may modulate the level in its own way.
double Show::level() const {
    if (number("/master/blackout") != 0) return 0;
    return mix_.progress() > 0 && cue_ ? std::lerp(levelOf(live_), levelOf(*cue_), mix_.progress()) : levelOf(live_);
}

}  // namespace pvj
