#include "panel/perform/scene_grid.hpp"

#include "panel/parts/previews.hpp"
#include "panel/perform/scene_menu.hpp"
#include "show/autopilot/choices.hpp"
#include "show/set/acts.hpp"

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

/// While the act has no pictures, a ready-made look would be black. It shows its sample then.
void drawScenePicture(const PanelFrame& frame, std::size_t index, const Pad& pad) {
    const ShowView& show = frame.show;
    const PlaylistDescription* playlist = playlistOfAct(*show.set, show.edited().act);
    const bool isActEmpty = playlist != nullptr && playlist->sources->empty();
    if (const auto sample = isActEmpty ? frame.looks.sampleOf(show.set->scenes[index].name) : std::nullopt)
        return frame.thumbnails.draw(*sample, pad.corner(), pad.pictureSize());
    pad.drawPicture(index < show.sceneThumbnails.size() ? show.sceneThumbnails[index].get() : nullptr);
}

void drawScenePad(const PanelFrame& frame, std::size_t index, Pad pad, bool isJustStored) {
    const ShowView& show = frame.show;
    const SceneDescription& scene = show.set->scenes[index];
    const ParamId recall = show.schema().sceneParameter(index, "recall");
    ImGui::PushID(static_cast<int>(index));
    drawScenePicture(frame, index, pad);
    if (scene.values->empty()) ui::centredText("empty", pad.corner(), pad.pictureEnd(), ui::kQuiet);
    pad.makeRoomFor(shownName(scene));
    pad.drawCaption(shownName(scene), scene.color);
    pad.drawFootnote(std::to_string(index + 1));
    if (frame.widgets.hasButtonFor(recall)) pad.drawControlDot();

    pad.menuButton("scene " + shownName(scene));
    if (pad.button("scene " + shownName(scene)) && !ui::wasDragged()) frame.widgets.sendUndoably(recall, 1.0);
    frame.mapping.offer(show, recall);
    ui::help(shownName(scene));
    const std::optional<std::size_t> from = ui::dragToReorder("scenes", index);
    if (from && *from < show.set->scenes.size())
        frame.edit(MoveScene{.name = show.set->scenes[*from].name,
                             .places = static_cast<int>(index) - static_cast<int>(*from)});
    if (isJustStored) pad.mark("stored here", ui::kLive);
    if (!isJustStored) drawSceneState(show, index, pad);
    if (ImGui::BeginPopup(Pad::kMenu)) {
        drawSceneMenu(frame, index);
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

}  // namespace

void SceneGrid::drawButtons(const PanelFrame& frame) {
    const float width = ImGui::GetContentRegionAvail().x;
    ui::partTitle("Scenes");
    if (frame.show.set->acts.size() > 1) {
        if (ui::lamp("This act", showsOnlyAct_, ui::kAccent)) showsOnlyAct_ = !showsOnlyAct_;
        ui::help("Shows only the scenes of the act that plays. A scene's menu says which acts it belongs to.");
        ImGui::SameLine();
    }
    if (width > em(30)) {
        frame.widgets.button(GlobalKey("/scene/back").index, "Back");
        ImGui::SameLine();
        frame.widgets.button(GlobalKey("/scene/forward").index, "Forward");
        ImGui::SameLine();
    }
    const char* storeLabel = width > em(23) ? "Store a scene" : "Store";
    ui::alignRight({storeLabel, "Add a look"}, ImGui::GetStyle().ScrollbarSize);
    if (const std::optional<std::string> stored = store_.draw(frame, storeLabel)) {
        justStored_ = *stored;
        storedAt_ = ImGui::GetTime();
    }
    ImGui::SameLine();
    frame.looks.draw(frame.show, frame.thumbnails, frame.engine);
}

// The scene that plays is always among them.
std::vector<std::size_t> SceneGrid::scenesInView(const ShowView& show) const {
    const ActDescription act = actOrFirst(*show.set, show.edited().act);
    const bool filters = showsOnlyAct_ && show.set->acts.size() > 1;
    std::vector<std::size_t> places;
    for (std::size_t index = 0; index < show.set->scenes.size(); ++index) {
        const SceneDescription& scene = show.set->scenes[index];
        if (!filters || autopilot::isAllowedIn(act, scene) || scene.name == show.edited().sceneOnShow)
            places.push_back(index);
    }
    return places;
}

void SceneGrid::follow(const ShowView& show, const std::vector<std::size_t>& inView, const PadGrid& grid) {
    // A pad must not move away under a click, a drag or its open menu.
    if (ImGui::IsAnyMouseDown() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    // Each page scrolls by itself, and in another number of columns the same scroll shows other pads.
    const ImGuiID layout = ImGui::GetID(std::to_string(grid.columns()).c_str());
    if (std::exchange(layout_, layout) != layout) followedLive_ = followedCue_ = "";
    const auto followDeck = [&](const ShowView::DeckSummary& deck, std::string& followed) {
        if (deck.setPath != show.setPath || std::exchange(followed, deck.sceneOnShow) == deck.sceneOnShow) return;
        const auto pad = std::ranges::find(inView, indexNamed(show.set->scenes, followed).value_or(SIZE_MAX));
        if (pad != inView.end()) grid.bringIntoView(static_cast<std::size_t>(pad - inView.begin()));
    };
    followDeck(show.live, followedLive_);
    if (show.side == Side::Cue) followDeck(show.edited(), followedCue_);
}

void SceneGrid::draw(const PanelFrame& frame) {
    constexpr double kStoredMarkSeconds = 3;
    drawButtons(frame);
    const std::vector<std::size_t> inView = scenesInView(frame.show);
    const PadGrid grid("scene pads", inView.size(), {.fewestRows = 2});
    if (inView.empty()) ui::wrapped("A scene is a look with its values, and comes back with one click or pad.");
    const std::string marked = ImGui::GetTime() - storedAt_ < kStoredMarkSeconds ? justStored_ : "";
    for (std::size_t place = grid.first(); place < grid.end(); ++place)
        drawScenePad(frame, inView[place], grid.pad(place), frame.show.set->scenes[inView[place]].name == marked);
    follow(frame.show, inView, grid);
    grid.finish();
}

}  // namespace pvj
