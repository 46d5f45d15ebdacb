#include "panel/parts/side_column.hpp"

#include "panel/parts/previews.hpp"

#include <fmt/core.h>

namespace pvj {
namespace {

using ui::em;

void drawPreviews(const PanelFrame& frame) {
    const float width = ImGui::GetContentRegionAvail().x;
    const auto roomFor = [](float wide) { return ImVec2{wide, std::round(wide * 9 / 16)}; };
    if (!frame.show.cue) return drawLookPreview(frame, Side::Live, roomFor(width));
    // The deck that is being edited is the larger.
    const float both = width - ImGui::GetStyle().ItemSpacing.x;
    const float live = std::floor(both * (frame.show.side == Side::Live ? 0.66F : 0.34F));
    drawLookPreview(frame, Side::Live, roomFor(live));
    ImGui::SameLine();
    drawLookPreview(frame, Side::Cue, roomFor(both - live));
    drawFaderAndGo(frame, ImGui::GetFrameHeight());
}

void drawLayerMenu(const PanelFrame& frame, std::size_t index) {
    const std::vector<std::string>& names = frame.show.schema().names(Section::Layer);
    const std::string& layer = names[index];
    if (const auto name = frame.fields.rename("layer name", names, layer, em(12)))
        frame.edit(RenameLayer{.name = layer, .newName = *name});
    if (ui::menuItem("Move up", index > 0)) frame.edit(MoveLayer{.name = layer, .places = -1});
    if (ui::menuItem("Move down", index + 1 < names.size())) frame.edit(MoveLayer{.name = layer, .places = 1});
    ui::help("The order gives the slots their numbers. Of two layers at the same depth, the later is in front.");
    if (ui::menuItem("Duplicate")) frame.edit(DuplicateLayer{layer});
    if (ui::menuItem("Remove")) frame.edit(RemoveLayer{layer});
}

void drawLayerEntry(const PanelFrame& frame, std::size_t slot) {
    const Selection& selection = frame.show.selection;
    const std::size_t index = indexNamed(frame.show.look->parts.layers, selection.layers()[slot]).value();
    const Schema& schema = frame.show.schema();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = em(2);
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(static_cast<int>(index));
    if (ImGui::Selectable("", frame.selected() == index, 0, {width - em(7.6F), height}))
        frame.widgets.send(schema.layerParameter(index, "select"), 1.0);
    const std::vector<std::string>& names = schema.names(Section::Layer);
    ui::name("layer " + names[index]);
    const std::optional<std::size_t> from = ui::dragToReorder("layers", index);
    if (from && *from < names.size())
        frame.edit(MoveLayer{.name = names[*from], .places = static_cast<int>(index) - static_cast<int>(*from)});
    if (ImGui::BeginPopupContextItem("menu")) {
        drawLayerMenu(frame, index);
        ImGui::EndPopup();
    }
    ImGui::PopID();
    frame.thumbnails.draw(frame.show.layers[index].showing, corner, {em(3.4F), height});
    ui::clippedText(
        slot < selection.slotCount() ? fmt::format("{}   {}", slot + 1, names[index]) : "on top   " + names[index],
        {corner.x + em(4), corner.y + em(0.5F)}, width - em(11.8F));
    ImGui::SameLine();
    frame.widgets.button(schema.layerParameter(index, "visible"), "show", ui::kGood, {em(3.4F), height});
    ImGui::SameLine();
    frame.widgets.button(schema.layerParameter(index, "solo"), "solo", ui::kLive, {-1, height});
}

void drawLayerList(const PanelFrame& frame) {
    drawAddLayerButton(frame);
    ImGui::SameLine();
    ImGui::BeginDisabled(!frame.selected());
    if (ui::button("Rename, move, remove")) ImGui::OpenPopup("selected layer");
    ImGui::EndDisabled();
    if (frame.selected() && ImGui::BeginPopup("selected layer")) {
        drawLayerMenu(frame, *frame.selected());
        ImGui::EndPopup();
    }
    if (const double bank = frame.show.store.number("/bank"); bank > 1) {
        ImGui::SameLine();
        ui::text(fmt::format("bank {}", bank), ui::kLive);
    }
    ImGui::BeginChild("layers");
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(frame.show.layers.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index)
            drawLayerEntry(frame, static_cast<std::size_t>(index));
    }
    ImGui::EndChild();
}

}  // namespace

void drawAddLayerButton(const PanelFrame& frame) {
    if (ui::button("Add a layer")) ImGui::OpenPopup("presets");
    if (!ImGui::BeginPopup("presets")) return;
    const auto offer = [&frame](const char* label, const char* note, LayerPreset preset) {
        if (ui::menuItem(label, true, note)) frame.browser.showForPreset(preset, frame.show);
    };
    offer("Portal", "one torn window", LayerPreset::Portal);
    offer("Tunnel", "a flight through the pictures", LayerPreset::Tunnel);
    offer("Gallery", "a row that leads into the distance", LayerPreset::Gallery);
    offer("Full-screen clip", "clean, from edge to edge", LayerPreset::FullScreen);
    offer("Logo", "in a corner, over every look", LayerPreset::Logo);
    if (ui::menuItem("Title", true, "words, over every look")) frame.edit(AddTextLayer{"Your name"});
    ImGui::EndPopup();
}

void drawSideColumn(const PanelFrame& frame) {
    drawPreviews(frame);
    drawLayerList(frame);
}

}  // namespace pvj
