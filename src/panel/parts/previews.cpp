#include "panel/parts/previews.hpp"

#include "base/text.hpp"

namespace pvj {
namespace {

using ui::em;

std::string titleOf(const ShowView& show, Side side) {
    std::string title = side == Side::Cue ? "CUE" : "LIVE";
    if (side == Side::Cue && !show.cue) return title + "   click to prepare a look unseen";
    const ShowView::DeckSummary& look = side == Side::Cue ? *show.cue : show.live;
    if (side == Side::Live && show.store.number("/master/freeze") != 0) title += "   frozen";
    if (side == Side::Live && show.store.number("/master/blackout") != 0) title += "   blacked out";
    if (side == Side::Live && show.testCard) title += "   test card";
    if (show.cue && show.cue->setPath != show.live.setPath) title += "   " + printable(setTitle(look.setPath));
    if (side == Side::Live && show.fullClip) return title + "   full screen: " + fileTitle(*show.fullClip);
    const bool hasActs = look.setPath == show.setPath && show.set->acts.size() > 1;
    const std::string scene = shownNameAmong((side == Side::Live ? show.liveSet : show.set)->scenes, look.sceneOnShow);
    if (!hasActs) return title + "   " + scene;
    return title + "   " + look.act + (scene.empty() ? "" : "  \u2022  " + scene);
}

/// Dims the picture and says so, since the audience does not see it.
void drawBlackoutMark(const ShowView& show, ImVec2 corner, ImVec2 end) {
    const char* words = show.store.number("/master/blackout") != 0 ? "BLACKED OUT" : "LEVEL AT 0";
    ImGui::GetWindowDrawList()->AddRectFilled(corner, end, IM_COL32(0, 0, 0, 90));
    const ImVec2 bandCorner{corner.x, end.y - em(1.5F)};
    ImGui::GetWindowDrawList()->AddRectFilled(bandCorner, end, IM_COL32(0, 0, 0, 215));
    ui::centredText(words, bandCorner, end, ui::kLive);
}

}  // namespace

void editSide(const PanelFrame& frame, Side side) {
    if (side == Side::Cue) frame.widgets.send(GlobalKey("/cue/on").index, 1.0);
    frame.widgets.send(GlobalKey("/cue/controls").index, side == Side::Cue ? 1.0 : 0.0);
}

float heightOfPreviewTitle() {
    return std::round(em(1.3F));
}

ScreenBox drawLookPreview(const PanelFrame& frame, Side side, ImVec2 room) {
    const ShowView& show = frame.show;
    const bool isEdited = show.side == side;
    const bool isOff = side == Side::Cue && !show.cue;
    const float titleHeight = heightOfPreviewTitle();
    const float width = std::max(room.x, 1.0F);
    const ImVec2 top = ImGui::GetCursorScreenPos();
    const ImVec2 end{top.x + width, top.y + titleHeight + room.y};
    const char* name = side == Side::Cue ? "cue preview" : "live preview";
    if (ImGui::InvisibleButton(name, {width, titleHeight + room.y})) editSide(frame, side);
    ui::name(name);

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    ui::picture(0, 1, {top.x, top.y + titleHeight}, room);
    const std::shared_ptr<const gl::FencedTexture>& ofWall =
        show.previewBehindBlack ? show.previewBehindBlack : show.preview;
    const std::shared_ptr<const gl::FencedTexture>& picture = side == Side::Cue ? show.cuePreview : ofWall;
    const auto aspect = static_cast<float>(picture ? picture->texture.size().aspect() : 1);
    const ImVec2 size = ui::fitted(aspect, room);
    const ImVec2 corner{top.x + (room.x - size.x) / 2, top.y + titleHeight + (room.y - size.y) / 2};
    if (picture) ui::picture(picture->texture.name(), aspect, corner, size);

    if (side == Side::Live && show.previewBehindBlack) drawBlackoutMark(show, {top.x, top.y + titleHeight}, end);

    const ImU32 resting = ImGui::GetColorU32(ImGuiCol_Button);
    draw.AddRectFilled(top, {end.x, top.y + titleHeight}, isEdited ? colorOf(side) : resting);
    ui::frameInside(top, end, isEdited ? colorOf(side) : resting);
    const ImU32 onColor = side == Side::Cue ? IM_COL32_BLACK : IM_COL32_WHITE;
    const ImU32 offColor = isOff ? ui::kQuiet : side == Side::Cue ? ui::kGood : IM_COL32(255, 125, 120, 255);
    ui::clippedText(titleOf(show, side), {top.x + em(0.5F), top.y + em(0.15F)}, width - em(1),
                    isEdited ? onColor : offColor);
    return {.low = corner, .high = {corner.x + size.x, corner.y + size.y}};
}

void moveCameraByPointer(const PanelFrame& frame, const ScreenBox& picture) {
    const ImVec2 corner = picture.low;
    const ImVec2 size{picture.high.x - corner.x, picture.high.y - corner.y};
    if (size.x <= 0 || size.y <= 0) return;
    const bool isHovered = ImGui::IsItemHovered();
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    const bool wasHovered = memory.GetBool(ImGui::GetID("hovered"));
    memory.SetBool(ImGui::GetID("hovered"), isHovered);
    if (!isHovered && !wasHovered) return;
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const double x = isHovered ? 2.0 * (mouse.x - corner.x) / size.x - 1 : 0;
    const double y = isHovered ? 1 - 2.0 * (mouse.y - corner.y) / size.y : 0;
    for (const request::SetValue& move : pointerRequests(x, y)) frame.engine.post(move);
}

void drawSideSwitch(const PanelFrame& frame) {
    ImGui::AlignTextToFramePadding();
    ui::text("Editing", ui::kQuiet);
    for (const Side side : {Side::Live, Side::Cue}) {
        ImGui::SameLine();
        if (ui::lamp(side == Side::Cue ? "CUE" : "LIVE", frame.show.side == side, colorOf(side), {em(4.2F), 0}))
            editSide(frame, side);
        ui::help(side == Side::Cue ? "Changes are seen only here, until the fader or Go brings them in"
                                   : "The audience sees every change");
    }
}

void drawMixRow(const PanelFrame& frame, float height) {
    const ShowView& show = frame.show;
    frame.widgets.button(GlobalKey("/cue/on").index, show.cue ? "Cue is on###cue" : "Cue is off###cue", ui::kGood,
                         {em(5.2F), height});
    ImGui::SameLine();
    const float goWidth = em(4.2F);
    ImGui::BeginDisabled(!show.cue && !frame.mapping.isOn());
    const bool restsLeft = show.mix.restingEnd == 0;
    frame.widgets.fader(GlobalKey("/mix/fader").index,
                        {ImGui::GetContentRegionAvail().x - goWidth - ImGui::GetStyle().ItemSpacing.x, height},
                        restsLeft ? "cue in  →" : "←  cue in");
    ImGui::SameLine();
    const bool isBusy = show.mix.isGoing || show.mix.awaitsGrid;
    frame.widgets.button(GlobalKey("/mix/go").index, show.mix.awaitsGrid ? "wait###go" : "Go###go",
                         show.mix.awaitsGrid ? ui::kLive : ui::kGood, {goWidth, height}, isBusy);
    ImGui::EndDisabled();
}

}  // namespace pvj
