#include "panel/perform/deck_column.hpp"

#include "panel/parts/previews.hpp"
#include "panel/perform/faders.hpp"

namespace pvj {
namespace {

using ui::em;

float heightOfMixFader() {
    return std::round(em(2));
}

void drawMixControls(const PanelFrame& frame) {
    ParameterWidgets& widgets = frame.widgets;
    drawMixRow(frame, heightOfMixFader());

    const float width = ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x;
    widgets.choice(GlobalKey("/mix/transition").index, std::floor(width * 0.33F));
    ImGui::SameLine();
    widgets.slider(GlobalKey("/mix/beats").index, std::floor(width * 0.26F), "beats ");
    ImGui::SameLine();
    widgets.choice(GlobalKey("/mix/quantize").index, ImGui::GetContentRegionAvail().x, "quantize: ");
}

}  // namespace

void drawDeckColumn(const PanelFrame& frame) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float spacing = ImGui::GetStyle().ItemSpacing.y;
    const float forMix = heightOfMixFader() + spacing + ImGui::GetFrameHeightWithSpacing();
    const float forPictures = room.y - forMix - leastHeightOfMacros() - 2 * (heightOfPreviewTitle() + spacing);
    const float height = std::clamp(std::floor(forPictures / (frame.show.cue ? 2 : 1)), 0.0F,
                                    std::max(std::round(room.x * 9 / 16), 0.0F));
    moveCameraByPointer(frame, drawLookPreview(frame, Side::Live, {room.x, height}));
    drawMixControls(frame);
    drawLookPreview(frame, Side::Cue, {room.x, frame.show.cue ? height : 0});
    if (!frame.show.cue) ImGui::Spacing();
    drawMacroFaders(frame);
}

}  // namespace pvj
