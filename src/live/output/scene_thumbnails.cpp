#include "live/output/scene_thumbnails.hpp"

namespace pvj {
namespace {

constexpr int kThumbnailSide = 256;
constexpr double kLongestThumbnailWait = 5;
/// Enough for every scene of two sets.
constexpr std::size_t kThumbnailsKept = 2 * kMaxScenes;

/// A thumbnail's pictures are never more urgent than the show's next ones.
class PatientLoader : public PictureLoader {
public:
    explicit PatientLoader(PictureLoader& inner) : inner_(inner) {}
    PictureStatus request(const SourceSpec& source, Need need) override {
        PictureStatus status = inner_.request(source, Need::Soon);
        isWaiting_ = isWaiting_ || (need == Need::Now && status.state == PictureStatus::State::Loading);
        return status;
    }
    bool isWaiting() const { return isWaiting_; }

private:
    PictureLoader& inner_;
    bool isWaiting_ = false;
};

}  // namespace

const SceneThumbnails::Made* SceneThumbnails::find(const SceneDescription& scene) const {
    const auto hasSamePicture = [&scene](const Made& made) {
        return made.scene.isWhole == scene.isWhole && made.scene.pictures == scene.pictures &&
               made.scene.values == scene.values;
    };
    const auto found = std::ranges::find_if(made_, hasSamePicture);
    return found == made_.end() ? nullptr : &*found;
}

ShowView::SceneThumbnails SceneThumbnails::of(const Set& set) const {
    ShowView::SceneThumbnails pictures;
    for (const SceneDescription& scene : set.scenes) {
        const Made* made = find(scene);
        pictures.push_back(made != nullptr ? made->picture : nullptr);
    }
    return pictures;
}

void SceneThumbnails::want(const Show& show, Side side) {
    const std::vector<SceneDescription>& scenes = show.set(side)->scenes;
    for (std::size_t index = 0; index < scenes.size() && !trial_; ++index) {
        if (scenes[index].values->empty() || find(scenes[index]) != nullptr) continue;
        ShowState state = show.capture();
        trial_ = Trial{.scene = scenes[index], .deck = Deck(state.deck(side).copyForCue(), state.overlays())};
        trial_->deck.startScene(scenes[index], 0, {.music = {}, .isSeen = false});
    }
}

void SceneThumbnails::askForPictures(const FrameInput& input, PictureLoader& loader) {
    if (!trial_) return;
    PatientLoader patient(loader);
    const LookFrame frame{.input = input, .music = {}, .audio = {}, .loader = patient, .isSeen = false};
    FramePlan plan = trial_->deck.plan(frame, 0);
    trial_->waitedSeconds += input.seconds;
    const bool isReady = !patient.isWaiting() && trial_->deck.look().parts().hasArrived();
    if (!isReady && trial_->waitedSeconds < kLongestThumbnailWait) return;
    // With a number of its own it gets no trail from the thumbnail before it.
    plan.number = ++count_;
    trial_->plan = std::move(plan);
}

void SceneThumbnails::draw(PlanTextures& textures, Size canvas) {
    if (!trial_ || !trial_->plan) return;
    const Trial trial = *std::exchange(trial_, std::nullopt);
    const gl::RenderTarget& target = gl::resized(target_, shrunkTo(canvas, kThumbnailSide), GL_RGBA8);
    renderer_.draw(textures.prepareStill(*trial.plan), {.framebuffer = target.framebuffer(), .size = target.size()});
    copies_.copy(target.framebuffer(), target.size());
    made_.push_back({.scene = trial.scene, .picture = copies_.newest()});
    if (made_.size() > kThumbnailsKept) made_.pop_front();
}

}  // namespace pvj
