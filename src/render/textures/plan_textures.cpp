#include "render/textures/plan_textures.hpp"

#include <cassert>

namespace pvj {
namespace {

ClipSpan spanOf(const PictureShare& share, double duration) {
    ClipSpan span{.from = share.clipSpan.low * duration, .to = share.clipSpan.high * duration, .duration = duration};
    if (duration > 0 && share.clipDirection == ClipDirection::Reverse) span.laps = ClipSpan::Laps::Backwards;
    if (duration > 0 && share.clipDirection == ClipDirection::Bounce) span.laps = ClipSpan::Laps::Alternate;
    return span;
}

/// By its size, and less for one that lies far out. Fades do not count, or every clip would start slowly.
double prominenceOf(const Portal& portal) {
    const double height = std::min(std::abs(portal.halfHeight), 1.0);
    const double outside = std::max(std::hypot(portal.centerX, portal.centerY) - std::abs(portal.halfHeight) - 1, 0.0);
    return height * height / (1 + outside * outside);
}

/// A generator has no picture either, until it has run.
bool isLateClip(const PortalTextures::Share& share) {
    return share.picture == nullptr && !share.planned->source.isShader();
}

}  // namespace

void PlanTextures::keepAtHand(std::span<const ClipAtHand> clips) {
    // A render waits for whatever it needs.
    if (!cache_.budget().blocking) atHand_.setList(clips);
}

void PlanTextures::requestAtHand() {
    // Compiled shaders have no budget of memory, so their number is bounded.
    int shadersLeft = 16;
    for (const ClipAtHand& clip : atHand_.list()) {
        if (clip.source.isLive()) continue;
        if (!clip.source.isShader()) {
            cache_.keepAtHand(clip.source);
        } else if (shadersLeft-- > 0) {
            shaders_.cache.request(clip.source.name, Need::Soon);
        }
    }
}

PictureStatus PlanTextures::request(const SourceSpec& source, Need need) {
    if (source.isShader()) return shaders_.cache.request(source.name, need);
    if (source.isLive() && !liveInputs_.admits(source, need, frameStart_))
        return {.state = PictureStatus::State::Closed};
    return cache_.request(source, need);
}

void PlanTextures::findPictures(const Portal& portal, PortalTextures& textures,
                                std::vector<ClipPlayers::Use>& uses) const {
    assert(portal.pictures.size() <= kMaxMixedPictures);
    if (portal.mask) textures.mask = cache_.find(*portal.mask);
    if (textures.mask != nullptr && !textures.mask->outline) textures.mask = nullptr;
    for (const PictureShare& share : portal.pictures) {
        const PictureTexture* picture = cache_.find(share.source);
        if (picture == nullptr && !share.source.isShader()) continue;
        PortalTextures::Share& slot = textures.slots[textures.count++];
        slot = {.picture = picture, .weight = share.weight, .isText = share.source.isText(), .planned = &share};
        const double duration = picture != nullptr ? picture->duration : 0;
        if (duration <= 0 && !share.source.isLive()) continue;
        const ClipSpan span = spanOf(share, duration);
        uses.push_back({.source = &share.source,
                        .time = duration > 0 ? span.timeAt(share.clipSeconds, share.clipLoops) : 0,
                        .span = span,
                        .colors = static_cast<ClipColors>(portal.values["clip_colors"]),
                        .prominence = prominenceOf(portal),
                        .share = &slot});
    }
    if (textures.count < portal.pictures.size()) textures.shareOutWeights();
}

/// A clip among them plays round and round, at the speed of the effects.
void PlanTextures::findInputImages(TexturedPlan& textured, std::vector<ClipPlayers::Use>& uses) const {
    for (const ShaderRun* run : textured.plan.shaderRuns()) {
        for (const auto& [name, file] : run->images) {
            TexturedPlan::InputImage& image = textured.inputImages[run->place + name];
            image.source = SourceSpec::forShader(file);
            image.share.picture = cache_.find(image.source);
            if (image.share.picture == nullptr) continue;
            const double duration = image.share.picture->duration;
            if (duration <= 0 && !image.source.isLive()) continue;
            uses.push_back({.source = &image.source,
                            .time = duration > 0 ? std::abs(run->time) : 0,
                            .span = {.to = duration, .duration = duration},
                            .share = &image.share});
        }
    }
}

/// The cue comes last, so that the wall has the first claim to players and uploads.
TexturedPlan PlanTextures::find(const FramePlan& plan, std::vector<ClipPlayers::Use>& uses) {
    TexturedPlan textured{.plan = plan,
                          .textures = std::vector<PortalTextures>(plan.portals.size()),
                          .pictures = &cache_,
                          .shaders = &shaders_};
    for (std::size_t index = 0; index < plan.portals.size(); ++index)
        findPictures(plan.portals[index], textured.textures[index], uses);
    findInputImages(textured, uses);
    // The uses point into each plan's vector and map, which a move leaves where they are and a copy would not.
    textured.parts.reserve(plan.parts.size());
    for (const FramePlan& part : plan.parts) textured.parts.push_back(find(part, uses));
    const std::size_t usesOfWall = uses.size();
    if (!plan.cue.empty()) textured.cue.push_back(find(plan.cue.front(), uses));
    for (ClipPlayers::Use& use : std::span(uses).subspan(usesOfWall)) use.isInCue = true;
    return textured;
}

const PictureTexture* PlanTextures::lastPictureOf(const SourceSpec& source) const {
    if (const PictureTexture* played = clips_.lastPictureOf(source)) return played;
    const PictureTexture* still = cache_.find(source);
    return still != nullptr && still->duration <= 0 && source.isFile() ? still : nullptr;
}

// A clip whose run starts elsewhere than on its first frame has no picture until its decoder is there. It is left out
// of its portal's mix until then. If that leaves nothing, the portal keeps what it showed before, so that a cut does
// not open a hole.
void PlanTextures::coverLateClips(TexturedPlan& textured, std::size_t& portalIndex) {
    shown_.resize(std::max(shown_.size(), portalIndex + textured.textures.size()));
    for (std::size_t index = 0; index < textured.textures.size(); ++index) {
        PortalTextures& textures = textured.textures[index];
        const std::string& layer = textured.plan.portals[index].layer;
        Shown& shown = shown_[portalIndex++];
        if (textures.count == 0) continue;
        if (std::ranges::all_of(textures.shares(), isLateClip)) {
            textures.slots[0].picture = shown.layer == layer ? lastPictureOf(shown.source) : nullptr;
            textures.slots[0].weight = 1;
            textures.count = textures.slots[0].picture != nullptr ? 1 : 0;
            continue;
        }
        if (std::ranges::any_of(textures.shares(), isLateClip)) {
            const auto end =
                std::remove_if(textures.slots.begin(), textures.slots.begin() + textures.count, isLateClip);
            textures.count = static_cast<std::size_t>(end - textures.slots.begin());
            textures.shareOutWeights();
        }
        shown.layer = layer;
        shown.source = std::ranges::max(textures.shares(), {}, &PortalTextures::Share::weight).planned->source;
    }
    for (TexturedPlan& part : textured.parts) coverLateClips(part, portalIndex);
    for (TexturedPlan& cue : textured.cue) coverLateClips(cue, portalIndex);
}

TexturedPlan PlanTextures::prepareStill(const FramePlan& plan) {
    std::vector<ClipPlayers::Use> notPlayed;
    return find(plan, notPlayed);
}

TexturedPlan PlanTextures::prepare(const FramePlan& plan, Size canvas) {
    // What a camera saw before it closed must not show when it opens again.
    for (const SourceSpec& closed : liveInputs_.takeClosed(frameStart_)) cache_.forget(closed);
    frameStart_ = steadySeconds();
    requestAtHand();
    cache_.update();
    shaders_.update(canvas);
    std::vector<ClipPlayers::Use> uses;
    TexturedPlan textured = find(plan, uses);

    // The fault may lie with one clip, so clips get another chance once none is on show.
    if (uses.empty()) clipsGuard_.switchOn();
    clipsGuard_.run([&] {
        for (const SourceSpec& stopped : clips_.play(uses, clipBudget_, cache_.budget().blocking))
            cache_.markStopped(stopped);
        const bool hasRoom = !cache_.isBusy() && cache_.uploadedLastFrame() == 0 && !clips_.isStarting();
        atHand_.update(clipBudget_.atHandBytes, hasRoom);
    });
    std::size_t portals = 0;
    coverLateClips(textured, portals);
    shown_.resize(portals);
    return textured;
}

}  // namespace pvj
