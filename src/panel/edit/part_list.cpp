#include "panel/edit/part_list.hpp"

#include <fmt/format.h>
#include "panel/files/media_uses.hpp"

namespace pvj {
namespace {

using ui::em;

void drawLayerEntry(const PanelFrame& frame, std::size_t slot, Subject& subject) {
    const Selection& selection = frame.show.selection;
    const std::vector<LayerDescription>& layers = frame.show.look->parts.layers;
    const std::size_t index = indexNamed(layers, selection.layers()[slot]).value();
    const LayerDescription& layer = layers[index];
    const Schema& schema = frame.show.schema();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = em(2);
    const float width = ImGui::GetContentRegionAvail().x - em(3.2F);

    ImGui::PushID(static_cast<int>(index));
    if (ImGui::Selectable("", subject == Subject::Layer && frame.selected() == index, 0, {width, height})) {
        frame.widgets.send(schema.layerParameter(index, "select"), 1.0);
        subject = Subject::Layer;
    }
    ui::name("layer " + shownName(layer));
    ui::help(shownName(layer) + "\nDrop pictures here to show them. Right-click for more.");
    takeDropForLayer(frame, layer);
    const std::optional<std::size_t> from = ui::dragToReorder("layers", index);
    if (from && *from < layers.size())
        frame.edit(MoveLayer{.name = layers[*from].name, .places = static_cast<int>(index) - static_cast<int>(*from)});
    if (ImGui::BeginPopupContextItem("menu")) {
        drawLayerMenu(frame, index);
        ImGui::EndPopup();
    }
    ImGui::PopID();

    frame.thumbnails.draw(frame.show.layers[index].showing, corner, {em(2.8F), height});
    ui::smallBadge(slot < selection.slotCount() ? std::to_string(slot + 1) : "top", {corner.x, corner.y + em(1)},
                   IM_COL32(0, 0, 0, 170));
    const bool isMissing =
        layer.image ? frame.missing.affects(*layer.image) : frame.missing.affects(frame.show.layers[index].playlist);
    ui::smallText(shownName(layer), {corner.x + em(3.1F), corner.y + em(isMissing ? 0.05F : 0.55F)}, width - em(3.1F));
    if (isMissing) ui::smallBadge("missing", {corner.x + em(3.1F), corner.y + em(1)}, ui::kAlarm);
    ImGui::SameLine(0, em(0.3F));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    frame.widgets.button(schema.layerParameter(index, "visible"), "show", ui::kCalmGood, {-1, height});
    ImGui::PopStyleVar();
}

void drawSubjectEntry(const char* label, Subject which, Subject& subject) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(label);
    if (ImGui::Selectable("", subject == which, 0, {0, em(1.3F)})) subject = which;
    ImGui::PopID();
    ui::name(label);
    ui::clippedText(label, {corner.x + em(0.3F), corner.y + em(0.15F)}, ImGui::GetContentRegionAvail().x);
}

}  // namespace

void drawLayerMenu(const PanelFrame& frame, std::size_t index) {
    const std::vector<LayerDescription>& layers = frame.show.look->parts.layers;
    const std::string& layer = layers[index].name;
    if (const auto name = frame.fields.rename("layer name", namesOf(allParts(*frame.show.set).layers),
                                              shownName(layers[index]), em(12)))
        frame.edit(RenameLayer{.name = layer, .newName = *name});
    if (ui::menuItem("Move up", index > 0)) frame.edit(MoveLayer{.name = layer, .places = -1});
    if (ui::menuItem("Move down", index + 1 < layers.size())) frame.edit(MoveLayer{.name = layer, .places = 1});
    ui::help("The order gives the slots their numbers. Of two layers at the same depth, the later is in front.");
    if (ui::menuItem("Duplicate")) frame.edit(DuplicateLayer{layer});
    if (ui::menuItem("Remove")) frame.edit(RemoveLayer{layer});
}

void drawPartList(const PanelFrame& frame, Subject& subject) {
    frame.looks.drawNewLookButton(frame.show, frame.engine);
    ui::sameLineIfFits("Add a layer");
    drawAddLayerButton(frame);
    ImGui::Spacing();
    drawSubjectEntry("Whole picture", Subject::WholePicture, subject);
    drawSubjectEntry("Macros", Subject::Macros, subject);
    drawSubjectEntry("Motion", Subject::Motion, subject);
    drawSubjectEntry("Scene", Subject::Scene, subject);
    drawSubjectEntry("Tempo and autopilot", Subject::Tempo, subject);

    const double bank = frame.show.store.number("/bank");
    ui::heading(bank > 1 ? fmt::format("Layers, bank {}", bank) : "Layers");
    ImGui::BeginChild("layers");
    if (frame.show.layers.empty()) ui::wrapped("None yet. \"Add a layer\" makes one.");
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(frame.show.layers.size())); clipper.Step();) {
        for (int slot = clipper.DisplayStart; slot < clipper.DisplayEnd; ++slot)
            drawLayerEntry(frame, static_cast<std::size_t>(slot), subject);
    }
    ImGui::EndChild();
    if (const auto files = frame.media.takeDrop("Make a new layer")) addLayerOf(frame.engine, *files);
}

}  // namespace pvj
