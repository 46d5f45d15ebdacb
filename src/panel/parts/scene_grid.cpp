#include "panel/parts/scene_grid.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "base/text.hpp"
#include "panel/parts/autopilot_row.hpp"
#include "panel/parts/previews.hpp"

namespace pvj {
namespace {

using ui::em;

constexpr float kSceneMenuWidth = 10;

std::optional<std::string> pickInRow(const char* label, const std::string& current,
                                     const std::vector<std::string>& options) {
    ParameterWidgets::caption(label);
    ImGui::SetNextItemWidth(em(kSceneMenuWidth));
    const std::optional<std::size_t> index = ui::combo(label, current, options);
    return index ? std::optional(options[*index]) : std::nullopt;
}

std::string transitionName(const SceneDescription& scene) {
    if (!scene.transition) return std::string(kMorph);
    return scene.transition->empty() ? std::string(kDissolve) : Path(*scene.transition).stem().string();
}

/// Returns whether one was picked.
bool pickEnergy(std::optional<double>& energy) {
    const std::vector<std::string> words{"none", "calm", "gentle", "driving", "a drop"};
    const auto step = energy ? 1 + static_cast<std::size_t>(std::clamp((*energy - 0.15) / 0.2, 0.0, 3.0)) : 0;
    constexpr std::array<std::optional<double>, 5> kEnergies{std::nullopt, 0.2, 0.45, 0.7, 0.95};
    const std::optional<std::string> picked = pickInRow("energy", words[step], words);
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
        pickInRow("fade", toText(scene.fade), split("0s,0.5s,1s,2s,4s,8s,1 beat,2 beats,1 bar,2 bars,4 bars", ','));
    if (fade) timing.fade = parseDuration(*fade).value();

    std::vector<std::string> transitions = ParamTable::globals().specs()[GlobalKey("/mix/transition").index].choices;
    std::erase(transitions, "own");
    transitions.emplace(transitions.begin(), kMorph);
    const auto transition = pickInRow("transition", transitionName(scene), transitions);
    ui::help("A morph moves each value to the scene's. With any other, the scene comes in as a whole picture.");
    if (transition)
        timing.transition = *transition == kMorph ? std::nullopt : std::optional(shippedTransition(*transition));

    const std::vector<std::string> starts{"at once", "on the beat", "on the bar"};
    const auto start = pickInRow("starts", starts[static_cast<std::size_t>(scene.quantize)], starts);
    if (start) timing.quantize = static_cast<Quantize>(std::ranges::find(starts, *start) - starts.begin());

    const std::string stays = "until another";
    const std::string clip = "until its clip ends";
    const std::string lasts = scene.after ? toText(*scene.after) : scene.followsAfterClip ? clip : stays;
    const auto after =
        pickInRow("lasts", lasts,
                  split(stays + "," + clip + ",1 bar,2 bars,4 bars,8 bars,16 bars,32 bars,64 bars,10s,30s,60s", ','));
    if (after) timing.after = parseDuration(*after);
    if (after) timing.followsAfterClip = *after == clip;

    const std::string next = "the next in the list";
    std::vector<std::string> followers = namesOf(frame.show.set->scenes);
    followers.insert(followers.begin(), next);
    const auto then =
        scene.followsOn() ? pickInRow("then", scene.then.empty() ? next : scene.then, followers) : std::nullopt;
    if (then) timing.then = *then == next ? "" : *then;
    const bool hasNewEnergy = pickEnergy(timing.energy);
    if (fade || transition || start || after || then || hasNewEnergy) frame.edit(timing);
}

void drawSceneMenu(const PanelFrame& frame, std::size_t index) {
    const std::vector<SceneDescription>& scenes = frame.show.set->scenes;
    const SceneDescription& scene = scenes[index];
    const Schema& schema = frame.show.schema();
    ParameterWidgets::caption("name");
    if (const auto name = frame.fields.rename("scene name", namesOf(scenes), scene.name, em(kSceneMenuWidth)))
        frame.edit(RenameScene{.name = scene.name, .newName = *name});
    drawSceneTiming(frame, scene);
    ImGui::Separator();
    if (ui::menuItem("Store the picture here")) frame.widgets.send(schema.sceneParameter(index, "store"), 1.0);
    if (scene.stored && indexNamedInAnyCase(frame.show.setFile->show.scenes, scene.name) &&
        ui::menuItem("Back to the set's own"))
        frame.engine.post(request::RestoreScene{scene.name});
    frame.widgets.learnMenu(schema.sceneParameter(index, "recall"));
    ImGui::Separator();
    if (ui::menuItem("Move earlier", index > 0)) frame.edit(MoveScene{.name = scene.name, .places = -1});
    if (ui::menuItem("Move later", index + 1 < scenes.size())) frame.edit(MoveScene{.name = scene.name, .places = 1});
    if (ui::menuItem("Delete")) frame.edit(RemoveScene{scene.name});
}

/// Says which deck has the scene, whether it waits, and whether it is next.
void drawSceneState(const PanelFrame& frame, std::size_t index, ImVec2 corner, ImVec2 end) {
    const ShowView& show = frame.show;
    const std::string& name = show.set->scenes[index].name;
    const bool isLive = show.live.setPath == show.setPath && show.live.sceneOnShow == name;
    const bool isInCue = show.cue && show.cue->setPath == show.setPath && show.cue->sceneOnShow == name;
    const bool isWaiting = show.edited().scenes.waiting == name;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    if (isLive || isInCue || isWaiting)
        draw.AddRect(corner, end, isWaiting ? ui::kLive : colorOf(isLive ? Side::Live : Side::Cue), 0, 0, em(0.15F));
    const double progress = show.store.number("/scene/progress");
    if (show.edited().scenes.active == name && progress < 1)
        draw.AddRectFilled({corner.x, end.y - em(0.3F)},
                           {std::lerp(corner.x, end.x, static_cast<float>(progress)), end.y}, colorOf(show.side));

    if (isWaiting) corner.x += ui::badge("waiting", corner, ui::kLive);
    if (isLive) corner.x += ui::badge("live", corner, colorOf(Side::Live));
    if (isInCue) corner.x += ui::badge("cue", corner, colorOf(Side::Cue));
    if (show.store.number("/scene/upcoming") == static_cast<double>(index + 1))
        ui::badge("next", corner, IM_COL32(0, 0, 0, 180));
}

void drawSceneCell(const PanelFrame& frame, std::size_t index, ImVec2 size) {
    const ShowView& show = frame.show;
    const SceneDescription& scene = show.set->scenes[index];
    const ParamId recall = show.schema().sceneParameter(index, "recall");
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 end{corner.x + size.x, corner.y + size.y};
    ImGui::PushID(static_cast<int>(index));
    ImGui::BeginGroup();
    if (ImGui::InvisibleButton("scene", size) && !ui::wasDragged()) frame.widgets.sendUndoably(recall, 1.0);
    ui::name("scene " + scene.name);
    ImGui::OpenPopupOnItemClick("menu");
    const std::optional<std::size_t> from = ui::dragToReorder("scenes", index);
    if (from && *from < show.set->scenes.size())
        frame.edit(MoveScene{.name = show.set->scenes[*from].name,
                             .places = static_cast<int>(index) - static_cast<int>(*from)});

    const gl::FencedTexture* picture =
        index < show.sceneThumbnails.size() ? show.sceneThumbnails[index].get() : nullptr;
    const bool isDrawn = picture != nullptr && picture->drawn.isPassed();
    ui::picture(isDrawn ? picture->texture.name() : 0, isDrawn ? picture->texture.size().aspect() : 1, corner, size);
    if (scene.values->empty()) ui::centredText("empty", corner, end, ui::kQuiet);
    if (frame.widgets.hasButtonFor(recall)) ui::dot({end.x - em(0.45F), end.y - em(0.45F)});
    drawSceneState(frame, index, corner, end);

    // The name is the button for the menu.
    ImGui::SetCursorScreenPos({corner.x, end.y + 1});
    if (ImGui::Button("##name", {size.x, em(1.3F)})) ImGui::OpenPopup("menu");
    ui::name("menu of scene " + scene.name);
    ui::help("Its name, fade and transition, a pad for it, and more");
    ui::clippedText(fmt::format("{}  {}", index + 1, scene.name), {corner.x + em(0.3F), end.y + em(0.2F)},
                    size.x - em(1.6F));
    ui::clippedText("…", {end.x - em(1.2F), end.y}, em(1.2F), ui::kQuiet);
    ImGui::EndGroup();
    if (ImGui::BeginPopup("menu")) {
        drawSceneMenu(frame, index);
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

}  // namespace

void drawSceneGrid(const PanelFrame& frame) {
    const std::size_t count = frame.show.set->scenes.size();
    ImGui::AlignTextToFramePadding();
    ui::text("Scenes", ui::kAccent);
    ImGui::SameLine(0, em(1));
    ImGui::BeginDisabled(count >= kMaxScenes);
    if (ui::button("Store a scene"))
        frame.widgets.send(GlobalKey("/scene/store").index, static_cast<double>(count + 1));
    ImGui::EndDisabled();
    ImGui::SameLine();
    frame.looks.draw(frame.show, frame.thumbnails, frame.engine);
    ImGui::SameLine(0, em(1));
    frame.widgets.button(GlobalKey("/scene/back").index, "Back");
    ImGui::SameLine();
    frame.widgets.button(GlobalKey("/scene/forward").index, "Forward");
    ImGui::SameLine(0, em(1));
    frame.widgets.button(GlobalKey("/autopilot/on").index, "Autopilot", ui::kGood);
    drawAutopilotRow(frame);

    ImGui::BeginChild("scenes");
    if (count == 0) ui::wrapped("A scene is a look with its values, and comes back with one click or pad.");
    const auto columns = static_cast<std::size_t>(ui::columnsThatFit(em(7.4F)));
    const float width = std::max(
        ImGui::GetContentRegionAvail().x / static_cast<float>(columns) - ImGui::GetStyle().ItemSpacing.x, 1.0F);
    for (std::size_t index = 0; index < count; ++index) {
        if (index % columns != 0) ImGui::SameLine();
        drawSceneCell(frame, index, {width, std::max(std::round(width * 9 / 16), 1.0F)});
    }
    ImGui::EndChild();
}

}  // namespace pvj
