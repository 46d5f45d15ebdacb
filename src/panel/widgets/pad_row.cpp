#include "panel/widgets/pad_row.hpp"

#include <utility>

namespace pvj {
namespace {

/// Keeps a number with the row's window. Returns the one of the frame before, or in the first frame the same.
std::size_t exchangeKept(const char* key, std::size_t number) {
    int* kept = ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(key), static_cast<int>(number));
    return static_cast<std::size_t>(std::exchange(*kept, static_cast<int>(number)));
}

}  // namespace

PadRow::PadRow(const char* id, std::size_t count, float width, Range padWidths) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const auto pads = static_cast<float>(std::max<std::size_t>(count, 1));
    const auto padWidth = static_cast<float>(std::floor(padWidths.clamp((width + gap) / pads - gap)));
    pitch_ = padWidth + gap;
    const float wholeWidth = pitch_ * pads - gap;
    const bool scrolls = wholeWidth > width;

    if (scrolls) ImGui::SetNextWindowContentSize({wholeWidth, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, std::round(ui::em(0.45F)));
    ImGui::BeginChild(id, {std::max(width, 1.0F), 0}, false,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse |
                          (scrolls ? ImGuiWindowFlags_AlwaysHorizontalScrollbar : 0));
    ImGui::PopStyleVar();
    const float wheel = ImGui::GetIO().MouseWheel;
    if (wheel != 0 && ImGui::IsWindowHovered()) ImGui::SetScrollX(ImGui::GetScrollX() - wheel * pitch_);
    origin_ = ImGui::GetCursorScreenPos();
    padSize_ = {padWidth, std::max(ImGui::GetContentRegionAvail().y, ui::em(2))};
    if (exchangeKept("count", count) < count) bringIntoView(count - 1);
}

void PadRow::follow(std::size_t index) const {
    if (exchangeKept("followed", index) != index) bringIntoView(index);
}

void PadRow::bringIntoView(std::size_t index) const {
    const float left = pitch_ * static_cast<float>(index);
    ImGui::SetScrollX(std::min(std::max(ImGui::GetScrollX(), left + padSize_.x - ImGui::GetWindowWidth()), left));
}

}  // namespace pvj
