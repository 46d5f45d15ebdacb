#include "render/textures/plan_textures.hpp"

#include <cassert>

namespace pvj {

TexturedPlan PlanTextures::prepare(const FramePlan& plan) {
    cache_.update();
    TexturedPlan textured{.plan = plan, .textures = std::vector<PortalTextures>(plan.portals.size())};
    std::vector<ClipPlayers::Use> uses;
    for (std::size_t index = 0; index < plan.portals.size(); ++index) {
        const std::vector<PictureShare>& pictures = plan.portals[index].pictures;
        assert(pictures.size() <= kMaxMixedPictures);
        PortalTextures& textures = textured.textures[index];
        if (const std::optional<SourceSpec>& mask = plan.portals[index].mask) textures.mask = cache_.find(*mask);
        if (textures.mask != nullptr && !textures.mask->outline) textures.mask = nullptr;
        double totalWeight = 0;
        for (const PictureShare& share : pictures) {
            const PictureTexture* picture = cache_.find(share.source);
            if (picture == nullptr) continue;
            PortalTextures::Share& slot = textures.slots[textures.count++];
            slot = {.picture = picture, .weight = share.weight, .isText = share.source.isText()};
            totalWeight += share.weight;
            const double duration = picture->duration;
            if (duration <= 0 && !share.source.isLive()) continue;
            uses.push_back({.source = &share.source,
                            .time = duration > 0 ? share.clipSeconds + share.clipLoops * duration : 0,
                            .span = {.from = share.clipSpan.low * duration,
                                     .to = share.clipSpan.high * duration,
                                     .duration = duration},
                            .colors = static_cast<ClipColors>(plan.portals[index].values["clip_colors"]),
                            .share = &slot});
        }
        if (textures.count == pictures.size() || totalWeight <= 0) continue;
        for (PortalTextures::Share& slot : textures.slots) slot.weight /= totalWeight;
    }

    // The fault may lie with one clip, so clips get another chance once none is on show.
    if (uses.empty()) clipsGuard_.switchOn();
    clipsGuard_.run([&] {
        for (const SourceSpec& stopped : clips_.play(uses, cache_.budget().blocking)) cache_.markStopped(stopped);
    });
    return textured;
}

}  // namespace pvj
