#include "live/output/scene_thumbnails.hpp"

#include "live/output/patient_loader.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

/// After so many seconds a scene is drawn with what it has, so that a slow file does not hold up the others.
constexpr double kLongestThumbnailWait = 5;
constexpr int kMostThumbnailTries = 4;
/// Enough for every scene of two decks.
constexpr std::size_t kThumbnailsKept = 2 * kMaxScenes;

std::optional<Look> keptLookOf(const SceneDescription& scene, const Set& set) {
    const Look* look = set.lookNamed(scene.name);
    return look != nullptr && look->keepsChanges ? std::optional(*look) : std::nullopt;
}

bool haveSamePicture(const SceneDescription& a, const SceneDescription& b) {
    return a.isWhole == b.isWhole && a.pictures == b.pictures && a.values == b.values;
}

}  // namespace

SceneThumbnails::ActOnShow::ActOnShow(const Set& set, const std::string& act) : name(act) {
    const PlaylistDescription* playlist = playlistOfAct(set, act);
    if (playlist != nullptr && !playlist->sources->empty()) firstPicture = playlist->sources->front();
}

const SceneThumbnails::Made* SceneThumbnails::find(const SceneDescription& scene, const ActOnShow& act,
                                                   const std::optional<Look>& keptLook) const {
    const Made* best = nullptr;
    for (auto made = made_.rbegin(); made != made_.rend(); ++made) {
        const bool wouldBeBetter = made->act == act || best == nullptr;
        if (!wouldBeBetter || !haveSamePicture(made->scene, scene)) continue;
        if (made->act == act && made->keptLook == keptLook) return &*made;
        if (best == nullptr || best->act != act) best = &*made;
    }
    return best;
}

ShowView::PadPictures SceneThumbnails::of(const Set& set, const std::string& act) const {
    ShowView::PadPictures pictures;
    const ActOnShow onShow(set, act);
    for (const SceneDescription& scene : set.scenes) {
        const Made* made = find(scene, onShow, keptLookOf(scene, set));
        pictures.push_back(made != nullptr ? made->picture : nullptr);
    }
    return pictures;
}

void SceneThumbnails::start(const SceneDescription& scene, int failedTries, const Show& show, Side side) {
    ShowState state = show.capture();
    const ActOnShow act(*show.set(side), show.deck(side).act());
    trial_ = Trial{.scene = scene,
                   .keptLook = keptLookOf(scene, *show.set(side)),
                   .act = act,
                   .deck = Deck(state.deck(side).copyForCue(), state.overlays()),
                   .logo = show.logo(),
                   .failedTries = failedTries};
    trial_->deck.startScene(scene, 0, {.music = {}, .isSeen = false});
}

// Second tries come last, when the files that were slow have had time.
void SceneThumbnails::want(const Show& show, Side side) {
    if (trial_) return;
    const ActOnShow act(*show.set(side), show.deck(side).act());
    const SceneDescription* toTryAgain = nullptr;
    int fewestTries = kMostThumbnailTries;
    for (const SceneDescription& scene : show.set(side)->scenes) {
        if (scene.values->empty()) continue;
        const std::optional<Look> keptLook = keptLookOf(scene, *show.set(side));
        const Made* made = find(scene, act, keptLook);
        if (made == nullptr || made->act != act || made->keptLook != keptLook) return start(scene, 0, show, side);
        if (made->failedTries == 0 || made->failedTries >= fewestTries) continue;
        toTryAgain = &scene;
        fewestTries = made->failedTries;
    }
    if (toTryAgain != nullptr) start(*toTryAgain, fewestTries, show, side);
}

void SceneThumbnails::askForPictures(const FrameInput& input) {
    if (!trial_) return;
    PatientLoader patient(pictures_);
    const LookFrame frame{
        .input = input, .music = {}, .audio = {}, .loader = patient, .logo = trial_->logo, .isSeen = false};
    FramePlan plan = trial_->deck.plan(frame, 0);
    pictures_.update();
    trial_->waitedSeconds += input.seconds;
    const bool isReady = !patient.isWaiting() && trial_->deck.look().parts().hasArrived();
    if (!isReady && trial_->waitedSeconds < kLongestThumbnailWait) return;
    if (!trial_->plan) trial_->failedTries = isReady ? 0 : trial_->failedTries + 1;
    plan.number = renderer_.freshNumber();
    trial_->plan = std::move(plan);
}

void SceneThumbnails::draw(Size canvas) {
    if (!trial_ || !trial_->plan) return;
    const Trial trial = *std::exchange(trial_, std::nullopt);
    made_.push_back({.scene = trial.scene,
                     .keptLook = trial.keptLook,
                     .act = trial.act,
                     .picture = renderer_.draw(pictures_.texturesOf(*trial.plan), canvas),
                     .failedTries = trial.failedTries});
    if (made_.size() > kThumbnailsKept) made_.pop_front();
}

}  // namespace pvj
