#include "live/output/scene_thumbnails.hpp"

#include "show/plan_parts.hpp"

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

ShowView::SceneThumbnails SceneThumbnails::of(const ShowStructure& structure) const {
    ShowView::SceneThumbnails pictures;
    for (const SceneDescription& scene : structure.scenes) {
        const Made* made = find(scene);
        pictures.push_back(made != nullptr ? made->picture : nullptr);
    }
    return pictures;
}

void SceneThumbnails::want(const Deck& deck) {
    const std::vector<SceneDescription>& scenes = deck.look().structure()->scenes;
    for (std::size_t index = 0; index < scenes.size() && !trial_; ++index) {
        if (scenes[index].values->empty() || find(scenes[index]) != nullptr) continue;
        trial_ = Trial{.scene = scenes[index], .deck = deck.copyForCue()};
        const Target recall{deck.look().store().schema().sceneParameter(index, "recall")};
        trial_->deck.apply({.target = recall}, {.music = {}, .isSeen = false});
    }
}

void SceneThumbnails::askForPictures(const FrameInput& input, PictureLoader& loader) {
    if (!trial_) return;
    PatientLoader patient(loader);
    const LookFrame frame{.input = input, .music = {}, .audio = {}, .loader = patient, .isSeen = false};
    FramePlan plan = trial_->deck.plan(frame, 0);
    trial_->waitedSeconds += input.seconds;
    const bool isReady = !patient.isWaiting() && trial_->deck.look().hasArrived();
    if (!isReady && trial_->waitedSeconds < kLongestThumbnailWait) return;
    takeOverlays(plan, trial_->deck.look().overlayNames());
    // With a number of its own it gets no trail from the thumbnail before it.
    plan.look = ++count_;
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
