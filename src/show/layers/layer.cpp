#include "show/layers/layer.hpp"

#include "show/layers/anchor.hpp"
#include "show/layers/drift.hpp"
#include "show/layers/playlist.hpp"
#include "show/layers/text_room.hpp"
#include "show/look/shader_planner.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

/// A new name should be readable soon.
constexpr Duration kTextFade{0.4};

std::int64_t itemCount(const PlaylistDescription& playlist) {
    return std::max<std::int64_t>(std::ssize(*playlist.sources), 1);
}

/// The name stands in for a logo that is not there.
std::optional<SourceSpec> maskOfAct(MaskOrigin origin, const LayerFrame& frame, std::string_view font) {
    // A long name breaks into lines, so that its letters stay large.
    constexpr int kLineEms = 10;
    if (origin == MaskOrigin::Own) return std::nullopt;
    ActSigns signs = signsOfAct(frame.set, frame.act, frame.logo);
    if (origin == MaskOrigin::Logo && signs.logo) return signs.logo;
    if (signs.name.font.empty()) signs.name.font = font;
    signs.name.lineEms = kLineEms;
    return signs.name.name.empty() ? std::nullopt : std::optional(signs.name);
}

}  // namespace

Layer::Layer(const LayerDescription& description, Schema::IdRange ids)
    : name_(description.name),
      ids_(ids),
      driftSeed_(description.identity),
      ownText_{.fade = kTextFade},
      mask_(description.mask) {
    if (!description.image) return;
    ownImage_.sources = std::vector{*description.image};
    if (description.image->isText()) ownImage_.fade = kTextFade;
}

void Layer::restore(const State& state, const ParameterStore& store) {
    time_ = state.time;
    driftTime_ = state.driftTime;
    track_ = PictureTrack(state.track);
    mask_.restore(state.mask);
    fade_ = state.fade;
    followText(store);
}

void Layer::followText(const ParameterStore& store) {
    ownText_.sources = std::vector{SourceSpec::ofText(store.text(id("text")))};
}

void Layer::keep(PictureLoader& loader) const {
    track_.keep(loader);
    mask_.keep(loader);
}

const PlaylistDescription& Layer::playlist(const ParameterStore& store, const Set& set) const {
    if (!store.text(id("text")).empty()) return ownText_;
    if (store[id("playlist")].automatic) return ownImage_;
    const auto chosen = static_cast<std::size_t>(store.number(Target{id("playlist")}));
    if (chosen < set.playlists.size()) return inItsOrder(set.playlists[chosen], store);
    return playlistOfAct_ ? inItsOrder(set.playlists[*playlistOfAct_], store) : ownImage_;
}

const PlaylistDescription& Layer::inItsOrder(const PlaylistDescription& playlist, const ParameterStore& store) const {
    if (playlist.order != PlayOrder::Shuffle || store.number(Target{id("in_order")}) == 0) return playlist;
    if (unshuffled_.name != playlist.name) {
        unshuffled_ = playlist;
        unshuffled_.order = PlayOrder::Listed;
    }
    return unshuffled_;
}

bool Layer::followsAct(const ParameterStore& store, const Set& set) const {
    const PlaylistDescription& shown = playlist(store, set);
    if (shown.name.empty()) return false;
    return store.number(Target{id("playlist")}) >= static_cast<double>(set.playlists.size()) ||
           standsForAct(set, shown);
}

// In a flight the front copy is far ahead of the layer's own position.
void Layer::changePictures(std::int64_t position, double fadeSeconds, ParameterValues& values, const Set& set) {
    const std::map<std::int64_t, CopyPictures>& copies = track_.state().copies;
    const std::int64_t frontItem = copies.empty() ? 0 : itemOfCopy(shownValues(values), copies.begin()->first);
    track_.changeTo(position - frontItem, fadeSeconds);
    reportItem(values.store(), set);
}

std::vector<std::int64_t> Layer::positionsFrom(std::int64_t position, const ParameterValues& values) const {
    const LayerValues shown = shownValues(values);
    const std::int64_t copies =
        std::max(std::ssize(track_.state().copies), static_cast<std::ptrdiff_t>(shown["copies"]));
    std::vector<std::int64_t> positions;
    for (std::int64_t serial = 0; serial < copies; ++serial) positions.push_back(position + itemOfCopy(shown, serial));
    return positions;
}

std::int64_t Layer::itemsTo(const SourceSpec& source, const ParameterStore& store, const Set& set) const {
    const std::int64_t here = track_.state().position;
    return positionOfSource(source, playlist(store, set), set.seed.value_or(0), here).value_or(here) - here;
}

void Layer::launch(const LaunchedClip& clip, std::int64_t items, double fadeSeconds, ParameterStore& store,
                   const Set& set) {
    track_.launch(clip, track_.state().position + items, fadeSeconds);
    reportItem(store, set);
}

void Layer::endLaunch(bool goesBack, double fadeSeconds, ParameterStore& store, const Set& set) {
    track_.endLaunch(goesBack, fadeSeconds);
    reportItem(store, set);
}

bool Layer::accepts(const Command& command, const ParameterStore& store) const {
    if (command.target.id != id("playlist") || !ownImage_.sources->empty()) return true;
    return store.coerce(command.target, command.value) != Value(store.spec(command.target).automaticWord);
}

void Layer::onCommand(ParamId changed, ParameterStore& store, const Set& set) {
    switch (changed - ids_.first) {
        case LayerKey("clip_restart").index: track_.restartClips(); break;
        case LayerKey("clip_position").index: track_.seek(store.number(Target{changed})); break;
        case LayerKey("visible").index: fade_.reset(); break;
        case LayerKey("next").index: track_.step(1); break;
        case LayerKey("previous").index: track_.step(-1); break;
        case LayerKey("text").index:
            followText(store);
            track_.forgetChange();
            break;
        case LayerKey("playlist").index:
            store.set(Target{id("text")}, "");
            track_.rewind();
            break;
        case LayerKey("item").index: {
            const std::int64_t count = itemCount(playlist(store, set));
            const auto item = static_cast<std::int64_t>(store.number(Target{changed}));
            // Acts differ in length. Layers that stand on different items must not all land on a short act's last.
            const bool goesRound = !set.acts.empty() && followsAct(store, set);
            track_.goTo(goesRound ? wrapIndex(item - 1, count) : std::min(item, count) - 1, count);
            break;
        }
        default: return;
    }
    reportItem(store, set);
}

void Layer::reportItem(ParameterStore& store, const Set& set) const {
    const std::int64_t count = itemCount(playlist(store, set));
    store.setKnob(id("item"), {1, static_cast<double>(count)});
    store.set(Target{id("item")}, static_cast<double>(wrapIndex(track_.state().position, count) + 1));
}

double Layer::presence(const ParameterStore& store) const {
    const double end = store.number(Target{id("visible")});
    return fade_ ? std::lerp(fade_->from, end, smoothstep(0, 1, fade_->progress)) : end;
}

void Layer::fadeVisibility(const VisibilityFade& fade, const ParameterStore& store) {
    fade_.reset();
    if (fade.length.amount > 0 && fade.from != presence(store)) fade_ = fade;
}

void Layer::advanceFade(double seconds, const MusicalTime& music) {
    if (!fade_) return;
    fade_->progress = progressAfter(fade_->progress, fade_->length, seconds, music);
    if (fade_->progress >= 1) fade_.reset();
}

ClipControls Layer::clipControls(const LayerFrame& frame) const {
    const ModulatedValues& now = frame.modulated;
    const double in = now.number(id("clip_in"));
    const double out = now.number(id("clip_out"));
    return {.rate = now.number(id("clip_rate")),
            .isPaused = now.number(id("clip_pause")) != 0,
            .beats = now.number(id("clip_beats")),
            .mode = static_cast<ClipMode>(now.number(id("clip_mode"))),
            .span = {std::min(in, out), std::max(in, out)},
            .direction = static_cast<ClipDirection>(now.number(id("clip_direction")))};
}

void Layer::reportClip(const PictureTrack::Frame& frame, ParameterStore& store) const {
    if (track_.state().seeksTo) return;
    double share = 0;
    double secondsLeft = 0;
    if (const Playhead* clip = track_.currentClip(frame)) {
        const ClipControls controls = track_.controlsFor(frame, track_.current(frame).value());
        share = clip->hasEnded(controls) ? clip->endShare() : clip->position(controls) / clip->duration;
        secondsLeft = clip->secondsLeft(controls, frame.music);
    }
    constexpr double kTenthsSlack = 1e-4;
    store.set(Target{id("clip_position")}, share);
    store.set(Target{id("clip_left")}, std::max(0.0, std::ceil(secondsLeft * 10 - kTenthsSlack)) / 10);
}

/// An automatic aspect is that of the own image or text, or with a playlist or a generator the output's. It changes as
/// slowly as the picture does.
void Layer::followAspect(const LayerFrame& frame, const PlaylistDescription& current) {
    double aspect = frame.outputAspect;
    const ParameterStore& store = frame.values.store();
    if ((&current == &ownImage_ || &current == &ownText_) && !current.sources->empty()) {
        SourceSpec source = current.sources->front();
        if (source.isText()) source.font = store.text(id("font"));
        const PictureStatus status = frame.loader.request(source, PictureLoader::Need::Now);
        if (status.isReady() && !source.isShader()) aspect = status.aspect;
        if (source.isText()) {
            // The words that are on show keep their size while the next load, and while they fade to nothing.
            if (!status.isReady() || source.name.empty()) return;
            aspect = std::min(aspect, widestTextAspect(frame.outputAspect, store.number(Target{id("scale")})));
        }
    }
    const Value before = frame.values.shown(id("aspect"));
    if (frame.values.store().setAutomaticValue(id("aspect"), aspect) && track_.showing())
        frame.values.startGlide(id("aspect"), before, current.fade.seconds(frame.music));
}

LayerValues Layer::shownValues(const ParameterValues& values) const {
    LayerValues shown;
    // Copying each value costs a set of many layers a tenth of its time.
    const bool glides = values.hasGlideAmong(ids_);
    for (std::size_t row = 0; row < kLayerTable.size(); ++row) {
        if (!glides) {
            shown.setRow(row, values.store()[ids_.first + row].value);
        } else if (kLayerTable[row].kind != Kind::Text) {
            shown.setRow(row, values.shown(ids_.first + row));
        }
    }
    return shown;
}

LayerValues Layer::modulated(LayerValues values, const LayerFrame& frame, double rank) const {
    if (!frame.modulated.modulatesAnyOf(ids_)) return values;
    for (std::size_t row = 0; row < kLayerTable.size(); ++row) {
        if (!frame.modulated.modulates(ids_.first + row)) continue;
        double& number = values.numbers[kLayerOffsets[row]];
        number = frame.modulated.modulate(ids_.first + row, number, rank);
    }
    return values;
}

// A shuffled playlist has no order to keep, so the layer leaps ahead in it. Its look then comes back with other
// pictures, and seldom with those that another look has just shown.
void Layer::putAway(ParameterStore& store, const Set& set) {
    constexpr std::int64_t kLeap = 997;
    if (!track_.hasRun()) return;
    const bool isShuffled = playlist(store, set).order == PlayOrder::Shuffle;
    track_ = PictureTrack({.position = track_.state().position + (isShuffled ? kLeap : 0)});
    reportItem(store, set);
}

void Layer::moveTo(std::int64_t position, ParameterStore& store, const Set& set) {
    track_.moveTo(position);
    reportItem(store, set);
}

void Layer::loadAhead(const ParameterValues& values, const Set& set, PictureLoader& loader) const {
    const PlaylistDescription& current = playlist(values.store(), set);
    if (current.sources->empty()) return;
    for (const StackPlace& place : stackPlaces(shownValues(values), {}, {})) {
        const SourceSpec& source = sourceAt(current, set.seed.value_or(0), track_.state().position + place.item);
        if (source.isFile()) loader.request(source, PictureLoader::Need::Soon);
    }
}

void Layer::advance(const LayerFrame& frame, std::vector<Portal>& portals) {
    ParameterStore& store = frame.values.store();
    const PlaylistDescription& current = playlist(store, frame.set);
    const ShaderUse& transition = current.transition;
    // A camera among the transition's pictures opens once the transition is under way.
    HiddenPartLoader standingBy(frame.loader);
    const bool hasTransition = !transition.file.empty() &&
                               requestShader(standingBy, transition.file, transition.images, PictureLoader::Need::Now);
    const double holdBeats = store.number(Target{id("hold_beats")});
    const double fadeBeats = store.number(Target{id("fade_beats")});
    const PictureTrack::Frame trackFrame{.playlist = current,
                                         .hold = holdBeats > 0 ? Duration{holdBeats, TimeUnit::Beats} : current.hold,
                                         .fade = fadeBeats > 0 ? Duration{fadeBeats, TimeUnit::Beats} : current.fade,
                                         .loader = frame.loader,
                                         .seed = frame.set.seed.value_or(0),
                                         .seconds = frame.seconds,
                                         .music = frame.music,
                                         .clip = clipControls(frame),
                                         .font = store.text(id("font")),
                                         .hasTransition = hasTransition,
                                         .isSeen = frame.isSeen,
                                         .playlists = frame.set.playlists};
    track_.advance(trackFrame);
    reportItem(store, frame.set);
    if (store[id("aspect")].automatic) followAspect(frame, current);

    LayerValues shown = shownValues(frame.values);
    if (fade_) shown["visible"] = 1;
    const LayerValues front = modulated(shown, frame, 0);
    time_ += front["speed"] * frame.masterSpeed * frame.seconds;
    driftTime_ += frame.masterSpeed * frame.seconds;
    const bool usesMask = front.shape() == WindowShape::Mask;
    mask_.advance({.loader = frame.loader,
                   .word = store.text(id("mask_text")),
                   .font = trackFrame.font,
                   .isInUse = usesMask,
                   .ofAct = maskOfAct(static_cast<MaskOrigin>(front["mask_from"]), frame, trackFrame.font)});
    Camera camera = front.isOn("overlay") ? Camera{} : frame.camera;
    const bool hasShapeOfOutput = store[id("aspect")].automatic && shown["aspect"] == frame.outputAspect;
    camera.outputAspect = frame.outputAspect;
    if (hasShapeOfOutput) {
        // Made smaller or moved aside, a backdrop would show its edge.
        camera.layout.size = camera.zoom = 1;
        camera.shift = {};
    }
    const std::string& driftsAs = store.text(id("drift_as"));
    const std::uint64_t driftSeed = driftsAs.empty() ? driftSeed_ : freshIdentity(driftsAs);
    const bool widensToTexts =
        store[id("aspect")].automatic && &current != &ownText_ && &current != &ownImage_ && !usesMask;
    const double widestText = widestTextAspect(frame.outputAspect, store.number(Target{id("scale")}));

    for (const StackPlace& place : stackPlaces(front, camera, mask_.openings())) {
        Portal portal = placePortal(place.rank == 0 ? front : modulated(shown, frame, place.rank), place, camera,
                                    mask_.openings(), time_);
        if (fade_) portal.values["opacity"] *= presence(store);
        if (mask_.isWaiting()) portal.values["opacity"] = 0;
        // Hidden copies keep their pictures too, so that they can appear at once.
        track_.fill(trackFrame, place, portal);
        if (portal.pictures.empty() || portal.values["opacity"] <= 0) continue;
        portal.layer = name_;
        if (usesMask) portal.mask = mask_.state().shown;
        addDrift(portal.values, driftTime_, randomAt(driftSeed, static_cast<std::uint64_t>(place.serial)));
        if (widensToTexts) makeRoomForTexts(portal, widestText, frame.loader);
        anchorPortal(portal, frame.outputAspect, frame.loader);
        portals.push_back(std::move(portal));
    }
    reportClip(trackFrame, store);
}

}  // namespace pvj
