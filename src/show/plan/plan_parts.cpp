#include "show/plan/plan_parts.hpp"

#include "show/look/shader_planner.hpp"

namespace pvj {

void putOverlays(FramePlan& plan, const FramePlan& overlays) {
    plan.portals.insert(plan.portals.end(), overlays.portals.begin(), overlays.portals.end());
    plan.layerShaders.insert(overlays.layerShaders.begin(), overlays.layerShaders.end());
    plan.transitions.insert(overlays.transitions.begin(), overlays.transitions.end());
}

FramePlan emptyMix(const FramePlan& top, std::int64_t number) {
    FramePlan mix;
    mix.seconds = top.seconds;
    mix.background = top.background;
    mix.number = number;
    return mix;
}

void addPart(FramePlan& whole, FramePlan part, Entrance entrance) {
    // The whole is see-through if any part is.
    whole.background.a = std::min(whole.background.a, part.background.a);
    part.entrance = whole.parts.empty() ? Entrance{} : std::move(entrance);
    whole.parts.push_back(std::move(part));
}

void holdPlan(FramePlan& plan, PictureLoader& loader) {
    plan.seconds = 0;
    for (const Portal& portal : plan.portals) {
        for (const PictureShare& share : portal.pictures) loader.request(share.source, PictureLoader::Need::Now);
        if (portal.mask) loader.request(*portal.mask, PictureLoader::Need::Now);
    }
    for (const ShaderRun* run : plan.shaderRuns())
        requestShader(loader, run->file, run->images, PictureLoader::Need::Now);
    for (FramePlan& part : plan.parts) holdPlan(part, loader);
}

void setSound(FramePlan& plan, const std::optional<Sound>& sound) {
    plan.sound = sound;
    for (FramePlan& part : plan.parts) setSound(part, sound);
}

}  // namespace pvj
