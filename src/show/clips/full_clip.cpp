#include "show/clips/full_clip.hpp"

namespace pvj {
namespace {

/// No layer can have this name.
constexpr std::string_view kFullClipLayer = "/clip/full";

Portal portalOverCanvas(double outputAspect, double opacity) {
    Portal portal{.values = LayerValues::cleanOverlay(), .layer = std::string(kFullClipLayer)};
    portal.values["aspect"] = outputAspect;
    portal.values["opacity"] = opacity;
    return portal;
}

}  // namespace

FullClip::FullClip(const State& state)
    : track_(state.track), presence_(state.presence), isOn_(state.isOn), fadeSeconds_(state.fadeSeconds) {}

FullClip::State FullClip::capture() const {
    return {.track = track_.state(), .presence = presence_, .isOn = isOn_, .fadeSeconds = fadeSeconds_};
}

void FullClip::start(const LaunchedClip& clip, double fadeSeconds) {
    track_.launch(clip, 0, fadeSeconds);
    isOn_ = true;
    fadeSeconds_ = fadeSeconds;
}

void FullClip::stop(double fadeSeconds) {
    if (std::exchange(isOn_, false)) fadeSeconds_ = fadeSeconds;
}

std::vector<Portal> FullClip::advance(const LookFrame& frame, const Set& set, PictureFit fit, bool isFrozen) {
    // The black round a clip that is shown whole is kept ready, so that it comes with the clip.
    const bool hasBlackGround =
        fit == PictureFit::Contain && frame.loader.request(SourceSpec::block(), PictureLoader::Need::Now).isReady();
    const double step = fadeSeconds_ > 0 ? std::abs(frame.input.seconds) / fadeSeconds_ : 1;
    presence_ = saturate(presence_ + (isOn_ ? step : -step));
    if (!isOn_ && presence_ <= 0) {
        track_ = {};
        return {};
    }

    MusicalTime music = frame.music;
    if (isFrozen) music.stride = 0;
    const PictureTrack::Frame trackFrame{.playlist = noPlaylist_,
                                         .hold = {},
                                         .fade = {},
                                         .loader = frame.loader,
                                         .seconds = isFrozen ? 0 : frame.input.seconds,
                                         .music = music,
                                         .clip = {},
                                         .playlists = set.playlists};
    track_.advance(trackFrame);
    // The track lets go of a clip that is broken, has cleared, or hands on to the next item.
    if (track_.launched() == nullptr) {
        *this = FullClip(State{});
        return {};
    }

    Portal portal = portalOverCanvas(frame.input.outputAspect, presence_);
    portal.values["fit"] = static_cast<double>(fit);
    track_.fill(trackFrame, {}, portal);
    if (portal.pictures.empty() || portal.values["opacity"] <= 0) return {};
    if (!hasBlackGround) return {portal};
    Portal ground = portalOverCanvas(frame.input.outputAspect, presence_);
    ground.pictures = {{.source = SourceSpec::block(), .weight = 1}};
    ground.values.setRow(LayerKey("text_color").index, Color{0, 0, 0, 1});
    // A text is shown whole, and the block is square.
    ground.values["aspect"] = 1;
    ground.halfHeight = std::max(frame.input.outputAspect, 1.0);
    return {ground, portal};
}

}  // namespace pvj
