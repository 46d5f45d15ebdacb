#include "panel/venue/venue_choice.hpp"

#include "formats/venue/named_venues.hpp"

namespace pvj {
namespace {

void drawVenueList(const PanelFrame& frame) {
    std::vector<Path> files = frame.show.venueFiles;
    files.insert(files.begin(), Path());
    ImGui::SetNextItemWidth(ui::em(12));
    if (!ImGui::BeginCombo("##venues", ui::drawable(venueTitle(frame.show.venueFile)).c_str(),
                           ImGuiComboFlags_HeightLarge))
        return ui::name("venues");
    for (const Path& file : files) {
        ImGui::PushID(file.c_str());
        if (ImGui::Selectable(ui::drawable(venueTitle(file)).c_str(), file == frame.show.venueFile))
            frame.engine.post(request::ChooseVenue{file});
        ui::name("option " + venueTitle(file));
        if (file.parent_path() == namedVenuesFolder() && file != frame.show.venueFile) {
            ui::help("Right-click to remove it");
            if (ImGui::BeginPopupContextItem("menu")) {
                if (ui::menuItem("Remove this venue")) frame.engine.post(request::RemoveVenue{file});
                ImGui::EndPopup();
            }
        }
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

}  // namespace

void VenueChoice::drawNaming(const PanelFrame& frame, const char* label, bool isBlank) {
    if (ui::button(label)) {
        name_.clear();
        ImGui::OpenPopup(label);
    }
    ui::help(isBlank ? "A venue with nothing set up yet"
                     : "Keeps these outputs, corners and devices under a name, for the next night there");
    if (!ImGui::BeginPopup(label)) return;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    if (TextFields::plain("venue name", name_, ui::em(16), "The venue's name, then Enter") && !trim(name_).empty()) {
        frame.engine.post(request::SaveVenueAs{.name = name_, .isBlank = isBlank});
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void VenueChoice::draw(const PanelFrame& frame) {
    ui::partTitle("Venue in force");
    drawVenueList(frame);
    ImGui::SameLine();
    drawNaming(frame, "Save as a venue", false);
    ImGui::SameLine();
    drawNaming(frame, "New venue", true);
}

}  // namespace pvj
