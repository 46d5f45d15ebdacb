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

std::optional<int> move(std::size_t index, std::size_t count) {
    std::optional<int> places;
    if (ui::menuItem("Move earlier", index > 0)) places = -1;
    if (ui::menuItem("Move later", index + 1 < count)) places = 1;
    return places;
}

}  // namespace pvj::menu
