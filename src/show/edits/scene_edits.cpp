#include "base/named.hpp"
#include "show/edits/each_edit.hpp"

namespace pvj::edits {

void apply(ShowDescription& show, const SetSceneTiming& timing) {
    const std::optional<std::size_t> index = indexNamed(show.scenes, timing.name);
    if (!index) return;
    SceneDescription& scene = show.scenes[*index];
    scene.fade = timing.fade;
    scene.quantize = timing.quantize;
    scene.transition = timing.transition;
    scene.followsAfterClip = timing.followsAfterClip;
    scene.after = timing.followsAfterClip ? std::nullopt : timing.after;
    scene.energy = timing.energy;
    scene.then = scene.followsOn() ? timing.then : "";
}

void apply(ShowDescription& show, const RenameScene& renaming) {
    if (!renameIn(show.scenes, renaming.name, renaming.newName)) return;
    for (SceneDescription& scene : show.scenes) {
        if (sameName(scene.then, renaming.name)) scene.then = renaming.newName;
    }
}

void apply(ShowDescription& show, const MoveScene& move) {
    moveNamed(show.scenes, move.name, move.places);
}

void apply(ShowDescription& show, const RemoveScene& removal) {
    std::erase_if(show.scenes, [&removal](const SceneDescription& scene) { return scene.name == removal.name; });
    for (SceneDescription& scene : show.scenes) {
        if (sameName(scene.then, removal.name)) scene.then.clear();
    }
}

}  // namespace pvj::edits
