#include <fmt/core.h>

#include "panel/tabs/tabs.hpp"

namespace pvj {
namespace {

using ui::em;

void drawScene(const PanelFrame& frame, std::size_t index) {
    const SceneDescription& scene = frame.show.structure->scenes[index];
    const Schema& schema = frame.show.schema();
    const bool isWaiting = frame.show.scenes.waiting == scene.name;
    const bool isActive = frame.show.scenes.active == scene.name;
    const std::string label = fmt::format("{}   {}", index + 1, scene.values->empty() ? "(empty)" : scene.name);
    ImGui::PushID(static_cast<int>(index));
    frame.widgets.button(schema.sceneParameter(index, "recall"), ui::drawable(label).c_str(),
                         isWaiting ? ui::kLive : ui::kAccent, {-1, em(3.2F)}, isActive || isWaiting);
    const double progress = isActive ? frame.show.store.number("/scene/progress") : 0;
    ui::meter(isWaiting ? "waiting" : toText(scene.fade), progress, ui::kAccent, -em(4.6F));
    ImGui::SameLine();
    if (ImGui::Button("Store", {-1, 0})) frame.widgets.sendUndoably(schema.sceneParameter(index, "store"), 1.0);
    ui::help("Makes this scene the look as it stands");
    ImGui::Spacing();
    ImGui::PopID();
}

}  // namespace

void drawScenesTab(const PanelFrame& frame) {
    const std::size_t count = frame.show.structure->scenes.size();
    ParameterWidgets& widgets = frame.widgets;
    if (ImGui::Button("Store the look as a new scene"))
        widgets.send(GlobalKey("/scene/store").index, static_cast<double>(count + 1));
    ImGui::SameLine(0, em(1.5F));
    widgets.button(GlobalKey("/autopilot/on").index, "Autopilot", ui::kGood);
    ImGui::SameLine();
    widgets.slider(GlobalKey("/autopilot/bars").index, em(9), "bars  ");
    ImGui::SameLine();
    widgets.choice(GlobalKey("/autopilot/order").index, em(6.5F));
    ImGui::Spacing();
    if (count == 0 || !ImGui::BeginTable("scenes", ui::columnsThatFit(em(11)))) return;
    for (std::size_t index = 0; index < count; ++index) {
        ImGui::TableNextColumn();
        drawScene(frame, index);
    }
    ImGui::EndTable();
}

}  // namespace pvj
