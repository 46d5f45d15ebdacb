// The parts of the panel that are always in view.
#include <fmt/core.h>

#include "panel/views.hpp"
#include "show/edits.hpp"

namespace pvj {
namespace {

using ui::em;

ParamId idOf(GlobalKey key) {
    return key.index;
}

void drawBeatLights(const MusicalTime& music) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const int count = std::clamp(static_cast<int>(std::ceil(music.beatsPerBar)), 1, 8);
    const float pitch = em(4) / static_cast<float>(count);
    ImGui::Dummy({em(4), ImGui::GetFrameHeight()});
    for (int beat = 0; beat < count; ++beat) {
        const bool lit = floorToInt(wrap(music.beat, music.beatsPerBar)) == beat;
        ImGui::GetWindowDrawList()->AddCircleFilled(
            {corner.x + pitch * (static_cast<float>(beat) + 0.5F), corner.y + ImGui::GetFrameHeight() / 2},
            std::min(pitch * 0.4F, em(0.4F)),
            !lit        ? ImGui::GetColorU32(ImGuiCol_Button)
            : beat == 0 ? ui::kLive
                        : ui::kGood);
    }
}

void drawFileButtons(const View& view) {
    if (ImGui::Button("Open")) view.browser.show(FileBrowser::Purpose::OpenSet);
    ImGui::SameLine();
    if (ImGui::Button("Save as")) view.browser.show(FileBrowser::Purpose::SaveAs);
    for (const auto& [label, possible, request] : {std::tuple("Undo", view.status.canUndo, Desk::Request::Undo),
                                                   std::tuple("Redo", view.status.canRedo, Desk::Request::Redo)}) {
        ImGui::SameLine();
        ImGui::BeginDisabled(!possible);
        if (ImGui::Button(label)) view.desk.request(request);
        ImGui::EndDisabled();
    }
}

void drawLayerEntry(const View& view, std::size_t index) {
    const Layer& layer = view.show().layers()[index];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = em(2);
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(static_cast<int>(index));
    if (ImGui::Selectable("", view.selected() == index, 0, {width - em(7.6F), height}))
        view.widgets.send(layer.id("select"), 1.0);
    ImGui::PopID();
    double aspect = 1;
    const unsigned texture = view.desk.thumbnail(layer.track().showing(), aspect);
    ui::picture(texture, aspect, corner, {em(3.4F), height});
    const ImVec4 clip{corner.x, corner.y, corner.x + width - em(7.8F), corner.y + height};
    const std::string name = fmt::format("{}   {}", index + 1, view.show().description().layers[index].name);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, {corner.x + em(4), corner.y + em(0.5F)},
                                        ImGui::GetColorU32(ImGuiCol_Text), name.c_str(), nullptr, 0, &clip);
    ImGui::SameLine();
    view.widgets.button(layer.id("visible"), "show", ui::kGood, {em(3.4F), height});
    ImGui::SameLine();
    view.widgets.button(layer.id("solo"), "solo", ui::kLive, {-1, height});
}

}  // namespace

void drawTopBar(const View& view) {
    ParameterWidgets& widgets = view.widgets;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.6F), em(0.5F)});
    widgets.button(idOf("/master/blackout"), "Blackout", ui::kAlarm, {em(6), 0});
    ImGui::SameLine();
    widgets.button(idOf("/master/freeze"), "Freeze", ui::kAccent, {em(5), 0});
    ImGui::SameLine();
    widgets.slider(idOf("/master/level"), em(10), "Level  ");
    ImGui::SameLine(0, em(1.2F));
    widgets.button(idOf("/tempo/tap"), "Tap", ui::kAccent, {em(3.5F), 0});
    ImGui::SameLine();
    widgets.slider(idOf("/tempo/bpm"), em(7), "BPM  ");
    ImGui::SameLine();
    drawBeatLights(view.show().clock().music());
    ImGui::SameLine(0, em(1.2F));
    drawFileButtons(view);
    ImGui::SameLine(0, em(1.2F));
    if (ui::lamp(view.status.recording.empty() ? "Record" : "Recording", !view.status.recording.empty(), ui::kAlarm))
        view.desk.request(Desk::Request::ToggleRecording);
    ui::help(view.status.recording.empty() ? "Logs the performance as a take, for `portalvj render --take`"
                                           : view.status.recording);
    ImGui::SameLine();
    const double scale = view.store().number("/status/render_scale");
    const std::string rate = fmt::format("{:.0f} fps{}", view.store().number("/status/fps"),
                                         scale < 1 ? fmt::format(" at {:.0f}%", scale * 100) : "");
    ImGui::SetCursorPosX(
        std::max(ImGui::GetCursorPosX(), ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(rate.c_str()).x));
    ui::text(rate, scale < 1 ? ui::kLive : ui::kQuiet);
    ui::help(fmt::format("{:.0f} late frames so far", view.store().number("/status/late_frames")));
    ImGui::PopStyleVar();
}

ImVec2 drawPreviewImage(const DeskStatus& status, ImVec2 corner, ImVec2 room) {
    const auto aspect = static_cast<float>(status.outputSize.aspect());
    const ImVec2 size{std::min(room.x, room.y * aspect), std::min(room.y, room.x / aspect)};
    ui::picture(status.previewTexture, aspect, corner, size);
    ImGui::GetWindowDrawList()->AddRect(corner, {corner.x + size.x, corner.y + size.y},
                                        ImGui::GetColorU32(ImGuiCol_Button));
    return size;
}

void drawPreview(const View& view) {
    const ImVec2 room{ImGui::GetContentRegionAvail().x, ImGui::GetContentRegionAvail().x * 9 / 16};
    const float margin = (room.x - std::min(room.x, room.y * static_cast<float>(view.status.outputSize.aspect()))) / 2;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + margin);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = drawPreviewImage(view.status, corner, room);
    ImGui::Dummy(size);

    constexpr double kGlide = 0.25;
    const bool hovered = ImGui::IsItemHovered();
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    if (hovered || memory.GetBool(ImGui::GetID("hovered"))) {
        view.widgets.send(idOf("/camera/mouse_x"), hovered ? 2.0 * (mouse.x - corner.x) / size.x - 1 : 0.0, kGlide);
        view.widgets.send(idOf("/camera/mouse_y"), hovered ? 1 - 2.0 * (mouse.y - corner.y) / size.y : 0.0, kGlide);
    }
    memory.SetBool(ImGui::GetID("hovered"), hovered);
}

void drawLayerList(const View& view) {
    if (ImGui::Button("Add a layer")) view.browser.show(FileBrowser::Purpose::AddLayer);
    const std::size_t selected = view.selected().value_or(0);
    ImGui::BeginDisabled(!view.selected());
    ImGui::SameLine();
    if (ImGui::Button("Duplicate"))
        view.desk.edit([selected](ShowDescription& show) { duplicateLayer(show, selected); });
    ImGui::SameLine();
    if (ImGui::Button("Remove")) view.desk.edit([selected](ShowDescription& show) { removeLayer(show, selected); });
    ImGui::EndDisabled();
    if (const double bank = view.store().number("/bank"); bank > 1) {
        ImGui::SameLine();
        ui::text(fmt::format("bank {}", bank), ui::kLive);
    }
    ImGui::BeginChild("layers");
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(view.store().layerCount())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index)
            drawLayerEntry(view, static_cast<std::size_t>(index));
    }
    ImGui::EndChild();
}

}  // namespace pvj
