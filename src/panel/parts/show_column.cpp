#include "panel/parts/show_column.hpp"

#include "panel/files/media_uses.hpp"
#include "panel/parts/previews.hpp"

namespace pvj {

void ShowColumn::draw(const PanelFrame& frame, float width, const OnPicture& onPicture) {
    ImGui::BeginChild("show", {width, 0}, false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {std::round(ui::em(0.3F)), std::round(ui::em(0.24F))});
    const auto drawPreview = [&](Side side, float wide) {
        const ScreenBox picture = drawLookPreview(frame, side, {wide, std::round(wide * 9 / 16)});
        if (side != frame.show.side) return;
        if (const auto files = frame.media.takeDrop("Make a new layer")) addLayerOf(frame.engine, *files);
        if (onPicture) onPicture(picture);
    };

    // The deck that is being edited is the larger.
    const float both = width - ImGui::GetStyle().ItemSpacing.x;
    const float live = frame.show.cue ? std::floor(both * (frame.show.side == Side::Live ? 0.7F : 0.3F)) : width;
    ImGui::BeginGroup();
    drawPreview(Side::Live, live);
    ImGui::EndGroup();
    if (frame.show.cue) {
        ImGui::SameLine();
        ImGui::BeginGroup();
        drawPreview(Side::Cue, both - live);
        ImGui::EndGroup();
    }
    drawMixRow(frame, ImGui::GetFrameHeight());
    ImGui::Spacing();
    scenes_.draw(frame);
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::SameLine(0, ui::em(0.75F));
}

}  // namespace pvj
