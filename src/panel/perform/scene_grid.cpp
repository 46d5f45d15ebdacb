#include "panel/perform/scene_grid.hpp"

#include "panel/parts/previews.hpp"
#include "panel/perform/scene_menu.hpp"

namespace pvj {
namespace {

using ui::em;

/// Says which deck has the scene, whether it waits, and whether it is next.
void drawSceneState(const ShowView& show, std::size_t index, Pad& pad) {
    const std::string& name = show.set->scenes[index].name;
    const double progress = show.store.number("/scene/progress");
    const ImVec2 end = pad.pictureEnd();
    if (show.edited().scenes.active == name && progress < 1)
        ImGui::GetWindowDrawList()->AddRectFilled(
            {pad.corner().x, end.y - em(0.3F)}, {std::lerp(pad.corner().x, end.x, static_cast<float>(progress)), end.y},
            colorOf(show.side));

    if (show.edited().scenes.waiting == name) pad.mark("waiting", ui::kLive);
    if (show.live.setPath == show.setPath && show.live.sceneOnShow == name) pad.mark("live", colorOf(Side::Live));
    if (show.cue && show.cue->setPath == show.setPath && show.cue->sceneOnShow == name)
        pad.mark("cue", colorOf(Side::Cue));
    const bool isNext = show.store.number("/scene/upcoming") == static_cast<double>(index + 1);
    if (isNext && show.edited().sceneOnShow != name) pad.note("next");
}

void drawScenePad(const PanelFrame& frame, std::size_t index, Pad pad) {
    const ShowView& show = frame.show;
    const SceneDescription& scene = show.set->scenes[index];
    const ParamId recall = show.schema().sceneParameter(index, "recall");
    ImGui::PushID(static_cast<int>(index));
    pad.drawPicture(index < show.sceneThumbnails.size() ? show.sceneThumbnails[index].get() : nullptr);
    if (scene.values->empty()) ui::centredText("empty", pad.corner(), pad.pictureEnd(), ui::kQuiet);
    pad.drawCaption(scene.name);
    pad.drawFootnote(std::to_string(index + 1));
    if (frame.widgets.hasButtonFor(recall)) pad.drawControlDot();

    pad.menuButton("scene " + scene.name);
    if (pad.button("scene " + scene.name) && !ui::wasDragged()) frame.widgets.sendUndoably(recall, 1.0);
    const std::optional<std::size_t> from = ui::dragToReorder("scenes", index);
    if (from && *from < show.set->scenes.size())
        frame.edit(MoveScene{.name = show.set->scenes[*from].name,
                             .places = static_cast<int>(index) - static_cast<int>(*from)});
    drawSceneState(show, index, pad);
    if (ImGui::BeginPopup(Pad::kMenu)) {
        drawSceneMenu(frame, index);
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

void drawSceneButtons(const PanelFrame& frame) {
    const std::size_t count = frame.show.set->scenes.size();
    ui::partTitle("Scenes");
    frame.widgets.button(GlobalKey("/scene/back").index, "Back");
    ImGui::SameLine();
    frame.widgets.button(GlobalKey("/scene/forward").index, "Forward");
    ImGui::SameLine();
    ui::alignRight({"Store a scene", "Add a look"}, ImGui::GetStyle().ScrollbarSize);
    ImGui::BeginDisabled(count >= kMaxScenes);
    if (ui::button("Store a scene"))
        frame.widgets.send(GlobalKey("/scene/store").index, static_cast<double>(count + 1));
    ImGui::EndDisabled();
    ImGui::SameLine();
    frame.looks.draw(frame.show, frame.thumbnails, frame.engine);
}

}  // namespace

void SceneGrid::follow(const ShowView& show, const PadGrid& grid) {
    // A pad must not move away under a click, a drag or its open menu.
    if (ImGui::IsAnyMouseDown() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    const auto followDeck = [&](const ShowView::DeckSummary& deck, std::string& followed) {
        if (deck.setPath != show.setPath || std::exchange(followed, deck.sceneOnShow) == deck.sceneOnShow) return;
        if (const std::optional<std::size_t> index = indexNamed(show.set->scenes, followed)) grid.bringIntoView(*index);
    };
    followDeck(show.live, followedLive_);
    if (show.side == Side::Cue) followDeck(show.edited(), followedCue_);
}

void SceneGrid::draw(const PanelFrame& frame) {
    drawSceneButtons(frame);
    const std::size_t count = frame.show.set->scenes.size();
    const PadGrid grid("scene pads", count, {});
    if (count == 0) ui::wrapped("A scene is a look with its values, and comes back with one click or pad.");
    for (std::size_t index = grid.first(); index < grid.end(); ++index) drawScenePad(frame, index, grid.pad(index));
    follow(frame.show, grid);
    grid.finish();
}

}  // namespace pvj
