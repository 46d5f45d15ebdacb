// The part of Show that lets one show take over from another.
#include "base/text.hpp"
#include "show/show.hpp"

namespace pvj {
namespace {

template <typename Named>
std::optional<std::size_t> indexNamed(const std::vector<Named>& things, const std::string& name) {
    const auto found = std::ranges::find(things, name, &Named::name);
    return found == things.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - things.begin()));
}

}  // namespace

ShowDescription Show::describe(bool withFiles) const {
    ShowDescription description{description_.seed,   {},
                                description_.layers, description_.modulators,
                                description_.scenes, currentSettings(isWritable)};
    for (const PlaylistDescription& list : description_.playlists) {
        description.playlists.push_back({list.name, list.sources, withFiles ? list.files : std::vector<std::string>{},
                                         list.order, list.hold, list.fade});
    }
    return description;
}

void Show::takeClockFrom(const Show& old) {
    clock_ = old.clock_;
    audio_ = old.audio_;
    for (const GlobalKey key : {GlobalKey("/master/level"), GlobalKey("/master/blackout"), GlobalKey("/shift")})
        store_.set(key, old.store_.number(key));
    if (static_cast<TempoSource>(old.store_.number("/tempo/source")) == TempoSource::Internal) return;
    store_.set("/tempo/source", old.store_.number("/tempo/source"));
    store_.set("/tempo/bpm", old.store_.number("/tempo/bpm"));
}

void Show::takeOverFrom(const Show& old, const std::set<std::string>& edited) {
    clock_ = old.clock_;
    audio_ = old.audio_;
    flight_ = old.flight_;
    distanceFlown_ = old.distanceFlown_;
    plan_ = old.plan_;
    started_ = old.started_;

    std::vector<Setting> kept =
        old.currentSettings([](const Spec& spec) { return isWritable(spec) || spec.role == Role::Transient; });
    std::erase_if(kept, [&edited](const Setting& setting) {
        return edited.contains(setting.address) || setting.address == "/selection/slot";
    });
    applySettings(kept, [this](Target target, const Value& value) { apply({target, value, {}}); });

    for (std::size_t index = 0; index < layers_.size(); ++index) {
        const std::optional<std::size_t> before = indexNamed(old.description_.layers, description_.layers[index].name);
        if (!before) continue;
        const Layer& previous = old.layers_[*before];
        const bool keepsPicture = !edited.contains(store_[layers_[index].id("item")].address) &&
                                  !edited.contains(store_[layers_[index].id("playlist")].address);
        layers_[index].takeOverFrom(previous, keepsPicture, playlistOf(index), description_.seed.value_or(0));
        if (layers_[index].hasAutomaticAspect())
            store_.set(Target{layers_[index].id("aspect")}, old.store_[previous.id("aspect")].value);
        if (static_cast<double>(*before + 1) == old.store_.number("/selection/slot"))
            select(static_cast<double>(index + 1));
    }
    for (std::size_t index = 0; index < description_.modulators.size(); ++index) {
        if (const auto before = indexNamed(old.description_.modulators, description_.modulators[index].name))
            modulators_[index] = old.modulators_[*before];
    }
    if (const std::optional<std::size_t> active = old.scenes_.active()) {
        if (const auto now = indexNamed(description_.scenes, old.description_.scenes[*active].name))
            scenes_.markActive(*now, store_);
    }
    scenes_.continueMorphs(old.scenes_, [&](ParamId id) {
        return edited.contains(old.store_[id].address) ? std::nullopt : store_.resolve(old.store_[id].address);
    });
}

Progress Show::progress() const {
    Progress progress{clock_.sourceBeat(),
                      flight_.cycles(),
                      distanceFlown_,
                      store_.number("/scene/current"),
                      store_.number("/selection/slot"),
                      {},
                      {}};
    for (const Layer& layer : layers_) progress.layers.push_back(layer.progress());
    for (std::size_t index = 0; index < description_.modulators.size(); ++index)
        progress.phases.push_back(modulators_[index].cycles());
    return progress;
}

void Show::resume(const Progress& progress) {
    clock_.resume(progress.beat);
    flight_ = Phase(progress.flown);
    distanceFlown_ = progress.distanceFlown;
    if (progress.scene >= 1 && progress.scene <= static_cast<double>(scenes_.count()))
        scenes_.markActive(static_cast<std::size_t>(progress.scene) - 1, store_);
    select(progress.selection);
    for (std::size_t index = 0; index < std::min(layers_.size(), progress.layers.size()); ++index)
        layers_[index].resume(progress.layers[index]);
    for (std::size_t index = 0; index < std::min(description_.modulators.size(), progress.phases.size()); ++index)
        modulators_[index].resume(progress.phases[index]);
}

}  // namespace pvj
