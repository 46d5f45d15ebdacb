#include "show/plan_parts.hpp"

#include "show/shader_planner.hpp"

namespace pvj {

FramePlan takeOverlays(FramePlan& plan, const std::set<std::string>& layers) {
    FramePlan overlays;
    overlays.seconds = plan.seconds;
    overlays.background = plan.background;
    const auto stays = [&layers](const Portal& portal) {
        return !portal.isOverlay() || !layers.contains(portal.layer);
    };
    const auto firstOverlay = plan.portals.begin() + static_cast<std::ptrdiff_t>(plan.firstOverlay());
    const auto firstTaken = std::stable_partition(firstOverlay, plan.portals.end(), stays);
    std::move(firstTaken, plan.portals.end(), std::back_inserter(overlays.portals));
    plan.portals.erase(firstTaken, plan.portals.end());
    for (const Portal& portal : overlays.portals) overlays.layerShaders.insert(plan.layerShaders.extract(portal.layer));
    if (!overlays.portals.empty()) overlays.transitions = plan.transitions;
    return overlays;
}

void putOverlays(FramePlan& plan, const FramePlan& overlays) {
    plan.portals.insert(plan.portals.end(), overlays.portals.begin(), overlays.portals.end());
    plan.layerShaders.insert(overlays.layerShaders.begin(), overlays.layerShaders.end());
    plan.transitions.insert(overlays.transitions.begin(), overlays.transitions.end());
}

void addPart(FramePlan& whole, FramePlan part, Entrance entrance) {
    // The whole is see-through if any part is.
    whole.background.a = std::min(whole.background.a, part.background.a);
    part.entrance = whole.parts.empty() ? Entrance{} : std::move(entrance);
    whole.parts.push_back(std::move(part));
}

bool isLoading(const std::string& transition, PictureLoader& loader) {
    if (transition.empty()) return false;
    const PictureStatus status = loader.request(SourceSpec::ofShader(transition), PictureLoader::Need::Now);
    return status.state == PictureStatus::State::Loading;
}

Entrance planEntrance(double progress, const std::string& transition, const MusicalTime& music, PictureLoader& loader) {
    Entrance entrance{.progress = progress};
    if (transition.empty() || !requestShader(loader, transition, {}, PictureLoader::Need::Now)) return entrance;
    // Its time is seconds at 120 beats a minute. That follows the music, and does not jump when the tempo changes.
    entrance.shader = ShaderRun{.place = "/mix/", .file = transition, .time = music.beat / 2};
    return entrance;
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
