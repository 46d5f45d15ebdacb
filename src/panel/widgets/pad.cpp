#include "panel/widgets/pad.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

using ui::em;

float menuButtonWidth() {
    return em(1.1F);
}

/// Four corners of a screen, round a place.
void drawFullScreenSign(ImVec2 centre, ImU32 color) {
    const ImVec2 reach{std::round(em(0.4F)), std::round(em(0.3F))};
    const float arm = std::round(em(0.2F));
    for (const float right : {-1.0F, 1.0F}) {
        for (const float down : {-1.0F, 1.0F}) {
            const ImVec2 tip{centre.x + right * reach.x, centre.y + down * reach.y};
            const std::array<ImVec2, 3> line{{{tip.x - right * arm, tip.y}, tip, {tip.x, tip.y - down * arm}}};
            ImGui::GetWindowDrawList()->AddPolyline(line.data(), line.size(), color, 0, em(0.08F));
        }
    }
}

}  // namespace

bool buttonOnPad(const std::string& name, ImVec2 corner, ImVec2 end) {
    ImGui::SetCursorScreenPos(corner);
    // The name may change while its menu is open, and users' text may hold ImGui's markup. So the id is its first word.
    ImGui::InvisibleButton(name.substr(0, name.find(' ')).c_str(),
                           {std::max(end.x - corner.x, 1.0F), std::max(end.y - corner.y, 1.0F)});
    ui::name(name);
    if (ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRectFilled(corner, end, ImGui::GetColorU32(ImGuiCol_ButtonActive), em(0.15F));
    return ImGui::IsItemActivated();
}

void menuButtonOnPad(const std::string& name, ImVec2 corner, ImVec2 end) {
    if (buttonOnPad("menu of " + name, corner, end)) ImGui::OpenPopup(Pad::kMenu);
    const ImU32 color = ImGui::IsItemHovered() ? IM_COL32_WHITE : IM_COL32(175, 180, 192, 255);
    for (const float step : {-1.0F, 0.0F, 1.0F}) {
        const ImVec2 centre{(corner.x + end.x) / 2, (corner.y + end.y) / 2 + step * em(0.26F)};
        ImGui::GetWindowDrawList()->AddCircleFilled(centre, em(0.08F), color, 6);
    }
}

void Pad::drawPicture(const gl::FencedTexture* picture) const {
    if (picture == nullptr || !picture->drawn.isPassed()) return ui::picture(0, 1, corner_, pictureSize());
    ui::picture(picture->texture.name(), picture->texture.size().aspect(), corner_, pictureSize());
}

void Pad::drawWholePicture(const gl::FencedTexture* picture) const {
    const ImVec2 room = pictureSize();
    ui::picture(0, 1, corner_, room);
    if (picture == nullptr || !picture->drawn.isPassed()) return;
    const auto aspect = static_cast<float>(picture->texture.size().aspect());
    const ImVec2 size = ui::fitted(aspect, room);
    ui::picture(picture->texture.name(), aspect, {corner_.x + (room.x - size.x) / 2, corner_.y + (room.y - size.y) / 2},
                size);
}

void Pad::drawFootnote(const std::string& word) const {
    // A tag at the top would cover it.
    if (upperLineLength_ > 0 && pictureSize().y < em(2)) return;
    ui::smallBadge(word, {corner_.x, pictureEnd().y - em(1)}, IM_COL32(0, 0, 0, 150));
}

float Pad::captionWidth() const {
    return end_.x - corner_.x - menuButtonWidth() - em(0.1F);
}

void Pad::makeRoomFor(const std::string& words) {
    if (ui::smallWidth(words) <= captionWidth()) return;
    for (std::size_t space = words.find(' '); space != std::string::npos; space = words.find(' ', space + 1)) {
        if (upperLineLength_ == 0 || ui::smallWidth(words.substr(0, space)) <= captionWidth())
            upperLineLength_ = space + 1;
    }
}

void Pad::drawCaption(const std::string& words, const std::optional<Color>& color) const {
    const ImVec2 top{corner_.x, pictureEnd().y};
    ImGui::GetWindowDrawList()->AddRectFilled(
        top, end_, color ? ui::packed(mix(*color, {}, 0.5)) : ImGui::GetColorU32(ImGuiCol_FrameBg));
    if (color)
        ImGui::GetWindowDrawList()->AddRectFilled({top.x, top.y - std::round(em(0.15F))}, {end_.x, top.y},
                                                  ui::packed(*color));
    const ImVec2 start{top.x + em(0.25F), top.y + em(0.1F)};
    ui::smallText(std::string(trim(words.substr(0, upperLineLength_))), start, captionWidth());
    ui::smallText(words.substr(upperLineLength_), {start.x, start.y + upperLineHeight()}, captionWidth());
}

void Pad::drawControlDot() const {
    ui::dot({end_.x - em(0.5F), pictureEnd().y - em(0.45F)});
}

void Pad::menuButton(const std::string& name) const {
    menuButtonOnPad(name, {end_.x - menuButtonWidth(), pictureEnd().y}, end_);
}

bool Pad::fullScreenButton(const std::string& name) const {
    const ImVec2 corner{end_.x - em(1.5F), corner_.y};
    const ImVec2 end{end_.x, corner_.y + em(1.25F)};
    ImGui::GetWindowDrawList()->AddRectFilled(corner, end, IM_COL32(0, 0, 0, 130), em(0.25F),
                                              ImDrawFlags_RoundCornersBottomLeft);
    const bool isPressed = buttonOnPad(name, corner, end);
    drawFullScreenSign({std::round((corner.x + end.x) / 2), std::round((corner.y + end.y) / 2)},
                       IM_COL32(255, 255, 255, ImGui::IsItemHovered() ? 255 : 200));
    return isPressed;
}

bool Pad::button(const std::string& name) const {
    ImGui::SetCursorScreenPos(corner_);
    const bool isClicked = ImGui::InvisibleButton("pad", {end_.x - corner_.x, end_.y - corner_.y});
    ui::name(name);
    ImGui::OpenPopupOnItemClick(kMenu);
    if (ImGui::IsItemHovered()) ui::frameInside(corner_, end_, ui::kAccent);
    return isClicked;
}

void Pad::mark(const std::string& word, ImU32 color) {
    if (tagsWidth_ == 0) ui::frameInside(corner_, end_, color);
    tagsWidth_ += ui::smallBadge(word, {corner_.x + tagsWidth_, corner_.y}, color);
}

void Pad::note(const std::string& word) {
    tagsWidth_ += ui::smallBadge(word, {corner_.x + tagsWidth_, corner_.y}, IM_COL32(0, 0, 0, 180));
}

}  // namespace pvj
