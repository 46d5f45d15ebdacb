#include "panel/perform/scene_menu.hpp"

#include <fmt/format.h>
#include "panel/perform/menu_rows.hpp"
#include "show/deck/whole_scenes.hpp"
#include "show/edits/kept_changes.hpp"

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
    const std::vector<SceneDescription>& scenes = frame.show.set->scenes;
    std::vector<std::string> followers{next};
    std::ranges::transform(scenes, std::back_inserter(followers), shownName<SceneDescription>);
    const auto then =
        scene.followsOn()
            ? menu::pick("then", scene.then.empty() ? next : shownNameAmong(scenes, scene.then), followers)
            : std::nullopt;
    if (then) timing.then = *then == next ? "" : nameInAddress(*then);
    const bool hasNewEnergy = pickEnergy(timing.energy);
    if (fade || transition || start || after || then || hasNewEnergy) frame.edit(timing);
}

/// An act that lists no scenes has them all, so the first one that it loses makes it list the others.
void putSceneInAct(const PanelFrame& frame, const SceneDescription& scene, const ActDescription& act, bool belongs) {
    ActDescription changed = act;
    if (changed.scenes.empty()) changed.scenes = namesOf(frame.show.set->scenes);
    std::erase_if(changed.scenes, [&scene](const std::string& name) { return sameName(name, scene.name); });
    if (belongs) changed.scenes.push_back(scene.name);
    if (!changed.scenes.empty()) frame.edit(SetAct{.name = act.name, .act = changed});
}

void drawActsOfScene(const PanelFrame& frame, const SceneDescription& scene) {
    const std::vector<ActDescription>& acts = frame.show.set->acts;
    if (acts.size() < 2) return;
    const auto listsIt = [&scene](const ActDescription& act) {
        return act.scenes.empty() || std::ranges::any_of(act.scenes, [&scene](const std::string& name) {
                   return sameName(name, scene.name);
               });
    };
    const std::ptrdiff_t count = std::ranges::count_if(acts, listsIt);
    ParameterWidgets::caption("acts");
    ImGui::SetNextItemWidth(menu::controlWidth());
    if (!ImGui::BeginCombo("##acts",
                           count == std::ssize(acts) ? "all" : fmt::format("{} of {}", count, acts.size()).c_str()))
        return ui::name("acts of scene");
    for (const ActDescription& act : acts) {
        bool belongs = listsIt(act);
        if (ImGui::Checkbox(ui::drawable(act.name).c_str(), &belongs)) putSceneInAct(frame, scene, act, belongs);
        ui::name("tick " + act.name);
    }
    ImGui::EndCombo();
}

/// Unless that look is playing, which keeps it.
void offerToDeleteLook(const PanelFrame& frame, const SceneDescription& scene) {
    const Look* look = frame.show.set->lookNamed(lookNamedIn(scene).value_or(""));
    if (look == nullptr || !isOwnSceneOf(scene, look->name)) return;
    if (ui::menuItem("Delete with its look", look->name != frame.show.look->parts.name))
        frame.edit(RemoveLook{look->name});
    ui::help("The look's layers go too, and so do the other scenes that were stored from it");
}

}  // namespace

void drawSceneSettings(const PanelFrame& frame, std::size_t index) {
    const std::vector<SceneDescription>& scenes = frame.show.set->scenes;
    const SceneDescription& scene = scenes[index];
    ParameterWidgets::caption("name");
    if (const auto name = frame.fields.rename("scene name", namesOf(scenes), shownName(scene), menu::controlWidth()))
        frame.edit(RenameScene{.name = scene.name, .newName = *name});
    if (std::optional<Color> color = scene.color; menu::pickColor("colour", color))
        frame.edit(SetSceneColor{.name = scene.name, .color = color});
    drawActsOfScene(frame, scene);
    drawSceneTiming(frame, scene);
}

void drawSceneMenu(const PanelFrame& frame, std::size_t index) {
    const std::vector<SceneDescription>& scenes = frame.show.set->scenes;
    const SceneDescription& scene = scenes[index];
    const Schema& schema = frame.show.schema();
    drawSceneSettings(frame, index);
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
    offerToDeleteLook(frame, scene);
}

}  // namespace pvj
