#include "show/deck/deck.hpp"

#include "show/deck/whole_scenes.hpp"
#include "show/layers/playlist.hpp"
#include "show/set/variations.hpp"

namespace pvj {
namespace {

/// The first clip on show, in the order of the layers.
bool hasClipEnded(const RunningParts& look) {
    for (std::size_t index = 0; index < look.layers().size(); ++index) {
        if (!look.isOn(index, "visible") || look.isOn(index, "overlay")) continue;
        if (const std::optional<bool> hasEnded = look.layers()[index].track().hasRunEnded()) return *hasEnded;
    }
    return false;
}

void goToSavedPictures(const SetWithValues& set, RunningParts& look) {
    for (const auto& [name, saved] : set.pictures) {
        const std::optional<std::size_t> layer = look.layerNamed(name);
        const Value item = valueIn(set.settings, Address::ofLayer(name, "item").text()).value_or(1.0);
        if (!layer || item != Value(static_cast<double>(saved.item))) continue;
        const PlaylistDescription& playlist = look.playlistOf(*layer);
        const std::int64_t from =
            saved.round * std::ssize(*playlist.sources) + look.layers()[*layer].track().state().position;
        if (const auto position = positionOfPicture(saved.file, playlist, set.seed.value_or(0), from))
            look.layer(*layer).moveTo(*position, look.store(), set);
    }
}

}  // namespace

DeckState DeckState::startOf(const SetWithValues& set) {
    PlayingLook look({{}, Set(set), set.playingLook()}, {});
    look.parts().apply(set.settings);
    goToSavedPictures(set, look.parts());
    DeckState state{.look = look.capture(), .scenes = {.active = set.scene}};
    // The first slot is known only now that the layers know whether they are overlays.
    state.look.selectedLayer.clear();
    rememberValues(state.otherLooks, set, look.name(), {});
    return state;
}

Deck::Deck(const DeckState& state, PartNames overlays)
    : overlays_(std::move(overlays)),
      look_(state.look, overlays_),
      others_(state.otherLooks, look_.parts().act()),
      outgoing_(state.outgoing, overlays_),
      scenes_(state.scenes),
      acts_(*look_.set(), state.waitingAct),
      time_(state.time) {
    reportScenes();
    reportAct();
    for (const Look& look : set()->looks)
        forEachShaderOfLook(look, [this](const ShaderUse& use, const ShaderPlace&) { shaders_.insert(use.source()); });
    for (const SceneDescription& scene : sceneList()) {
        if (scene.transition && !scene.transition->empty()) shaders_.insert(SourceSpec::ofShader(*scene.transition));
    }
}

DeckState Deck::capture() const {
    return {.look = look_.capture(),
            .otherLooks = others_.memories(),
            .outgoing = outgoing_.capture(),
            .scenes = scenes_.state(),
            .time = time_,
            .waitingAct = acts_.waiting()};
}

std::vector<Setting> Deck::settings() const {
    std::vector<Setting> all = look_.parts().settings();
    for (const auto& entry : others_.memories()) std::ranges::copy(entry.second->settings, std::back_inserter(all));
    return all;
}

void Deck::apply(const Command& command, const Surroundings& surroundings) {
    if (command.target.holder == Holder::OtherLook) return applyToOtherLook(command, surroundings);
    const ParamId id = command.target.id;
    const std::optional<Value> value = store().coerce(command.target, command.value);
    if (!value) return;
    if (id == kLookName) return showLook(std::get<std::string>(*value), false, surroundings);
    if (id == kVariation) return showVariation(static_cast<std::int64_t>(std::get<double>(*value)), surroundings);
    if (id == GlobalKey("/master/vary").index && *value != Value(0.0))
        return showVariation(variation() % static_cast<std::int64_t>(kLastVariation) + 1, surroundings);
    if (actOnActs(command, false, surroundings)) return;
    if (store()[id].spec->role == Role::Action && isSceneAddress(store().address({id}))) {
        if (*value != Value(0.0)) actOnScenes(id, std::get<double>(*value), surroundings);
        return;
    }
    look_.apply(command);
    if (!isMacro(id)) return;
    for (const Setting& setting :
         settingsOfMacro(look_.whole().parts.macros[id - kFirstMacro], std::get<double>(*value)))
        send(setting, command.glide, surroundings);
}

void Deck::applyToOtherLook(const Command& command, const Surroundings& surroundings) {
    const Look& look = set()->looks[command.target.otherLook];
    const ParameterStore& itsStore = otherLook(command.target.otherLook).store();
    if (!look.recallsOnCommand || itsStore.spec(command.target).readOnly()) return others_.apply(set(), look, command);
    Command again = command;
    const std::string address = itsStore.address(command.target);
    showLook(look.name, true, surroundings);
    again.target = store().resolve(address).value();
    look_.apply(again);
}

// The origin is the show's, so that even the controller of a macro hears where the macro's targets went.
void Deck::send(const Setting& setting, double glide, const Surroundings& surroundings) {
    const auto commandFor = [&](const ParameterStore& holder) -> std::optional<Command> {
        const std::optional<Target> target = holder.resolve(setting.address);
        if (!target || holder.spec(*target).has(Trait::OfShow)) return std::nullopt;
        return Command{.target = *target, .value = setting.value, .origin = {}, .glide = glide};
    };
    if (const std::optional<Command> command = commandFor(store())) return look_.apply(*command);
    if (const auto command = surroundings.show != nullptr ? commandFor(surroundings.show->store()) : std::nullopt)
        return surroundings.sendToShow(*command);
    const Look* owner = set()->lookOwning(Address::parse(setting.address));
    if (owner == nullptr || owner->name == look_.name()) return;
    if (const auto command = commandFor(others_.parts(set(), *owner).store())) others_.apply(set(), *owner, *command);
}

void Deck::showLook(const std::string& name, bool keepsParts, const Surroundings& surroundings) {
    constexpr Duration kQuickFade{0.5};
    const Look* look = set()->lookNamed(name);
    if (look == nullptr || look->name == look_.name()) return;
    SceneDescription scene = sceneOfLook(look->name);
    scene.fade = kQuickFade;
    startScene(std::move(scene), 0, surroundings, keepsParts);
}

std::vector<Setting> Deck::settingsOfVariation(std::int64_t variation) const {
    std::vector<Setting> settings = pvj::settingsOfVariation(set()->own, variation, store());
    if (const Look* look = set()->lookNamed(look_.name()))
        std::ranges::move(pvj::settingsOfVariation(*look, variation, store()), std::back_inserter(settings));
    return settings;
}

// Shapes and counts cannot morph, so the new variation dissolves in as a whole picture.
void Deck::showVariation(std::int64_t variation, const Surroundings& surroundings) {
    constexpr Duration kDissolveLength{0.4};
    if (variation == this->variation()) return;
    const std::vector<Setting> settings = settingsOfVariation(variation);
    if (surroundings.isSeen && surroundings.hasStarted && !settings.empty())
        outgoing_.begin(look_, {.transition = {.progress = 0}, .length = kDissolveLength, .isWaiting = true});
    store().set("/master/variation", static_cast<double>(variation));
    for (const Setting& setting : settings) send(setting, 0, surroundings);
}

// The set's own parts, the master, the camera and the macros go on as they are. The scene then sets what it wants.
void Deck::changeLook(const std::string& name) {
    LookState state = look_.capture();
    if (const Look* leaving = state.set->lookNamed(state.name)) others_.putAway(state.set, *leaving, state, time_);
    if (const Look* coming = state.set->lookNamed(name)) {
        PartsState remembered = others_.takeOut(state.set, *coming, time_);
        state.parameters.merge(remembered.parameters);
        state.layers.merge(remembered.layers);
        state.modulators.merge(remembered.modulators);
    }
    state.name = name;
    // From the start of a flight it is known which pictures a look will show first, so they can be loaded ahead.
    state.flight = {};
    PlayingLook next(state, overlays_);
    next.parts().store().takeOverFrom(store(), store().lastRevision());
    look_ = std::move(next);
    reportAct();
}

bool Deck::actOnActs(const Command& command, bool atOnce, const Surroundings& surroundings) {
    const ParamId id = command.target.id;
    if (store()[id].spec->role != Role::Action || !isActAddress(store().address({id}))) return false;
    const Value value = store().coerce(command.target, command.value).value_or(0.0);
    const std::optional<ActDescription> chosen = acts_.chosenBy(id, value, store().schema(), act());
    if (!chosen) return true;
    const bool waits =
        !atOnce && surroundings.isSeen && surroundings.hasStarted && surroundings.actQuantize != Quantize::None;
    acts_.await(waits ? chosen->name : "");
    if (!waits) startAct(*chosen, surroundings);
    reportAct();
    return true;
}

// The title of the cue's act comes in with the mix.
void Deck::startAct(const ActDescription& act, const Surroundings& surroundings) {
    const double fadeSeconds = surroundings.isSeen && surroundings.hasStarted ? surroundings.actFadeSeconds : 0;
    const std::string endingTitle = actOrFirst(*set(), this->act()).title;
    look_.parts().changeAct(act.name, fadeSeconds);
    others_.useAct(act.name);
    reportAct();
    if (surroundings.show == nullptr) return;
    surroundings.show->changeAct(act.name, fadeSeconds);
    surroundings.announceAct(endingTitle, act.title);
}

void Deck::reportAct() {
    acts_.report(act(), store());
    const PlaylistDescription* playlist = playlistOfAct(*set(), act());
    store().setKnob(GlobalKey("/clip/launch").index,
                    knobOfChooser(playlist != nullptr ? playlist->sources->size() : 0));
}

// The first layer goes on from the clip afterwards. The others stay as many items apart from it as they were.
void Deck::launch(const LaunchedClip& clip, double fadeSeconds) {
    RunningParts& parts = look_.parts();
    const std::vector<std::size_t> layers = parts.layersOnAct();
    if (layers.empty()) return;
    const std::int64_t items = parts.layers()[layers.front()].itemsTo(clip.source, store(), *set());
    for (const std::size_t index : layers) parts.layer(index).launch(clip, items, fadeSeconds, store(), *set());
}

void Deck::endLaunch(const std::optional<SourceSpec>& only, double fadeSeconds) {
    RunningParts& parts = look_.parts();
    for (std::size_t index = 0; index < parts.layers().size(); ++index) {
        const LaunchedClip* clip = parts.layers()[index].track().launched();
        if (clip != nullptr && (!only || clip->source == *only))
            parts.layer(index).endLaunch(only.has_value(), fadeSeconds, store(), *set());
    }
}

std::optional<SourceSpec> Deck::pictureOfAct() const {
    const RunningParts& parts = look_.parts();
    for (const std::size_t index : parts.layersOnAct()) {
        const PictureTrack& track = parts.layers()[index].track();
        if (!parts.isOn(index, "visible")) continue;
        return track.launched() != nullptr ? track.launched()->source : track.showing();
    }
    return std::nullopt;
}

void Deck::actOnScenes(ParamId id, double value, const Surroundings& surroundings) {
    const Schema& schema = store().schema();
    const auto [section, index] = schema.ownerOf(id);
    if (section == Section::Scene)
        return id == schema.sceneParameter(index, "store") ? storeScene(index) : recall(index, surroundings);
    const auto numbered = static_cast<std::size_t>(value) - 1;
    switch (id) {
        case GlobalKey("/scene/recall").index: recall(numbered, surroundings); break;
        case GlobalKey("/scene/store").index: storeScene(numbered); break;
        case GlobalKey("/scene/next").index: recall(scenes_.neighbour(sceneList(), 1), surroundings); break;
        case GlobalKey("/scene/previous").index: recall(scenes_.neighbour(sceneList(), -1), surroundings); break;
        case GlobalKey("/scene/forward").index: recall(scenes_.nextInList(sceneList(), 1), surroundings); break;
        case GlobalKey("/scene/back").index: recall(scenes_.nextInList(sceneList(), -1), surroundings); break;
        default: break;
    }
}

void Deck::recall(std::optional<std::size_t> index, const Surroundings& surroundings) {
    if (!index || *index >= sceneList().size()) return;
    const SceneDescription& scene = sceneList()[*index];
    const bool isFirstLook = !surroundings.hasStarted && lookOfScene(scene, *set(), look_.name()) != look_.name();
    if (scene.quantize == Quantize::None || !surroundings.isSeen || isFirstLook)
        return startScene(scene, 0, surroundings);
    scenes_.await(scene);
    reportScenes();
}

/// `start` is set if the scene starts its look anew.
std::vector<Setting> Deck::settingsOfScene(const SceneDescription& scene, std::optional<LookStart> start) const {
    std::vector<Setting> settings = start ? startOfLook(look_.parts(), *start) : std::vector<Setting>{};
    // A whole scene has the values of its macros' targets. In any other they morph, unless the scene gives them too.
    for (const Command& command : scene.isWhole ? std::vector<Command>{} : commandsFor(*scene.values, store())) {
        const ParamId id = command.target.id;
        if (const auto position = isMacro(id) ? store().coerce(command.target, command.value) : std::nullopt)
            std::ranges::move(
                settingsOfMacro(look_.whole().parts.macros[id - kFirstMacro], std::get<double>(*position)),
                std::back_inserter(settings));
    }

    // A look that has just started has its written values, but a change of variation also has to undo the last one.
    const bool keepsParts = start && !start->resetsParts && lookNamedIn(scene);
    const std::int64_t wanted = keepsParts ? 0 : variationOfScene(scene).value_or(variation());
    if (wanted != variation() || (start && wanted != 0))
        std::ranges::move(settingsOfVariation(wanted), std::back_inserter(settings));
    if (wanted != variation())
        settings.push_back({std::string(kGlobalTable[kVariation].name), static_cast<double>(wanted)});
    std::ranges::copy(*scene.values, std::back_inserter(settings));
    return settings;
}

void Deck::startScene(SceneDescription scene, double headStartSeconds, const Surroundings& surroundings,
                      bool keepsParts) {
    const std::string before = look_.name();
    const std::string after = lookOfScene(scene, *set(), before);
    // Two looks have no layers in common, so there is nothing to morph.
    if (after != before && !scene.transition) scene.transition = "";
    const bool isSeen = surroundings.isSeen && (surroundings.hasStarted || after == before);
    const bool takesTime = isSeen && scene.fade.amount > 0;
    const double progress = takesTime ? headStartSeconds / scene.fade.seconds(surroundings.music) : 0;
    if (scene.transition && isSeen && !scene.values->empty())
        outgoing_.begin(look_, {.transition = {.shader = *scene.transition, .progress = progress},
                                .length = scene.fade,
                                .isWaiting = true});
    if (after != before) changeLook(after);
    scenes_.markRecalled(scene, headStartSeconds, surroundings.music);
    reportScenes();

    // The act comes first, so that the scene's items and clips are those of the new act.
    for (const Command& command : commandsFor(*scene.values, store())) actOnActs(command, true, surroundings);

    const bool namesLook = lookNamedIn(scene).has_value();
    const LookStart start{.resetsParts = namesLook && !keepsParts, .resetsMacros = before.empty()};
    const SceneRecall recall{
        .scene = scene,
        .settings = settingsOfScene(scene, namesLook || after != before ? std::optional(start) : std::nullopt),
        .cuts = !isSeen || scene.transition.has_value(),
        .fade = takesTime ? scene.fade : Duration{},
        .progress = progress};
    recallScene(recall, look_.parts(), [this](const Command& command) { look_.apply(command); });
    if (surroundings.show != nullptr) recallScene(recall, *surroundings.show, surroundings.sendToShow);
    for (const Command& command : commandsFor(*scene.values, store())) {
        if (command.target.id == GlobalKey("/clip/launch").index && surroundings.launchClip)
            surroundings.launchClip(command.value);
    }
    for (const Setting& setting : *scene.values) {
        const Look* owner = set()->lookOwning(Address::parse(setting.address));
        if (owner != nullptr && owner->name != after) send(setting, 0, surroundings);
    }
}

void Deck::startSceneForAutopilot(SceneDescription scene, double headStartSeconds, const Surroundings& surroundings) {
    std::vector<Setting> values = *scene.values;
    if (std::erase_if(values, [](const Setting& setting) { return isActAddress(setting.address); }) > 0)
        scene.values = std::move(values);
    startScene(std::move(scene), headStartSeconds, surroundings);
    scenes_.markAsByAutopilot();
}

void Deck::storeScene(std::size_t index) {
    if (index >= kMaxScenes) return;
    Set next = *set();
    storeWholeScene(look_.parts(), index, next.scenes);
    look_.useScenesOf(std::move(next));
    scenes_.markStored(sceneList()[index]);
    reportScenes();
}

void Deck::playScenes(const Surroundings& surroundings, double seconds) {
    const MusicalTime& music = surroundings.music;
    if (const std::optional<ActDescription> act = acts_.takeDue(surroundings.actQuantize, music))
        startAct(*act, surroundings);
    const Shared<Set> kept = set();
    const ScenePlayer::Frame frame{
        .scenes = kept->scenes, .music = music, .seconds = seconds, .movesOnByItself = surroundings.show != nullptr};
    const bool followsAutopilot = scenes_.state().isByAutopilot && scenes_.state().waiting.empty();
    const std::optional<ScenePlayer::Due> due = scenes_.takeDue(frame);
    if (due && followsAutopilot) {
        startSceneForAutopilot(sceneList()[due->index], headStartSeconds(due->lateBeats, music), surroundings);
    } else if (due) {
        startScene(sceneList()[due->index], headStartSeconds(due->lateBeats, music), surroundings);
    }
    if (frame.movesOnByItself) scenes_.countTime(frame);
}

void Deck::advanceValues(const LookFrame& frame) {
    time_ = {.seconds = time_.seconds + frame.input.seconds,
             .beats = time_.beats + frame.music.stride,
             .music = frame.music};
    look_.parts().advanceValues(frame);
    outgoing_.advanceValues(frame);
}

void Deck::reportProgress(double showProgress) {
    const double ofMorphs = std::min(look_.parts().values().morphProgress(), showProgress);
    store().set("/scene/progress", outgoing_.progress().value_or(ofMorphs));
}

void Deck::keepShaders(PictureLoader& loader) const {
    for (const SourceSpec& shader : shaders_) loader.request(shader, PictureLoader::Need::Soon);
}

void Deck::loadAhead(const std::string& look, PictureLoader& loader) const {
    const Look* coming = set()->lookNamed(look);
    if (coming != nullptr && coming->name != look_.name()) others_.loadAhead(set(), *coming, loader);
}

/// A scene that lasts as long as its clip must be seen from the clip's start.
void Deck::holdSceneClips() {
    const std::optional<std::size_t> active = indexNamed(sceneList(), scenes_.state().active);
    if (!active || !scenes_.state().isPlaying || !sceneList()[*active].followsAfterClip) return;
    for (const Layer& layer : look_.parts().layers()) look_.apply({.target = {layer.id("clip_restart")}, .origin = {}});
}

FramePlan Deck::plan(const LookFrame& frame, int deckNumber) {
    if (!frame.isSeen) holdSceneClips();
    FramePlan newest = look_.plan(frame);
    if (frame.isLive && hasClipEnded(look_.parts())) scenes_.noteClipEnd();
    if (!acts_.waiting().empty()) {
        for (const SourceSpec& picture : look_.parts().firstPicturesOf(acts_.waiting()))
            frame.loader.request(picture, PictureLoader::Need::Now);
    }
    keepShaders(frame.loader);
    return outgoing_.plan(std::move(newest), look_.parts().hasArrived() && !frame.waitsForOverlay, frame, deckNumber);
}

void Deck::keep(PictureLoader& loader) const {
    look_.parts().keep(loader);
    outgoing_.keep(loader);
    keepShaders(loader);
    for (const PlaylistDescription& playlist : set()->playlists) {
        const ShaderUse& use = playlist.transition;
        if (!use.file.empty()) requestShader(loader, use.file, use.images, PictureLoader::Need::Soon);
    }
}

}  // namespace pvj
