#include "render/textures/plan_textures.hpp"

#include <cassert>

namespace pvj {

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
        uses.push_back({.source = &share.source,
                        .time = duration > 0 ? share.clipSeconds + share.clipLoops * duration : 0,
                        .span = {.from = share.clipSpan.low * duration,
                                 .to = share.clipSpan.high * duration,
                                 .duration = duration},
                        .colors = static_cast<ClipColors>(portal.values["clip_colors"]),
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
    if (!plan.cue.empty()) textured.cue.push_back(find(plan.cue.front(), uses));
    return textured;
}

TexturedPlan PlanTextures::prepareStill(const FramePlan& plan) {
    std::vector<ClipPlayers::Use> notPlayed;
    return find(plan, notPlayed);
}

TexturedPlan PlanTextures::prepare(const FramePlan& plan, Size canvas) {
    // What a camera saw before it closed must not show when it opens again.
    for (const SourceSpec& closed : liveInputs_.takeClosed(frameStart_)) cache_.forget(closed);
    frameStart_ = steadySeconds();
    cache_.update();
    shaders_.update(canvas);
    std::vector<ClipPlayers::Use> uses;
    TexturedPlan textured = find(plan, uses);

    // The fault may lie with one clip, so clips get another chance once none is on show.
    if (uses.empty()) clipsGuard_.switchOn();
    clipsGuard_.run([&] {
        for (const SourceSpec& stopped : clips_.play(uses, cache_.budget().blocking)) cache_.markStopped(stopped);
    });
    return textured;
}

}  // namespace pvj
