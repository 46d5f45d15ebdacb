#include "panel/widgets/font_picker.hpp"

#include <pango/pangocairo.h>

#include <algorithm>
#include <span>

#include "base/owned.hpp"
#include "base/text.hpp"
#include "panel/widgets/style.hpp"
#include "panel/widgets/text_fields.hpp"

namespace pvj {
namespace {

std::vector<std::string> readFontFamilies() {
    const Owned<PangoFontMap, g_object_unref> fonts(pango_cairo_font_map_new());
    PangoFontFamily** found = nullptr;
    int count = 0;
    pango_font_map_list_families(fonts.get(), &found, &count);
    const Owned<PangoFontFamily*, g_free> families(found);
    std::vector<std::string> names;
    for (PangoFontFamily* family : std::span(families.get(), static_cast<std::size_t>(count)))
        names.emplace_back(pango_font_family_get_name(family));
    std::ranges::sort(names, {}, [](const std::string& name) { return foldCase(name); });
    return names;
}

}  // namespace

bool FontPicker::drawFamily(const std::string& family, bool isCurrent) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const bool isClicked = ImGui::Selectable("", isCurrent, 0, {0, ui::em(2)});
    ui::name("font " + family);
    thumbnails_.drawWhole(SourceSpec::ofText(family, family), corner, {width * 0.6F, ui::em(2)});
    // A font of symbols does not say its own name.
    ui::smallText(family, {corner.x + width * 0.62F, corner.y + ui::em(0.55F)}, width * 0.38F, ui::kQuiet);
    return isClicked;
}

std::optional<std::string> FontPicker::draw(const std::string& name, const std::string& current, float width) {
    ImGui::SetNextItemWidth(width);
    ImGui::SetNextWindowSizeConstraints({ui::em(26), 0}, {ui::em(26), ui::em(30)});
    if (!ImGui::BeginCombo(("##" + name).c_str(), ui::drawable(current.empty() ? "the default" : current).c_str())) {
        ui::name(name);
        return std::nullopt;
    }
    if (!std::exchange(hasAsked_, true)) reader_.post("", [this] { families_.set(readFontFamilies()); });
    if (ImGui::IsWindowAppearing()) {
        search_.clear();
        ImGui::SetKeyboardFocusHere();
    }

    std::optional<std::string> chosen;
    if (TextFields::plain("font search", search_, -1, "Search, or type a font with its style and Enter"))
        chosen = trim(search_);
    if (ui::menuItem("the default")) chosen = "";
    std::vector<std::string> families = *families_.get();
    std::erase_if(families, [this](const std::string& family) { return !containsName(family, trim(search_)); });
    ImGui::BeginChild("families", {0, ui::em(18)});
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(families.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const std::string& family = families[static_cast<std::size_t>(index)];
            ImGui::PushID(index);
            if (drawFamily(family, sameName(family, current))) chosen = family;
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
    if (chosen) ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
    return chosen;
}

}  // namespace pvj
