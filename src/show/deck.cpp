#include "show/deck.hpp"

#include "base/named.hpp"
#include "show/named_looks.hpp"
#include "show/plan_parts.hpp"
#include "show/scene_recall.hpp"
#include "show/whole_scenes.hpp"

namespace pvj {
namespace {

/// Each look costs a whole frame's drawing, so with this many under the newest, the oldest transition hurries.
constexpr std::size_t kUnhurriedLooks = 2;
constexpr double kHurrySeconds = 0.25;
/// Only a flood of recalls gets this far.
constexpr std::size_t kMostEarlierLooks = 4;

/// The first clip on show, in the order of the layers.
bool hasClipEnded(const Look& look) {
    for (std::size_t index = 0; index < look.layers().size(); ++index) {
        if (look.isResting(index) || !look.isOn(index, "visible") || look.isOn(index, "overlay")) continue;
        if (const std::optional<bool> hasEnded = look.layers()[index].track().hasRunEnded()) return *hasEnded;
    }
    return false;
}

}  // namespace

Deck::Deck(const ShowDescription& description) : look_(description) {
    scenes_.report(sceneList(), store());
}

DeckState Deck::capture() const {
    DeckState state{look_.capture(), scenes_.state(), number_, entrance_, {}};
    for (const Earlier& earlier : earlier_)
        state.earlier.push_back(
            {.look = earlier.look.capture(), .number = earlier.number, .entrance = earlier.entrance});
    return state;
}

Deck Deck::restore(const DeckState& state) {
    Deck deck(Look::restore(state));
    deck.scenes_ = ScenePlayer(state.scenes);
    deck.scenes_.report(deck.sceneList(), deck.store());
    deck.number_ = state.number;
    deck.entrance_ = state.entrance;
    for (const DeckState::Earlier& earlier : state.earlier)
        deck.earlier_.push_back(
            {.look = Look::restore(earlier.look), .number = earlier.number, .entrance = earlier.entrance});
    return deck;
}

Deck Deck::copyForCue() const {
    Deck copy(look_);
    copy.scenes_ = ScenePlayer({.active = scenes_.state().active});
    copy.scenes_.report(sceneList(), copy.store());
    return copy;
}

void Deck::apply(const Command& command, const Surroundings& surroundings) {
    const ShowStructure& structure = *look_.structure();
    if (command.target.id == kLookName) {
        if (const auto* name = std::get_if<std::string>(&command.value)) showNamedLook(*name, false, surroundings);
        return;
    }
    const std::string& owner = lookThatOwns(command.target.id, structure, store());
    const std::optional<std::size_t> resting =
        isResting(owner, store()) ? indexNamedInAnyCase(structure.looks, owner) : std::nullopt;
    if (resting && structure.looks[*resting].recallsOnCommand && !store().spec(command.target).readOnly())
        showNamedLook(owner, true, surroundings);
    carryOut(command, surroundings);
}

void Deck::showNamedLook(const std::string& name, bool keepsParts, const Surroundings& surroundings) {
    constexpr Duration kQuickFade{0.5};
    const std::optional<std::size_t> index = indexNamedInAnyCase(look_.structure()->looks, name);
    if (!index) return;
    SceneDescription scene = sceneOfLook(look_.structure()->looks[*index].name);
    scene.fade = kQuickFade;
    if (changesNamedLook(scene)) startScene(std::move(scene), 0, surroundings, keepsParts);
}

bool Deck::changesNamedLook(const SceneDescription& scene) const {
    return !sameName(lookOfScene(scene, *look_.structure(), look_.store()), look_.store().text(kLookName));
}

void Deck::carryOut(const Command& command, const Surroundings& surroundings) {
    const ParamId id = command.target.id;
    const ParamSpec& spec = *store()[id].spec;
    if (spec.has(Trait::SharedByLooks) && surroundings.tempo == nullptr) return;
    const bool isForScenes = spec.role == Role::Action && isSceneAddress(store().address({id}));
    const bool isForTempo = spec.role == Role::Action && spec.has(Trait::SharedByLooks);
    if (!isForScenes && !isForTempo) return look_.apply(command);

    const std::optional<Value> value = store().coerce(command.target, command.value);
    if (!value || *value == Value(0.0)) return;
    if (isForScenes) return actOnScenes(id, std::get<double>(*value), surroundings);
    surroundings.tempo->act(id, command.age, store());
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
    const bool isFirstLook = !surroundings.hasStarted && changesNamedLook(scene);
    if (scene.quantize == Quantize::None || !surroundings.isSeen || isFirstLook)
        return startScene(scene, 0, surroundings);
    scenes_.await(scene);
    scenes_.report(sceneList(), store());
}

void Deck::startScene(SceneDescription scene, double headStartSeconds, const Surroundings& surroundings,
                      bool keepsParts) {
    // Two named looks have no layers in common, so there is nothing to morph.
    const bool changesLook = changesNamedLook(scene);
    if (changesLook && !scene.transition) scene.transition = "";
    const bool isSeen = surroundings.isSeen && (surroundings.hasStarted || !changesLook);
    scenes_.markRecalled(scene, headStartSeconds, surroundings.music);
    scenes_.report(sceneList(), store());

    const bool takesTime = isSeen && scene.fade.amount > 0;
    SceneRecall recall{.scene = scene,
                       .cuts = !isSeen || scene.transition.has_value(),
                       .fade = takesTime ? scene.fade : Duration{},
                       .keepsParts = keepsParts,
                       .progress = takesTime ? headStartSeconds / scene.fade.seconds(surroundings.music) : 0};
    if (scene.transition && isSeen && !scene.values->empty()) beginEntrance(scene, recall.progress);
    recallScene(recall, look_, [&](const Command& command) { carryOut(command, surroundings); });
}

void Deck::beginEntrance(const SceneDescription& scene, double progress) {
    // A look of which nothing has been seen yet need not be kept.
    const bool hasBeenSeen = earlier_.empty() || entrance_.progress > 0;
    if (hasBeenSeen) earlier_.push_back({.look = look_, .number = number_++, .entrance = entrance_});
    if (earlier_.size() > kMostEarlierLooks) earlier_.erase(earlier_.begin());
    entrance_ = {.transition = *scene.transition, .length = scene.fade, .progress = progress, .isWaiting = true};
}

void Deck::storeScene(std::size_t index) {
    if (index >= kMaxScenes) return;
    std::vector<SceneDescription> scenes = sceneList();
    storeWholeScene(look_, index, scenes);
    look_.extendScenes(std::move(scenes));
    scenes_.markStored(sceneList()[index]);
    scenes_.report(sceneList(), store());
}

void Deck::shareFrom(const Look& live) {
    if (&live != &look_) look_.shareFrom(live);
    for (Earlier& earlier : earlier_) earlier.look.shareFrom(live);
}

void Deck::playScenes(const Surroundings& surroundings, double seconds) {
    const MusicalTime& music = surroundings.music;
    const ScenePlayer::Frame frame{.structure = *look_.structure(),
                                   .store = store(),
                                   .music = music,
                                   .seconds = seconds,
                                   .movesOnByItself = surroundings.tempo != nullptr};
    if (const std::optional<ScenePlayer::Due> due = scenes_.takeDue(frame))
        playScene(sceneList()[due->index], due->lateBeats, surroundings);
    if (frame.movesOnByItself) scenes_.countTime(frame);
}

void Deck::playScene(const SceneDescription& scene, double lateBeats, const Surroundings& surroundings) {
    // This frame's whole length is about to be added, though the scene began within it.
    const MusicalTime& music = surroundings.music;
    startScene(scene, (lateBeats - music.stride) * 60 / music.bpm, surroundings);
}

void Deck::advanceValues(const LookFrame& frame) {
    look_.advanceValues(frame);
    for (Earlier& earlier : earlier_) earlier.look.advanceValues(frame);
}

void Deck::advanceEntrances(const LookFrame& frame) {
    const double seconds = std::abs(frame.input.seconds);
    if (entrance_.isWaiting) {
        const bool isReady = look_.hasArrived() && !isLoading(entrance_.transition, frame.loader);
        entrance_.isWaiting = !isReady && entrance_.waitedSeconds < kLongestWaitForPictures;
        entrance_.waitedSeconds += seconds;
    }
    const auto advance = [&](SceneEntrance& entrance) {
        entrance.progress = progressAfter(entrance.progress, entrance.length, seconds, frame.music);
    };
    if (!entrance_.isWaiting) advance(entrance_);
    for (Earlier& earlier : earlier_) advance(earlier.entrance);
    if (earlier_.size() > kUnhurriedLooks) earlier_[1].entrance.progress += seconds / kHurrySeconds;

    if (entrance_.progress >= 1) earlier_.clear();
    for (std::size_t index = earlier_.size(); index-- > 1;) {
        if (earlier_[index].entrance.progress < 1) continue;
        earlier_.erase(earlier_.begin(), earlier_.begin() + static_cast<std::ptrdiff_t>(index));
        break;
    }
}

void Deck::keepTransitions(PictureLoader& loader) const {
    for (const SceneDescription& scene : sceneList()) {
        if (scene.transition && !scene.transition->empty())
            loader.request(SourceSpec::ofShader(*scene.transition), PictureLoader::Need::Soon);
    }
}

/// A scene that lasts as long as its clip must be seen from the clip's start.
void Deck::holdSceneClips() {
    const std::optional<std::size_t> active = indexNamed(sceneList(), scenes_.state().active);
    if (!active || !scenes_.state().isPlaying || !sceneList()[*active].followsAfterClip) return;
    for (const Layer& layer : look_.layers()) look_.apply({.target = {layer.id("clip_restart")}, .origin = {}});
}

FramePlan Deck::plan(const LookFrame& frame, int deckNumber) {
    if (!frame.isSeen) holdSceneClips();
    FramePlan newest = look_.plan(frame);
    newest.look = 2 * number_ + deckNumber;
    if (frame.isLive && hasClipEnded(look_)) scenes_.noteClipEnd();
    keepTransitions(frame.loader);
    if (!earlier_.empty()) advanceEntrances(frame);
    if (earlier_.empty()) return newest;

    const auto entranceOf = [&frame](const SceneEntrance& entrance) {
        return planEntrance(saturate(entrance.progress), entrance.transition, frame.music, frame.loader);
    };
    const std::set<std::string> overlays = look_.overlayNames();
    FramePlan whole = takeOverlays(newest, overlays);
    whole.look = FramePlan::kFirstDeckMix - deckNumber;
    for (Earlier& earlier : earlier_) {
        FramePlan part = earlier.look.plan(frame);
        part.look = 2 * earlier.number + deckNumber;
        takeOverlays(part, overlays);
        addPart(whole, std::move(part), entranceOf(earlier.entrance));
    }
    addPart(whole, std::move(newest), entranceOf(entrance_));
    store().set("/scene/progress", saturate(entrance_.progress));
    return whole;
}

void Deck::keep(PictureLoader& loader) const {
    look_.keep(loader);
    for (const Earlier& earlier : earlier_) earlier.look.keep(loader);
    keepTransitions(loader);
}

}  // namespace pvj
