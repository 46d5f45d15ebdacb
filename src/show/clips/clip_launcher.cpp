#include "show/clips/clip_launcher.hpp"

#include "show/clips/clip_names.hpp"

namespace pvj {

void ClipLauncher::act(ParamId id, const Value& value, bool atOnce, const ParameterStore& controls, Deck& live) {
    const double fadeSeconds = controls.number("/clip/fade");
    if (id == GlobalKey("/clip/stop").index) return stop(fadeSeconds, live);
    if (!controls[id].spec->has(Trait::LaunchesClip) && id != GlobalKey("/clip/release").index) return;

    const std::optional<LaunchedClip> clip = clipChosenBy(value, *live.set(), live.act());
    if (!clip) return;
    if (id == GlobalKey("/clip/release").index) return release(clip->source, fadeSeconds, live);
    waiting_ = {.clip = *clip, .isFull = id == GlobalKey("/clip/full").index, .isDue = atOnce};
}

void ClipLauncher::release(const SourceSpec& source, double fadeSeconds, Deck& live) {
    if (waiting_ && waiting_->clip.source == source) {
        waiting_.reset();
    } else if (full() != nullptr && full()->source == source) {
        full_.stop(fadeSeconds);
    } else {
        live.endLaunch(source, fadeSeconds);
    }
}

void ClipLauncher::stop(double fadeSeconds, Deck& live) {
    if (!waiting_ && full() == nullptr) live.endLaunch(std::nullopt, fadeSeconds);
    waiting_.reset();
    full_.stop(fadeSeconds);
}

void ClipLauncher::startWhatIsDue(const LookFrame& frame, const ParameterStore& controls, Deck& live) {
    if (!waiting_) return;
    const PictureStatus status = frame.loader.request(waiting_->clip.source, PictureLoader::Need::Now);
    waiting_->isDue =
        waiting_->isDue || isOnGrid(static_cast<Quantize>(controls.number("/clip/quantize")), frame.music);
    if (!waiting_->isDue || status.state == PictureStatus::State::Loading) return;

    const Launch launch = *waiting_;
    waiting_.reset();
    if (!status.isReady()) return;
    const double fadeSeconds = controls.number("/clip/fade");
    if (launch.isFull) return full_.start(launch.clip, fadeSeconds);
    full_.stop(fadeSeconds);
    live.launch(launch.clip, fadeSeconds);
}

std::vector<Portal> ClipLauncher::advanceFull(const LookFrame& frame, const ParameterStore& controls, const Set& set) {
    return full_.advance(frame, set, static_cast<PictureFit>(controls.number("/clip/fit")),
                         controls.number("/master/freeze") != 0);
}

PadState ClipLauncher::padState(const Value& choice, bool isFull, const Deck& deck) const {
    const auto* name = std::get_if<std::string>(&choice);
    // This runs for each lit pad in each frame, so a name is not looked up. A pad is lit by any file that it fits.
    const auto chooses = [&](const SourceSpec& source) {
        if (name != nullptr) return fitsClipName(*name, source);
        const std::optional<LaunchedClip> chosen = clipChosenBy(choice, *deck.set(), deck.act());
        return chosen && chosen->source.name == source.name;
    };
    if (waiting_ && waiting_->isFull == isFull && chooses(waiting_->clip.source)) return PadState::Waiting;
    if (isFull && full() != nullptr && chooses(full()->source)) return PadState::Playing;
    if (const std::optional<SourceSpec> shown = isFull ? std::nullopt : deck.pictureOfAct(); shown && chooses(*shown))
        return PadState::Playing;
    return name != nullptr || clipChosenBy(choice, *deck.set(), deck.act()) ? PadState::Idle : PadState::Empty;
}

}  // namespace pvj
