#include "panel/side_column.hpp"

#include <fmt/core.h>

namespace pvj {
namespace {

using ui::em;

/// The pointer over the preview moves the camera, as it does over the output.
void drawPreview(const PanelFrame& frame) {
    const ImVec2 room{ImGui::GetContentRegionAvail().x, ImGui::GetContentRegionAvail().x * 9 / 16};
    const float width = std::min(room.x, room.y * static_cast<float>(frame.output.window().size().aspect()));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + (room.x - width) / 2);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = drawPreviewImage(frame, corner, room);
    ImGui::Dummy(size);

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

void drawLayerEntry(const PanelFrame& frame, std::size_t index) {
    const Schema& schema = frame.show.schema();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = em(2);
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(static_cast<int>(index));
    if (ImGui::Selectable("", frame.selected() == index, 0, {width - em(7.6F), height}))
        frame.widgets.send(schema.layerParameter(index, "select"), 1.0);
    ImGui::PopID();
    frame.thumbnails.draw(frame.show.layers[index].showing, corner, {em(3.4F), height});
    const ImVec4 clip{corner.x, corner.y, corner.x + width - em(7.8F), corner.y + height};
    const std::string name = ui::drawable(fmt::format("{}   {}", index + 1, schema.names(Section::Layer)[index]));
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, {corner.x + em(4), corner.y + em(0.5F)},
                                        ImGui::GetColorU32(ImGuiCol_Text), name.c_str(), nullptr, 0, &clip);
    ImGui::SameLine();
    frame.widgets.button(schema.layerParameter(index, "visible"), "show", ui::kGood, {em(3.4F), height});
    ImGui::SameLine();
    frame.widgets.button(schema.layerParameter(index, "solo"), "solo", ui::kLive, {-1, height});
}

void drawLayerList(const PanelFrame& frame) {
    if (ImGui::Button("Add a layer")) frame.browser.show(FileBrowser::Purpose::AddLayer, frame.show.setPath);
    ImGui::SameLine();
    if (ImGui::Button("Add text")) frame.edit(AddTextLayer{"Your name"});
    const std::string selected = frame.selected() ? frame.show.structure->layers[*frame.selected()].name : "";
    ImGui::BeginDisabled(selected.empty());
    ImGui::SameLine();
    if (ImGui::Button("Duplicate")) frame.edit(DuplicateLayer{selected});
    ImGui::SameLine();
    if (ImGui::Button("Remove")) frame.edit(RemoveLayer{selected});
    ImGui::EndDisabled();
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

ImVec2 drawPreviewImage(const PanelFrame& frame, ImVec2 corner, ImVec2 room) {
    const auto aspect = static_cast<float>(frame.output.window().size().aspect());
    const ImVec2 size{std::min(room.x, room.y * aspect), std::min(room.y, room.x / aspect)};
    ui::picture(frame.show.preview ? frame.show.preview->texture.name() : 0, aspect, corner, size);
    ImGui::GetWindowDrawList()->AddRect(corner, {corner.x + size.x, corner.y + size.y},
                                        ImGui::GetColorU32(ImGuiCol_Button));
    return size;
}

void drawSideColumn(const PanelFrame& frame) {
    drawPreview(frame);
    drawLayerList(frame);
}

}  // namespace pvj
