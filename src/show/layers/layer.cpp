#include "show/layers/layer.hpp"

#include "show/layers/playlist.hpp"

namespace pvj {
namespace {

std::int64_t itemCount(const PlaylistDescription& playlist) {
    return std::max<std::int64_t>(static_cast<std::int64_t>(playlist.files.size()), 1);
}

}  // namespace

Layer::Layer(const LayerDescription& description, ParamId first) : first_(first) {
    if (!description.image.empty()) image_.files = {description.image};
}

const PlaylistDescription& Layer::playlist(const ParameterStore& store,
                                           std::span<const PlaylistDescription> playlists) const {
    const double index = store.number(Target{id("playlist")});
    return index < 0 ? image_ : playlists[static_cast<std::size_t>(index)];
}

void Layer::onCommand(ParamId changed, ParameterStore& store, std::span<const PlaylistDescription> playlists) {
    const PlaylistDescription& current = playlist(store, playlists);
    if (changed == id("aspect")) automaticAspect_ = false;
    if (changed == id("clip_restart")) track_.restartClips();
    if (changed == id("next")) track_.step(1);
    if (changed == id("previous")) track_.step(-1);
    if (changed == id("item")) {
        const auto item = static_cast<std::int64_t>(store.number(Target{changed}));
        track_.goTo(std::min(item, itemCount(current)) - 1, itemCount(current));
    }
    if (changed == id("playlist")) track_.step(-track_.position());
    reportItem(store, current);
}

void Layer::takeOverFrom(const Layer& old, bool keepsPicture, const PlaylistDescription& playlist, std::uint64_t seed) {
    const std::int64_t written = track_.position();
    time_ = old.time_;
    track_ = old.track_;
    if (!keepsPicture) return track_.resume(written, 0);
    const std::int64_t count = itemCount(playlist);
    const std::int64_t roundStart = track_.position() - wrapIndex(track_.position(), count);
    // Starting where it was finds an unchanged playlist's picture at once.
    for (std::int64_t ahead = 0; ahead < count && !playlist.files.empty(); ++ahead) {
        const std::int64_t position = roundStart + wrapIndex(track_.position() + ahead, count);
        if (playlist.files[fileIndexAt(playlist, seed, position)] == track_.current())
            return track_.resume(position, track_.held());
    }
}

void Layer::resume(const Progress::OfLayer& progress) {
    time_ = progress.time;
    track_.resume(progress.position, progress.held);
    track_.resumeClip(progress.clipSeconds);
}

void Layer::reportItem(ParameterStore& store, const PlaylistDescription& playlist) const {
    store.setKnob(id("item"), {1, static_cast<double>(itemCount(playlist))});
    store.set(Target{id("item")}, static_cast<double>(wrapIndex(track_.position(), itemCount(playlist)) + 1));
}

void Layer::followAspect(const LayerFrame& frame, const PlaylistDescription& playlist) {
    double aspect = frame.outputAspect;
    if (&playlist == &image_ && !image_.files.empty()) {
        const PictureStatus status = frame.loader.request(image_.files[0], PictureLoader::Need::Now);
        if (status.state == PictureStatus::State::Ready) aspect = status.aspect;
    }
    const Value before = frame.glides.current(frame.store, id("aspect"));
    if (frame.store.set(Target{id("aspect")}, aspect) && !track_.showing().empty()) {
        frame.glides.start(id("aspect"), before, playlist.fade.seconds(frame.music));
    }
}

LayerValues Layer::glidedValues(const LayerFrame& frame) const {
    LayerValues values;
    for (std::size_t row = 0; row < kLayerTable.size(); ++row) {
        const Value value = frame.glides.current(frame.store, first_ + row);
        double* number = &values.numbers[kLayerOffsets[row]];
        if (const auto* color = std::get_if<Color>(&value)) {
            std::ranges::copy(std::array{color->r, color->g, color->b, color->a}, number);
        } else {
            *number = std::get<double>(value);
        }
    }
    return values;
}

LayerValues Layer::modulated(LayerValues values, const LayerFrame& frame, double rank) const {
    for (std::size_t row = 0; row < kLayerTable.size(); ++row) {
        double& number = values.numbers[kLayerOffsets[row]];
        number = frame.modulators.apply(frame.store, first_ + row, number, rank);
    }
    return values;
}

void Layer::advance(const LayerFrame& frame, std::vector<Portal>& portals) {
    const PlaylistDescription& current = playlist(frame.store, frame.playlists);
    const auto now = [&](LayerKey key) {
        return frame.modulators.apply(frame.store, id(key),
                                      std::get<double>(frame.glides.current(frame.store, id(key))));
    };
    const PictureTrack::Frame trackFrame{current,          frame.loader, frame.seed,
                                         frame.seconds,    frame.music,  now("clip_pause") != 0 ? 0 : now("clip_rate"),
                                         now("clip_beats")};
    track_.advance(trackFrame);
    reportItem(frame.store, current);
    if (automaticAspect_) followAspect(frame, current);

    const LayerValues base = glidedValues(frame);
    const LayerValues values = modulated(base, frame, 0);
    time_ += values["speed"] * frame.masterSpeed * frame.seconds;
    for (const StackPlace& place : stackPlaces(values, frame.camera)) {
        Portal portal = placePortal(modulated(base, frame, place.rank), place, frame.camera, time_);
        // Hidden copies keep their pictures too, so that they can appear at once.
        track_.fill(trackFrame, place.serial, place.item, portal);
        if (portal.pictureCount > 0 && portal.values["opacity"] > 0) portals.push_back(portal);
    }
}

}  // namespace pvj
