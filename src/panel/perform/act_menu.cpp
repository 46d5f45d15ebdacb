#include "panel/perform/act_menu.hpp"

#include <fmt/core.h>

#include "panel/files/media_uses.hpp"
#include "panel/perform/menu_rows.hpp"
#include "panel/widgets/number_bar.hpp"
#include "show/palette/palettes.hpp"

namespace pvj {
namespace {

void editTitleOfAct(const PanelFrame& frame, ActDescription& act) {
    std::vector<std::string> titles = namesOf(frame.show.set->titles);
    titles.insert(titles.begin(), "no title");
    const bool offersName = !indexAddressedAs(frame.show.set->titles, act.name);
    if (offersName) titles.push_back(act.name);
    const std::optional<std::size_t> picked =
        menu::pickPlace("title", act.title.empty() ? titles[0] : act.title, titles);
    ui::help("It shows when the act starts. Choosing the act's own name makes a title of that.");
    if (picked && offersName && *picked + 1 == titles.size()) addTitleOfAct(frame, act);
    if (picked) act.title = *picked == 0 ? "" : titles[*picked];
}

void editPaletteOfAct(const PanelFrame& frame, ActDescription& act) {
    std::vector<std::string> names = namesOf(palettesOf(*frame.show.set));
    names.insert(names.begin(), "as the night");
    const std::optional<std::size_t> picked =
        menu::pickPlace("palette", act.palette.empty() ? names[0] : act.palette, names);
    ui::help("It fades in when the act starts");
    if (picked) act.palette = *picked == 0 ? "" : names[*picked];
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
        if (ImGui::Checkbox((ui::drawable(shownName(scene)) + "##scene").c_str(), &isChosen)) {
            std::erase_if(chosen, isThisScene);
            if (isChosen) chosen.push_back(scene.name);
        }
        ui::name("tick " + scene.name);
    }
    ImGui::EndCombo();
}

}  // namespace

void addTitleOfAct(const PanelFrame& frame, const ActDescription& act) {
    TitleDescription title = newTitle(chosenTitleStyle(frame.show));
    title.name = title.text = act.name;
    frame.edit(AddTitle{title});
}

void drawActSettings(const PanelFrame& frame, const ActDescription& act) {
    ActDescription changed = act;
    const std::vector<PlaylistDescription>& playlists = frame.show.set->playlists;
    std::vector<std::string> names;
    std::ranges::transform(playlists, std::back_inserter(names), shownName<PlaylistDescription>);
    if (const auto place = menu::pickPlace("playlist", shownNameAmong(playlists, act.playlist), names))
        changed.playlist = playlists[*place].name;
    editTitleOfAct(frame, changed);
    editPaletteOfAct(frame, changed);
    ImGui::Separator();
    ui::text("The act's scenes, which the autopilot may play", ui::kQuiet);
    editScenesOfAct(frame, changed.scenes);
    editEnergyOfAct(changed.energy);
    if (changed != act) frame.edit(SetAct{.name = act.name, .act = changed});
}

void drawActNameField(const PanelFrame& frame, const ActDescription& act, float width) {
    const std::optional<std::string> name = frame.fields.text("act name", act.name, width);
    if (!name) return;
    ActDescription renamed = act;
    renamed.name = trim(*name);
    frame.edit(SetAct{.name = act.name, .act = renamed});
}

void drawActMenu(const PanelFrame& frame, const std::vector<ActDescription>& acts, std::size_t index) {
    const ActDescription& before = acts[index];
    ParameterWidgets::caption("name");
    drawActNameField(frame, before, menu::controlWidth());
    drawActSettings(frame, before);

    ImGui::Separator();
    frame.widgets.learnMenu(frame.show.schema().actParameter(index, "start"));
    ImGui::Separator();
    if (const auto places = menu::move(index, acts.size())) frame.edit(MoveAct{.name = before.name, .places = *places});
    if (ui::menuItem("Copy")) frame.edit(CopyAct{before.name});
    if (ui::menuItem("Remove", acts.size() > 1)) frame.edit(RemoveAct{before.name});
    ui::help("Its files stay where they are");
}

}  // namespace pvj
