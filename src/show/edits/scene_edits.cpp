#include "show/edits/each_edit.hpp"

namespace pvj::edits {

void apply(SetWithValues& set, const SetSceneTiming& timing) {
    SceneDescription& scene = set.scenes[requireNamed(set.scenes, "scene", timing.name)];
    scene.fade = timing.fade;
    scene.quantize = timing.quantize;
    scene.transition = timing.transition;
    scene.followsAfterClip = timing.followsAfterClip;
    scene.after = timing.followsAfterClip ? std::nullopt : timing.after;
    scene.energy = timing.energy;
    scene.then = scene.followsOn() ? timing.then : "";
}

void apply(SetWithValues& set, const RenameScene& renaming) {
    requireNewName(namesOf(set.scenes), renaming.name, renaming.newName);
    giveName(set.scenes[requireNamed(set.scenes, "scene", renaming.name)], renaming.newName);
    const auto follow = [&renaming](std::string& name) {
        if (sameName(name, renaming.name)) name = nameInAddress(renaming.newName);
    };
    for (SceneDescription& scene : set.scenes) follow(scene.then);
    for (ActDescription& act : set.acts) std::ranges::for_each(act.scenes, follow);
}

void apply(SetWithValues& set, const SetSceneColor& choice) {
    set.scenes[requireNamed(set.scenes, "scene", choice.name)].color = choice.color;
}

void apply(SetWithValues& set, const MoveScene& move) {
    moveWithin(set.scenes, requireNamed(set.scenes, "scene", move.name), move.places);
}

void apply(SetWithValues& set, const RemoveScene& removal) {
    set.scenes.erase(set.scenes.begin() + static_cast<std::ptrdiff_t>(requireNamed(set.scenes, "scene", removal.name)));
    for (SceneDescription& scene : set.scenes) {
        if (sameName(scene.then, removal.name)) scene.then.clear();
    }
    for (ActDescription& act : set.acts)
        std::erase_if(act.scenes, [&removal](const std::string& name) { return sameName(name, removal.name); });
}

}  // namespace pvj::edits
