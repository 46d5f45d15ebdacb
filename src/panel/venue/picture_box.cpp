#include "panel/venue/picture_box.hpp"

namespace pvj {

PictureBox::PictureBox(const std::shared_ptr<const gl::FencedTexture>& picture, double aspect, float height) {
    const float margin = ui::em(1.2F);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const ImVec2 room{std::max(ImGui::GetContentRegionAvail().x - 2 * margin, 1.0F), height - 2 * margin};
    const auto shape = static_cast<float>(aspect);
    size_ = {std::min(room.x, room.y * shape), std::min(room.y, room.x / shape)};
    origin_ = {start.x + margin + (room.x - size_.x) / 2, start.y + margin + (room.y - size_.y) / 2};
    after_ = {start.x, start.y + height};
    ui::picture(picture ? picture->texture.name() : 0, aspect, origin_, size_);
    ImGui::GetWindowDrawList()->AddRect(origin_, onScreen({1, 1}), ImGui::GetColorU32(ImGuiCol_Button));
    nameArea("picture", {});
}

ImVec2 PictureBox::onScreen(Point place) const {
    return {origin_.x + static_cast<float>(place.x) * size_.x, origin_.y + static_cast<float>(place.y) * size_.y};
}

Point PictureBox::pointer() const {
    return {(ImGui::GetMousePos().x - origin_.x) / size_.x, (ImGui::GetMousePos().y - origin_.y) / size_.y};
}

void PictureBox::handle(const std::string& name, Point place, float reach) const {
    const ImVec2 centre = onScreen(place);
    ImGui::SetCursorScreenPos({centre.x - reach, centre.y - reach});
    ImGui::InvisibleButton(name.c_str(), {2 * reach, 2 * reach});
    ui::name(name);
}

void PictureBox::background() const {
    const float margin = ui::em(1);
    ImGui::SetCursorScreenPos({origin_.x - margin, origin_.y - margin});
    ImGui::InvisibleButton("background", {size_.x + 2 * margin, size_.y + 2 * margin});
}

void PictureBox::nameArea(const std::string& name, const Crop& area) const {
    ui::namePlace(name, {.low = onScreen(area.onCanvas({0, 0})), .high = onScreen(area.onCanvas({1, 1}))});
}

}  // namespace pvj
