#include "panel/widgets/number_bar.hpp"

#include <fmt/core.h>

namespace pvj {

NumberBar::Drag NumberBar::draw() const {
    const float width = std::max(size.x > 0 ? size.x : ImGui::GetContentRegionAvail().x, 1.0F);
    ImGui::InvisibleButton(name.c_str(), {width, size.y > 0 ? size.y : ImGui::GetFrameHeight()});
    ui::name(name);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImGuiIO& io = ImGui::GetIO();
    Drag drag{.value = value,
              .hasBegun = ImGui::IsItemActivated(),
              .hasMoved = ImGui::IsItemActivated() || (ImGui::IsItemActive() && io.MouseDelta.x != 0),
              .hasEnded = ImGui::IsItemDeactivated()};
    const bool isDragged = ImGui::IsItemActive() || drag.hasEnded;
    if (isDragged) {
        const double steps = std::pow(10.0, decimals);
        const double pointed = std::lerp(range.low, range.high, saturate((io.MousePos.x - low.x) / width));
        drag.value = std::round(pointed * steps) / steps;
    }

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    draw.AddRectFilled(
        low, high, ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg), rounding);
    const bool hasValue = isSet || isDragged;
    const auto share = static_cast<float>(saturate((drag.value - range.low) / (range.high - range.low)));
    if (hasValue)
        draw.AddRectFilled(low, {low.x + std::max(width * share, 2.0F), high.y}, ImGui::GetColorU32(ImGuiCol_Header),
                           rounding);
    ui::clippedText(hasValue ? fmt::format("{:.{}f}", drag.value, decimals) : wordsIfUnset,
                    {low.x + ui::em(0.5F), std::round((low.y + high.y - ui::em(1)) / 2)}, width - ui::em(0.5F),
                    hasValue ? 0 : ui::kQuiet);
    return drag;
}

}  // namespace pvj
