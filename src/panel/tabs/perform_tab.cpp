#include <fmt/core.h>

#include "panel/parts/previews.hpp"
#include "panel/parts/scene_grid.hpp"
#include "panel/tabs/tabs.hpp"
#include "panel/widgets/picture_cell.hpp"

namespace pvj {
namespace {

using ui::em;

void drawTitleField(const PanelFrame& frame) {
    const float clearWidth = em(4.2F);
    const float width = ImGui::GetContentRegionAvail().x - clearWidth - ImGui::GetStyle().ItemSpacing.x;
    const std::string& words = frame.show.showStore.text(GlobalKey("/title/text").index);
    if (const auto title = frame.fields.text("title", words, width, "Type a name, then Enter"))
        frame.engine.post(request::SetValue{"/title/text", *title});
    ui::help("It goes on the wall at once, over whatever look is live");
    ImGui::SameLine();
    ImGui::BeginDisabled(words.empty());
    if (ui::button("Clear", {clearWidth, 0})) frame.engine.post(request::SetValue{"/title/hide"});
    ImGui::EndDisabled();
}

void drawMixer(const PanelFrame& frame) {
    ParameterWidgets& widgets = frame.widgets;
    ImGui::AlignTextToFramePadding();
    ui::text("Mix", ui::kAccent);
    ImGui::SameLine(ImGui::GetContentRegionAvail().x - em(5.2F));
    widgets.button(GlobalKey("/cue/on").index, frame.show.cue ? "Cue is on###cue" : "Cue is off###cue", ui::kGood,
                   {em(5.2F), 0});
    drawFaderAndGo(frame, em(3));
    for (const GlobalKey key : {GlobalKey("/mix/transition"), GlobalKey("/mix/beats"), GlobalKey("/mix/quantize")})
        widgets.row(key.index);
    ui::heading("Title");
    drawTitleField(frame);
}

/// Only the cells in view are drawn, since a playlist may have thousands.
void drawClipRow(const PanelFrame& frame, std::size_t layer) {
    const ImVec2 cell{em(4.4F), em(2.5F)};
    const float pitch = cell.x + em(0.25F);
    const std::int64_t count = std::ssize(*frame.show.layers[layer].playlist.sources);
    ImGui::PushID(static_cast<int>(layer));
    ui::text(frame.show.look->parts.layers[layer].name, ui::kQuiet);
    const bool scrolls = pitch * static_cast<float>(count) > ImGui::GetContentRegionAvail().x;
    ImGui::SetNextWindowContentSize({pitch * static_cast<float>(count), 0});
    const float height = cell.y + (scrolls ? ImGui::GetStyle().ScrollbarSize : 0);
    if (ImGui::BeginChild("row", {0, height}, false, ImGuiWindowFlags_HorizontalScrollbar)) {
        const std::int64_t first = floorToInt(ImGui::GetScrollX() / pitch);
        const std::int64_t end = std::min(first + floorToInt(ImGui::GetWindowWidth() / pitch) + 2, count);
        for (std::int64_t item = first; item < end; ++item) {
            ImGui::SetCursorPos({pitch * static_cast<float>(item), 0});
            drawPictureCell(frame, layer, item, cell);
        }
    }
    ImGui::EndChild();
    ImGui::PopID();
}

void drawClipGrid(const PanelFrame& frame) {
    ImGui::AlignTextToFramePadding();
    ui::text("Clips", ui::kAccent);
    ImGui::SameLine(0, em(1));
    drawAddLayerButton(frame);
    ImGui::BeginChild("clips");
    bool hasRow = false;
    for (std::size_t layer = 0; layer < frame.show.layers.size(); ++layer) {
        const bool isVisible =
            frame.show.store.number(Target{frame.show.schema().layerParameter(layer, "visible")}) != 0;
        if (!isVisible || frame.show.layers[layer].playlist.name.empty()) continue;
        drawClipRow(frame, layer);
        hasRow = true;
    }
    if (!hasRow) ui::wrapped("Add a layer from a folder, or drop one here, and its pictures become a row of pads.");
    ImGui::EndChild();
}

void drawMacroSliders(const PanelFrame& frame) {
    ImGui::AlignTextToFramePadding();
    ui::text("Macros", ui::kAccent);
    bool hasMacro = false;
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        const MacroDescription& macro = frame.show.look->parts.macros[index];
        if (macro.targets.empty()) continue;
        frame.widgets.slider(kFirstMacro + index, ImGui::GetContentRegionAvail().x,
                             ui::drawable(macroTitle(macro, index)) + "   ");
        hasMacro = true;
    }
    if (!hasMacro) ui::wrapped("One knob can move many things. Right-click any slider to add it to a macro.");
}

}  // namespace

void drawPerformTab(const PanelFrame& frame) {
    const float gap = em(1);
    const float full = ImGui::GetContentRegionAvail().x;
    const float tallest = (ImGui::GetContentRegionAvail().y / 2 - em(1.8F)) * 16 / 9;
    const float previewWidth = std::max(std::floor(std::min((full - em(17) - 2 * gap) / 2, tallest)), em(4));
    drawLookPreview(frame, Side::Live, previewWidth);
    const float height = ImGui::GetItemRectSize().y;
    ImGui::SameLine(0, gap);
    ImGui::BeginChild("mixer", {std::max(full - 2 * (previewWidth + gap), 1.0F), height});
    drawMixer(frame);
    ImGui::EndChild();
    ImGui::SameLine(0, gap);
    drawLookPreview(frame, Side::Cue, previewWidth);

    ImGui::Spacing();
    ImGui::BeginChild("scene column", {full * 0.44F, 0});
    drawSceneGrid(frame);
    ImGui::EndChild();
    ImGui::SameLine(0, gap);
    ImGui::BeginChild("clip column", {-em(14) - gap, 0});
    drawClipGrid(frame);
    ImGui::EndChild();
    ImGui::SameLine(0, gap);
    ImGui::BeginChild("macro column");
    drawMacroSliders(frame);
    ImGui::EndChild();
}

}  // namespace pvj
