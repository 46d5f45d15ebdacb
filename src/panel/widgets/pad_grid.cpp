#include "panel/widgets/pad_grid.hpp"

namespace pvj {
namespace {

using ui::em;

float gapBetweenPads() {
    return std::round(em(0.25F));
}

}  // namespace

PadGrid::PadGrid(const std::string& id, std::size_t count, Limits limits) {
    constexpr float kRowEms = 4, kLowestRowEms = 3;
    constexpr float kPictureAspect = 1.85F;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    // A whole number of rows fills the height. The scroll bar's room is kept even while there is none.
    const float rows = std::max(std::round(room.y / em(kRowEms)), static_cast<float>(limits.fewestRows));
    pitch_.y = std::max(std::floor((room.y + gapBetweenPads()) / rows), em(kLowestRowEms));
    const float width = std::max(room.x - ImGui::GetStyle().ScrollbarSize, em(2)) + gapBetweenPads();
    const float wantedWidth = (pitch_.y - Pad::captionHeight()) * kPictureAspect;
    const float columns =
        std::max(std::min(std::round(width / wantedWidth), std::floor(width / em(limits.narrowestEms))), 1.0F);
    pitch_.x = std::floor(width / columns);
    columns_ = static_cast<std::size_t>(columns);

    if (count > 0) ImGui::SetNextWindowContentSize({0, topOf(count - 1) + pitch_.y - gapBetweenPads()});
    ImGui::BeginChild(ImGui::GetID(id.c_str()));
    origin_ = ImGui::GetCursorScreenPos();
    const float top = std::max(ImGui::GetScrollY(), 0.0F);
    const float bottom = top + std::max(room.y, 0.0F);
    end_ = std::min(static_cast<std::size_t>(std::ceil(bottom / pitch_.y - 0.1F)) * columns_, count);
    first_ = std::min(static_cast<std::size_t>(top / pitch_.y) * columns_, end_);
}

float PadGrid::topOf(std::size_t index) const {
    const std::size_t row = index / columns_;
    return static_cast<float>(row) * pitch_.y;
}

Pad PadGrid::pad(std::size_t index) const {
    return {{origin_.x + static_cast<float>(index % columns_) * pitch_.x, origin_.y + topOf(index)},
            {pitch_.x - gapBetweenPads(), pitch_.y - gapBetweenPads()}};
}

void PadGrid::bringIntoView(std::size_t index) const {
    const float top = topOf(index);
    const float leastScroll = top + pitch_.y - gapBetweenPads() - ImGui::GetWindowHeight();
    if (top < ImGui::GetScrollY()) {
        ImGui::SetScrollY(top);
    } else if (ImGui::GetScrollY() < leastScroll) {
        ImGui::SetScrollY(std::ceil(leastScroll / pitch_.y) * pitch_.y);
    }
}

}  // namespace pvj
