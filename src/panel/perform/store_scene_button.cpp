#include "panel/perform/store_scene_button.hpp"

#include "panel/perform/menu_rows.hpp"
#include "show/autopilot/choices.hpp"

namespace pvj {

void StoreSceneButton::begin(const ShowView& show) {
    const std::vector<SceneDescription>& scenes = show.set->scenes;
    const std::optional<std::size_t> current = indexNamed(scenes, show.edited().sceneOnShow);
    SceneDescription suggested;
    giveFreshName(suggested, scenes, "Scene " + std::to_string(scenes.size() + 1));
    name_ = shownName(suggested);
    color_ = current ? scenes[*current].color : std::nullopt;
    energy_ = (current ? scenes[*current].energy : std::nullopt).value_or(autopilot::kUsualEnergy);
    ImGui::OpenPopup("store a scene");
}

std::optional<std::string> StoreSceneButton::draw(const PanelFrame& frame, const char* label) {
    const std::vector<SceneDescription>& scenes = frame.show.set->scenes;
    ImGui::BeginDisabled(scenes.size() >= kMaxScenes);
    if (ui::button(label)) begin(frame.show);
    ui::name("Store a scene");
    ui::help("Keeps the picture as it is now, on a pad of its own");
    ImGui::EndDisabled();
    if (!ImGui::BeginPopup("store a scene")) return std::nullopt;

    ParameterWidgets::caption("name");
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    const bool isEntered = TextFields::plain("name of new scene", name_, menu::controlWidth(), "Such as Doors open");
    menu::pickColor("colour", color_);
    const bool goesByEnergy = autopilot::goesByEnergy(scenes);
    if (goesByEnergy) ImGui::Checkbox("The autopilot may play it", &isForAutopilot_);

    const std::string name(trim(name_));
    const std::string problem = renamingProblem(namesOf(scenes), "", name);
    ImGui::BeginDisabled(!problem.empty());
    const bool isClicked = ui::lamp("Store it", true, ui::kAccent,
                                    {ParameterWidgets::captionWidth() - ImGui::GetStyle().ItemSpacing.x, 0});
    ImGui::EndDisabled();
    ImGui::SameLine();
    ui::text(problem.empty() ? "on pad " + std::to_string(scenes.size() + 1) : problem,
             problem.empty() ? ui::kQuiet : ui::kLive);

    const bool stores = problem.empty() && (isEntered || isClicked);
    if (stores) {
        frame.engine.post(
            request::StoreScene{.name = name,
                                .color = color_,
                                .energy = goesByEnergy && isForAutopilot_ ? std::optional(energy_) : std::nullopt});
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return stores ? std::optional(nameInAddress(name)) : std::nullopt;
}

}  // namespace pvj
