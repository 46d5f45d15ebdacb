#include "show/show.hpp"

namespace pvj {
namespace {

bool is(ParamId id, GlobalKey key) {
    return id == key.index;
}

}  // namespace

Show::Show(ShowDescription description) : description_(std::move(description)) {
    std::vector<std::string> playlistNames;
    for (const PlaylistDescription& playlist : description_.playlists) playlistNames.push_back(playlist.name);
    store_.setPlaylistNames(playlistNames);
    for (const LayerDescription& layer : description_.layers) addLayer(layer);
    store_.setKnob(GlobalKey("/selection/slot").index, {1, std::max(static_cast<double>(layers_.size()), 1.0)});
    modulators_.build(description_, store_);
    for (const SceneDescription& scene : description_.scenes) scenes_.add(scene, store_);
    glides_.resize(store_.all().size());
    select(1);
    applySettings(description_.settings, [this](Target target, const Value& value) {
        Show::apply({target, value, {}});
    });
}

void Show::addLayer(const LayerDescription& layer) {
    layers_.emplace_back(layer, store_.addOwner("layer", layer.name, kLayerTable));
    // -1 stands for the layer's own image, and no knob leads back to it.
    const ParamId playlist = layers_.back().id("playlist");
    const double last = static_cast<double>(description_.playlists.size()) - 1;
    store_.setKnob(playlist, {-1, -1});
    store_.set(Target{playlist}, -1.0);
    store_.setKnob(playlist, {std::min(0.0, last), last});
}

void Show::apply(const Command& command) {
    const ParamId id = command.target.id;
    const Spec& spec = *store_[id].spec;
    const std::optional<std::size_t> layer = store_.layerOf(id);
    if (layer && id == layers_[*layer].id("aspect") && command.value == Value("auto")) {
        layers_[*layer].useAutomaticAspect();
        return;
    }
    const std::optional<Value> value = store_.coerce(command.target, command.value);
    if (!value || spec.readOnly()) return;
    if (spec.role == Role::Action) {
        if (*value != Value(0.0)) act(id, std::get<double>(*value), command.age);
        return;
    }

    // A knob grabbed in mid-morph takes over, and the picture glides to it from where the morph had got to.
    constexpr double kGrabGlide = 0.3;
    const bool grabbed = scenes_.letGo(id);
    const Value showing = glides_.current(store_, id);
    const bool changed = store_.set(command.target, *value, command.origin);
    if (changed && spec.continuous())
        glides_.start(id, showing, grabbed ? std::max(command.glide, kGrabGlide) : command.glide);
    if (layer && (changed || spec.continuous())) layers_[*layer].onCommand(id, store_, description_.playlists);
    if (is(id, "/selection/slot")) select(store_.number("/selection/slot"));
}

void Show::act(ParamId id, double value, double age) {
    if (const std::optional<std::size_t> layer = store_.layerOf(id)) {
        if (id == layers_[*layer].id("select")) select(static_cast<double>(*layer + 1));
        layers_[*layer].onCommand(id, store_, description_.playlists);
    } else if (const std::optional<std::size_t> scene = scenes_.ownerOf(id)) {
        store_[id].spec->name == "store" ? storeScene(*scene) : recall(*scene);
    } else if (is(id, "/scene/recall") || is(id, "/scene/store")) {
        is(id, "/scene/store") ? storeScene(static_cast<std::size_t>(value) - 1)
                               : recall(static_cast<std::size_t>(value) - 1);
    } else if (is(id, "/scene/next") || is(id, "/scene/previous")) {
        const int step = is(id, "/scene/next") ? 1 : -1;
        if (const std::optional<std::size_t> next = scenes_.neighbour(description_.scenes, step)) recall(*next);
    } else if (is(id, "/selection/next") || is(id, "/selection/previous")) {
        const double step = is(id, "/selection/next") ? 1 : -1;
        select(1 + wrap(store_.number("/selection/slot") - 1 + step,
                        store_.knob({GlobalKey("/selection/slot").index}).high));
    } else {
        modulators_.fire(id);
        actOnTempo(id, age);
    }
}

void Show::actOnTempo(ParamId id, double age) {
    constexpr double kNudgeSeconds = 0.01;
    if (is(id, "/tempo/tap")) clock_.tap(age);
    if (is(id, "/tempo/downbeat")) clock_.markDownbeat(age);
    if (is(id, "/tempo/nudge_forward")) clock_.nudge(kNudgeSeconds);
    if (is(id, "/tempo/nudge_back")) clock_.nudge(-kNudgeSeconds);
    if (is(id, "/tempo/half")) store_.set("/tempo/bpm", store_.number("/tempo/bpm") / 2);
    if (is(id, "/tempo/double")) store_.set("/tempo/bpm", store_.number("/tempo/bpm") * 2);
}

void Show::select(double slot) {
    slot = store_.knob({GlobalKey("/selection/slot").index}).clamp(slot);
    store_.set("/selection/slot", slot);
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        store_.set(Target{layers_[index].id("selected")}, static_cast<double>(index + 1) == slot ? 1.0 : 0.0);
    }
}

double Show::effective(ParamId id) const {
    return modulators_.apply(store_, id, std::get<double>(glides_.current(store_, id)));
}

double Show::shownTempo(double heard, double shown) {
    constexpr double kSteadyWithin = 0.02;
    return std::abs(heard - shown) < kSteadyWithin
               ? shown
               : kGlobalTable[GlobalKey("/tempo/bpm").index].limits.clamp(std::round(heard * 100) / 100);
}

void Show::keepTime(const FrameInput& input) {
    if (input.beat) store_.set("/tempo/bpm", shownTempo(input.beat->bpm, store_.number("/tempo/bpm")));
    const MusicalTime& music = clock_.advance(input.seconds, store_.number("/tempo/bpm"),
                                              store_.number("/tempo/offset") / 1000 + input.lag, input.beat);
    if (const std::optional<double> tapped = clock_.takeTappedTempo())
        store_.set("/tempo/bpm", std::round(*tapped * 10) / 10);
    store_.set("/tempo/beat", music.beat);
    store_.set("/tempo/locked", input.beat && input.beat->beat ? 1 : 0);
    store_.set("/tempo/pulse", wrap(music.beat, 1) < (wrap(music.beat, music.beatsPerBar) < 1 ? 0.5 : 0.2) ? 1 : 0);
}

void Show::listen(const FrameInput& input) {
    for (std::size_t band = 0; band < audio_.bands.size(); ++band) {
        double& level = audio_.bands[band];
        const double heard = input.audio.bands[band];
        const double lag = heard > level ? store_.number("/audio/attack") : store_.number("/audio/release");
        level = std::lerp(heard, level, lag > 0 ? std::exp(-std::abs(input.seconds) / lag) : 0);
        if (level < 1e-4) level = 0;
        store_.set(Target{GlobalKey("/audio/level").index + band}, level);
    }
    audio_.onset = input.audio.onset;
    if (audio_.onset) store_.set("/audio/onsets", store_.number("/audio/onsets") + 1);
}

const FramePlan& Show::advance(const FrameInput& input, PictureLoader& loader) {
    keepTime(input);
    listen(input);
    const MusicalTime& music = clock_.music();
    if (const std::optional<Scenes::Due> due =
            scenes_.takeDue(description_.scenes, store_, music, description_.seed.value_or(0))) {
        // This frame's whole length is about to be added, though the scene began within it.
        startScene(due->index, (due->lateBeats - music.stride) * 60 / music.bpm);
    }
    scenes_.advance(store_, input.seconds, music);
    glides_.advance(input.seconds);
    modulators_.advance(store_, glides_, input.seconds, music, audio_);

    plan_.seconds = 0;
    if (store_.number("/master/freeze") != 0 && started_) {
        for (const Layer& layer : layers_) layer.track().keep(loader);
    } else {
        plan_.background = std::get<Color>(glides_.current(store_, GlobalKey("/master/background").index));
        plan_.grade = {wrap(effective("/master/hue"), 360), effective("/master/saturation"),
                       effective("/master/brightness")};
        plan_.trailSeconds = 2 * std::pow(effective("/master/trails"), 2);
        plan_.trailZoom = effective("/master/trail_zoom");
        plan_.seconds = input.seconds;
        planPortals(input, loader);
    }
    plan_.level = store_.number("/master/blackout") != 0 ? 0 : effective("/master/level");
    return plan_;
}

Camera Show::moveCamera(double seconds) {
    const double before = flight_.cycles();
    flight_.advance(effective("/camera/fly"), static_cast<TimeUnit>(store_.number("/camera/fly_unit")), seconds,
                    clock_.music());
    distanceFlown_ += std::abs(flight_.cycles() - before);
    const double part = wrap(flight_.cycles(), 1);
    const double surge = effective("/camera/fly_surge") * (1 - std::pow(1 - part, 3) - part);
    const double parallax = effective("/camera/parallax");
    return {effective("/camera/x") + parallax * effective("/camera/mouse_x"),
            effective("/camera/y") + parallax * effective("/camera/mouse_y"), effective("/camera/z"),
            flight_.cycles() + surge, distanceFlown_};
}

void Show::planPortals(const FrameInput& input, PictureLoader& loader) {
    const Camera camera = moveCamera(input.seconds);
    const LayerFrame frame{store_,
                           glides_,
                           modulators_,
                           loader,
                           description_.playlists,
                           description_.seed.value_or(0),
                           input.seconds,
                           clock_.music(),
                           effective("/master/speed"),
                           input.outputAspect,
                           camera};
    const auto isSolo = [this](const Layer& layer) { return store_.number(Target{layer.id("solo")}) != 0; };
    const bool anySolo = std::ranges::any_of(layers_, isSolo);

    std::vector<Portal>& portals = plan_.portals;
    portals.clear();
    for (Layer& layer : layers_) {
        const auto before = static_cast<std::ptrdiff_t>(portals.size());
        layer.advance(frame, portals);
        // At equal depth the later one is in front, and a stack's first copy is its front.
        std::reverse(portals.begin() + before, portals.end());
        if (anySolo && !isSolo(layer)) portals.erase(portals.begin() + before, portals.end());
    }
    std::stable_sort(portals.begin(), portals.end(),
                     [](const Portal& a, const Portal& b) { return a.distance > b.distance; });
    if (portals.size() > kMaxPortals) portals.erase(portals.begin(), portals.end() - kMaxPortals);

    // A show that starts frozen holds its first whole picture, not the empty one before the files have loaded.
    started_ = started_ || store_.number("/master/freeze") == 0 ||
               std::ranges::all_of(layers_, [](const Layer& layer) { return layer.track().hasArrived(); });
}

}  // namespace pvj
