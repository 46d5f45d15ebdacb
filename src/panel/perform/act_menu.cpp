#include "panel/perform/act_menu.hpp"

#include <fmt/core.h>

#include "panel/perform/menu_rows.hpp"
#include "panel/widgets/number_bar.hpp"

namespace pvj {
namespace {

void editTitleOfAct(const PanelFrame& frame, ActDescription& act) {
    std::vector<std::string> titles = namesOf(frame.show.set->titles);
    titles.insert(titles.begin(), "no title");
    const std::optional<std::size_t> picked =
        menu::pickPlace("title", act.title.empty() ? titles[0] : act.title, titles);
    ui::help("It shows when the act starts. \"New\", under Titles, makes one.");
    if (picked) act.title = *picked == 0 ? "" : titles[*picked];
}

void editEnergyOfAct(Range& energy) {
    const auto editEnd = [](const char* label, double& end) {
        ParameterWidgets::caption(label);
        const NumberBar::Drag drag = NumberBar{.name = label, .value = end, .size = {menu::controlWidth(), 0}}.draw();
        ui::help("In this act the autopilot plays only scenes with an energy in this range. 0 is calm, and 1 a drop.");
        if (drag.hasEnded) end = drag.value;
    };
    editEnd("energy from", energy.low);
    editEnd("energy to", energy.high);
}

/// A list that stays open while scenes are ticked. With none ticked, the autopilot may play them all.
void editScenesOfAct(const PanelFrame& frame, std::vector<std::string>& chosen) {
    ParameterWidgets::caption("scenes");
    ImGui::SetNextItemWidth(menu::controlWidth());
    const std::string summary = chosen.empty() ? "all" : fmt::format("{} chosen", chosen.size());
    if (!ImGui::BeginCombo("##scenes", summary.c_str(), ImGuiComboFlags_HeightLarge)) return ui::name("scenes of act");
    if (ImGui::RadioButton("all", chosen.empty())) chosen.clear();
    ui::name("all scenes");
    for (const SceneDescription& scene : frame.show.set->scenes) {
        const auto isThisScene = [&scene](const std::string& name) { return sameName(name, scene.name); };
        bool isChosen = std::ranges::any_of(chosen, isThisScene);
        if (ImGui::Checkbox((ui::drawable(scene.name) + "##scene").c_str(), &isChosen)) {
            std::erase_if(chosen, isThisScene);
            if (isChosen) chosen.push_back(scene.name);
        }
        ui::name("tick " + scene.name);
    }
    ImGui::EndCombo();
}

}  // namespace

void drawActMenu(const PanelFrame& frame, const std::vector<ActDescription>& acts, std::size_t index) {
    const ActDescription& before = acts[index];
    ActDescription act = before;
    if (const auto name = menu::text(frame, "name", "act name", act.name)) act.name = trim(*name);
    act.playlist = menu::pick("playlist", act.playlist, namesOf(frame.show.set->playlists)).value_or(act.playlist);
    editTitleOfAct(frame, act);
    ImGui::Separator();
    ui::text("What the autopilot may play", ui::kQuiet);
    editScenesOfAct(frame, act.scenes);
    editEnergyOfAct(act.energy);
    if (act != before) frame.edit(SetAct{.name = before.name, .act = act});

    ImGui::Separator();
    frame.widgets.learnMenu(frame.show.schema().actParameter(index, "start"));
    ImGui::Separator();
    if (const auto places = menu::move(index, acts.size())) frame.edit(MoveAct{.name = before.name, .places = *places});
    if (ui::menuItem("Remove", acts.size() > 1)) frame.edit(RemoveAct{before.name});
    ui::help("Its files stay where they are");
}

}  // namespace pvj
