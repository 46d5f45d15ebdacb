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
    glides_ = Glides(store_.all().size());
    select(1);

    // Choosing a playlist returns to its start, so `item` has to come after it.
    for (const bool items : {false, true}) {
        for (const Setting& setting : description_.settings) {
            const std::optional<Target> target = store_.resolve(setting.address);
            if (target && (store_.spec(*target).name == "item") == items) Show::apply({*target, setting.value, {}});
        }
    }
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
    if (spec.kind == Kind::Trigger) {
        if (*value == Value(1.0)) fire(id);
        return;
    }

    const Value showing = glides_.current(store_, id);
    const bool changed = store_.set(command.target, *value, command.origin);
    if (changed && spec.continuous()) glides_.start(id, showing, command.glide);
    if (layer && (changed || spec.continuous())) layers_[*layer].onCommand(id, store_, description_.playlists);
    if (is(id, "/selection/slot")) select(store_.number("/selection/slot"));
}

void Show::fire(ParamId id) {
    if (const std::optional<std::size_t> layer = store_.layerOf(id)) {
        if (id == layers_[*layer].id("select")) select(static_cast<double>(*layer + 1));
        layers_[*layer].onCommand(id, store_, description_.playlists);
    } else if (is(id, "/selection/next") || is(id, "/selection/previous")) {
        const double step = is(id, "/selection/next") ? 1 : -1;
        select(1 + wrap(store_.number("/selection/slot") - 1 + step,
                        store_.knob({GlobalKey("/selection/slot").index}).high));
    }
}

void Show::select(double slot) {
    slot = store_.knob({GlobalKey("/selection/slot").index}).clamp(slot);
    store_.set("/selection/slot", slot);
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        store_.set(Target{layers_[index].id("selected")}, static_cast<double>(index + 1) == slot ? 1.0 : 0.0);
    }
}

double Show::effective(GlobalKey key) const {
    return std::get<double>(glides_.current(store_, key.index));
}

const FramePlan& Show::advance(const FrameInput& input, PictureShelf& shelf) {
    music_.bpm = store_.number("/tempo/bpm");
    music_.beat += input.seconds * music_.bpm / 60;
    store_.set("/tempo/beat", music_.beat);
    glides_.advance(input.seconds);

    if (store_.number("/master/freeze") != 0 && started_) {
        for (const Layer& layer : layers_) layer.track().keep(shelf);
    } else {
        plan_.background = std::get<Color>(glides_.current(store_, GlobalKey("/master/background").index));
        planPortals(input, shelf);
    }
    plan_.level = store_.number("/master/blackout") != 0 ? 0 : effective("/master/level");
    return plan_;
}

void Show::planPortals(const FrameInput& input, PictureShelf& shelf) {
    const double parallax = effective("/camera/parallax");
    const Camera camera{effective("/camera/x") + parallax * effective("/camera/mouse_x"),
                        effective("/camera/y") + parallax * effective("/camera/mouse_y"), effective("/camera/z")};
    const LayerFrame frame{store_,
                           glides_,
                           shelf,
                           description_.playlists,
                           description_.seed.value_or(0),
                           input.seconds,
                           music_,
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
    if (portals.size() > kMostPortals) portals.erase(portals.begin(), portals.end() - kMostPortals);

    // A show that starts frozen holds its first whole picture, not the empty one before the files have loaded.
    started_ = started_ || store_.number("/master/freeze") == 0 ||
               std::ranges::all_of(layers_, [](const Layer& layer) { return layer.track().hasArrived(); });
}

}  // namespace pvj
