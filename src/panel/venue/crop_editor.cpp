#include "panel/venue/crop_editor.hpp"

#include "panel/venue/arrow_keys.hpp"

namespace pvj {
namespace {

using ui::em;

struct CropHandle {
    const char* name = nullptr;
    Point place;  ///< On the crop. A coordinate of 0 or 1 moves that edge.
};
constexpr std::array<CropHandle, 8> kCropHandles{{{"crop top left", {0, 0}},
                                                  {"crop top right", {1, 0}},
                                                  {"crop bottom left", {0, 1}},
                                                  {"crop bottom right", {1, 1}},
                                                  {"crop left", {0, 0.5}},
                                                  {"crop right", {1, 0.5}},
                                                  {"crop top", {0.5, 0}},
                                                  {"crop bottom", {0.5, 1}}}};

/// On a whole pixel, so that an output that shows its crop one to one stays sharp.
Point onPixel(Point place, Size canvas) {
    return {std::round(place.x * canvas.width) / canvas.width, std::round(place.y * canvas.height) / canvas.height};
}

Crop withEdgesAt(const Crop& crop, Point handle, Point place) {
    constexpr double kLeast = 2 * Crop::kLeastSide;
    const double left = handle.x == 0 ? saturate(std::min(place.x, crop.right() - kLeast)) : crop.left;
    const double right = handle.x == 1 ? saturate(std::max(place.x, crop.left + kLeast)) : crop.right();
    const double top = handle.y == 0 ? saturate(std::min(place.y, crop.bottom() - kLeast)) : crop.top;
    const double bottom = handle.y == 1 ? saturate(std::max(place.y, crop.top + kLeast)) : crop.bottom();
    return {.left = left, .top = top, .width = right - left, .height = bottom - top};
}

Crop movedTo(Crop crop, Point topLeft) {
    crop.left = Range{0, 1 - crop.width}.clamp(topLeft.x);
    crop.top = Range{0, 1 - crop.height}.clamp(topLeft.y);
    return crop;
}

void drawCropOutline(const PictureBox& box, const VenueOutput& output, bool isChosen, bool namesAtBottom) {
    const ImVec2 low = box.onScreen(output.crop.onCanvas({0, 0}));
    const ImVec2 high = box.onScreen(output.crop.onCanvas({1, 1}));
    const ImU32 color = isChosen ? ui::kLive : ui::kAccent;
    ImGui::GetWindowDrawList()->AddRect(low, high, color, 0, 0, em(isChosen ? 0.14F : 0.08F));
    ui::badge(output.name, {low.x + em(0.6F), namesAtBottom ? high.y - em(1.8F) : low.y + em(0.6F)}, color);
}

}  // namespace

Crop CropEditor::draw(const PictureBox& box, Size canvas, const std::vector<VenueOutput>& outputs, std::size_t chosen) {
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        if (index != chosen) drawCropOutline(box, outputs[index], false, true);
    }
    drawCropOutline(box, outputs[chosen], true, false);

    const Crop before = outputs[chosen].crop;
    Crop crop = before;
    const auto isDragged = [] { return ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left); };
    // The handles come first, since of two buttons under the pointer ImGui gives the click to the first.
    for (const CropHandle& handle : kCropHandles) {
        const Point place = before.onCanvas(handle.place);
        box.handle(handle.name, place, em(0.7F));
        ImGui::GetWindowDrawList()->AddCircleFilled(box.onScreen(place), em(0.35F), ui::kLive);
        if (isDragged()) crop = withEdgesAt(before, handle.place, onPixel(box.pointer(), canvas));
    }

    const ImVec2 low = box.onScreen(before.onCanvas({0, 0}));
    const ImVec2 high = box.onScreen(before.onCanvas({1, 1}));
    ImGui::SetCursorScreenPos(low);
    ImGui::InvisibleButton("crop", {std::max(high.x - low.x, 1.0F), std::max(high.y - low.y, 1.0F)});
    ui::name("crop");
    const Point pointer = box.pointer();
    if (ImGui::IsItemActivated()) grip_ = {pointer.x - before.left, pointer.y - before.top};
    if (isDragged()) crop = movedTo(before, onPixel({pointer.x - grip_.x, pointer.y - grip_.y}, canvas));
    if (const Point nudge = nudgeByArrows(canvas); nudge != Point{})
        crop = movedTo(before, {before.left + nudge.x, before.top + nudge.y});
    return crop;
}

}  // namespace pvj
