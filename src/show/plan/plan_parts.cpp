#include "show/plan/plan_parts.hpp"

#include "show/look/shader_planner.hpp"

namespace pvj {

void putOverlays(FramePlan& plan, const FramePlan& overlays) {
    plan.portals.insert(plan.portals.end(), overlays.portals.begin(), overlays.portals.end());
    plan.layerShaders.insert(overlays.layerShaders.begin(), overlays.layerShaders.end());
    plan.transitions.insert(overlays.transitions.begin(), overlays.transitions.end());
}

FramePlan withAllOverMix(FramePlan plan, FramePlan overlays, OverMix over) {
    plan.portals.resize(plan.portals.size() - std::min(overlays.portals.size(), plan.portals.size()));
    std::ranges::move(over.fullClip, std::back_inserter(plan.portals));
    if (!over.rack.empty()) {
        FramePlan racked = emptyMix(plan, FramePlan::kRack);
        racked.level = plan.level;
        racked.seconds = over.seconds;
        racked.effects = std::move(over.rack);
        racked.cue = std::exchange(plan.cue, {});
        addPart(racked, std::move(plan), {});
        plan = std::move(racked);
    }

    for (Portal& portal : overlays.portals) {
        if (!portal.pictures.back().source.isText()) portal.values["opacity"] *= over.logoPresence;
    }
    std::erase_if(overlays.portals, [](const Portal& portal) { return portal.values["opacity"] <= 0; });
    // A title may darken all that lies under it, and the logo must stay as it is.
    std::ranges::move(over.title, std::back_inserter(plan.portals));
    putOverlays(plan, overlays);
    return plan;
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
