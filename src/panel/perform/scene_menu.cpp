#include "panel/perform/scene_menu.hpp"

#include "panel/perform/menu_rows.hpp"

namespace pvj {
namespace {

std::string transitionName(const SceneDescription& scene) {
    if (!scene.transition) return std::string(kMorph);
    return scene.transition->empty() ? std::string(kDissolve) : Path(*scene.transition).stem().string();
}

/// Returns whether one was picked.
bool pickEnergy(std::optional<double>& energy) {
    const std::vector<std::string> words{"none", "calm", "gentle", "driving", "a drop"};
    const auto step = energy ? 1 + static_cast<std::size_t>(std::clamp((*energy - 0.15) / 0.2, 0.0, 3.0)) : 0;
    constexpr std::array<std::optional<double>, 5> kEnergies{std::nullopt, 0.2, 0.45, 0.7, 0.95};
    const std::optional<std::string> picked = menu::pick("energy", words[step], words);
    ui::help("When a listening autopilot plays it. Once any scene has an energy, it leaves out those with none.");
    if (picked) energy = kEnergies[static_cast<std::size_t>(std::ranges::find(words, *picked) - words.begin())];
    return picked.has_value();
}

void drawSceneTiming(const PanelFrame& frame, const SceneDescription& scene) {
    SetSceneTiming timing{.name = scene.name,
                          .fade = scene.fade,
                          .quantize = scene.quantize,
                          .transition = scene.transition,
                          .after = scene.after,
                          .followsAfterClip = scene.followsAfterClip,
                          .then = scene.then,
                          .energy = scene.energy};
    const auto fade =
        menu::pick("fade", toText(scene.fade), split("0s,0.5s,1s,2s,4s,8s,1 beat,2 beats,1 bar,2 bars,4 bars", ','));
    if (fade) timing.fade = parseDuration(*fade).value();

    std::vector<std::string> transitions = ParamTable::globals().specs()[GlobalKey("/mix/transition").index].choices;
    std::erase(transitions, "own");
    transitions.emplace(transitions.begin(), kMorph);
    const auto transition = menu::pick("transition", transitionName(scene), transitions);
    ui::help("A morph moves each value to the scene's. With any other, the scene comes in as a whole picture.");
    if (transition)
        timing.transition = *transition == kMorph ? std::nullopt : std::optional(shippedTransition(*transition));

    const std::vector<std::string> starts{"at once", "on the beat", "on the bar"};
    const auto start = menu::pick("starts", starts[static_cast<std::size_t>(scene.quantize)], starts);
    if (start) timing.quantize = static_cast<Quantize>(std::ranges::find(starts, *start) - starts.begin());

    const std::string stays = "until another";
    const std::string clip = "until its clip ends";
    const std::string lasts = scene.after ? toText(*scene.after) : scene.followsAfterClip ? clip : stays;
    const auto after =
        menu::pick("lasts", lasts,
                   split(stays + "," + clip + ",1 bar,2 bars,4 bars,8 bars,16 bars,32 bars,64 bars,10s,30s,60s", ','));
    if (after) timing.after = parseDuration(*after);
    if (after) timing.followsAfterClip = *after == clip;

    const std::string next = "the next in the list";
    std::vector<std::string> followers = namesOf(frame.show.set->scenes);
    followers.insert(followers.begin(), next);
    const auto then =
        scene.followsOn() ? menu::pick("then", scene.then.empty() ? next : scene.then, followers) : std::nullopt;
    if (then) timing.then = *then == next ? "" : *then;
    const bool hasNewEnergy = pickEnergy(timing.energy);
    if (fade || transition || start || after || then || hasNewEnergy) frame.edit(timing);
}

}  // namespace

void drawSceneMenu(const PanelFrame& frame, std::size_t index) {
    const std::vector<SceneDescription>& scenes = frame.show.set->scenes;
    const SceneDescription& scene = scenes[index];
    const Schema& schema = frame.show.schema();
    ParameterWidgets::caption("name");
    if (const auto name = frame.fields.rename("scene name", namesOf(scenes), scene.name, menu::controlWidth()))
        frame.edit(RenameScene{.name = scene.name, .newName = *name});
    drawSceneTiming(frame, scene);
    ImGui::Separator();
    if (ui::menuItem("Store the picture here")) frame.widgets.send(schema.sceneParameter(index, "store"), 1.0);
    if (scene.stored && indexNamedInAnyCase(frame.show.setFile->show.scenes, scene.name) &&
        ui::menuItem("Back to the set's own"))
        frame.engine.post(request::RestoreScene{scene.name});
    frame.widgets.learnMenu(schema.sceneParameter(index, "recall"));
    ImGui::Separator();
    if (const std::optional<int> places = menu::move(index, scenes.size()))
        frame.edit(MoveScene{.name = scene.name, .places = *places});
    if (ui::menuItem("Delete")) frame.edit(RemoveScene{scene.name});
}

}  // namespace pvj
