#include "panel/perform/menu_rows.hpp"

namespace pvj::menu {

std::optional<std::size_t> pickPlace(const char* label, const std::string& current,
                                     const std::vector<std::string>& options) {
    ParameterWidgets::caption(label);
    ImGui::SetNextItemWidth(controlWidth());
    return ui::combo(label, current, options);
}

std::optional<std::string> pick(const char* label, const std::string& current,
                                const std::vector<std::string>& options) {
    const std::optional<std::size_t> index = pickPlace(label, current, options);
    return index ? std::optional(options[*index]) : std::nullopt;
}

std::optional<std::string> text(const PanelFrame& frame, const char* label, const std::string& name,
                                const std::string& current) {
    ParameterWidgets::caption(label);
    return frame.fields.text(name, current, controlWidth());
}

bool pickColor(const char* label, std::optional<Color>& color) {
    constexpr std::array<const char*, 9> kOffered{"none",    "#ffffff", "#ff2a2a", "#ff7a1a", "#ffd21f",
                                                  "#35e06b", "#22d3ee", "#3b6bff", "#f03cc8"};
    const float gap = std::round(ui::em(0.15F));
    const float width = (controlWidth() + gap) / kOffered.size() - gap;
    ParameterWidgets::caption(label);
    bool isClicked = false;
    for (const char* hex : kOffered) {
        const std::optional<Color> offered = parseColor(hex);
        if (offered) ImGui::SameLine(0, gap);
        const ImVec4 shown =
            offered ? ImGui::ColorConvertU32ToFloat4(ui::packed(*offered)) : ImGui::GetStyleColorVec4(ImGuiCol_FrameBg);
        if (ImGui::ColorButton(hex, shown, ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                               {width, 0})) {
            color = offered;
            isClicked = true;
        }
        ui::name(std::string("colour ") + hex);
        if (!offered) ui::centredText("\u00d7", ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ui::kQuiet);
        if (offered && offered == color)
            ui::dot({ImGui::GetItemRectMin().x + width / 2, ImGui::GetItemRectMin().y + ImGui::GetFrameHeight() / 2});
    }
    return isClicked;
}

std::optional<int> move(std::size_t index, std::size_t count) {
    std::optional<int> places;
    if (ui::menuItem("Move earlier", index > 0)) places = -1;
    if (ui::menuItem("Move later", index + 1 < count)) places = 1;
    return places;
}

}  // namespace pvj::menu
