#include <fmt/core.h>

#include "base/text.hpp"
#include "panel/views.hpp"

namespace pvj {
namespace {

using ui::em;

void drawConnections(const View& view) {
    ui::heading("MIDI");
    const Patchbay& patchbay = view.desk.controller().patchbay();
    if (patchbay.ports().empty()) ui::wrapped("No ALSA sequencer and no JACK server is running.");
    for (const auto& [id, port] : patchbay.ports()) {
        ui::text(printable(port.name) + (port.unit > 1 ? fmt::format(" #{}", port.unit) : ""), ui::kGood);
        for (const Mapping& mapping : patchbay.mappings()) {
            if (!mapping.device.part.empty() && patchbay.applies(mapping, port))
                ui::text("    plays " + mapping.name, ui::kQuiet);
        }
    }
    ui::heading("OSC");
    ui::wrapped(view.status.osc.starts_with("OSC: ") ? view.status.osc.substr(5) : view.status.osc);
    ui::heading("Beat");
    view.widgets.choice(GlobalKey("/tempo/source").index, em(7));
    ImGui::SameLine();
    ui::text(view.status.tempo, ui::kQuiet);
}

void drawAudio(const View& view) {
    ui::heading("Audio");
    ImGui::SetNextItemWidth(-1);
    if (ImGui::BeginCombo("##audio", view.status.audio.c_str())) {
        if (ImGui::IsWindowAppearing()) view.desk.request(Desk::Request::ListenToAudio);
        if (view.status.audioInputs.empty()) ui::text("No input found.", ui::kQuiet);
        for (const std::string& input : view.status.audioInputs) {
            if (!ImGui::Selectable(input.c_str())) continue;
            Venue venue = view.desk.venue();
            venue.audioInput = input;
            view.desk.adjust(venue);
        }
        ImGui::EndCombo();
    }
    ParamId id = GlobalKey("/audio/level").index;
    for (const char* band : {"level", "bass", "mid", "high"})
        ui::meter(band, view.store().number(Target{id++}), ui::kGood);
    view.widgets.row(GlobalKey("/audio/attack").index);
    view.widgets.row(GlobalKey("/audio/release").index);
}

void drawIncoming(const View& view) {
    ui::heading("Incoming");
    const std::deque<RecentControl>& all = view.desk.controller().recentControls();
    if (all.empty()) ui::wrapped("Move a control to see it here.");
    for (const RecentControl& heard : all) {
        const Gesture& gesture = heard.gesture;
        const std::string value = gesture.source.isMidi()                   ? std::to_string(gesture.raw)
                                  : gesture.source.kind == ControlKind::Osc ? argumentsText(gesture.arguments)
                                                                            : "";
        // The beat follows Live's song without a binding.
        const bool isUsed = heard.mapped || gesture.source.name.starts_with("/live/song/get/");
        ui::text(printable((sourceText(gesture.source) + "   " + value).substr(0, 48)), isUsed ? 0 : ui::kLive);
        if (isUsed) continue;
        ImGui::SameLine();
        ui::text("unmapped", ui::kQuiet);
    }
}

}  // namespace

void drawDevicesTab(const View& view, const std::vector<std::string>& warnings) {
    ImGui::BeginChild("devices", {0, em(20)});
    if (ImGui::BeginTable("columns", 3, ImGuiTableFlags_PadOuterX)) {
        for (const auto draw : {drawConnections, drawAudio, drawIncoming}) {
            ImGui::TableNextColumn();
            draw(view);
        }
        ImGui::EndTable();
    }
    ImGui::EndChild();
    ui::heading("Warnings, newest first");
    ImGui::BeginChild("warnings", {}, true);
    for (auto warning = warnings.rbegin(); warning != warnings.rend(); ++warning) ui::wrapped(*warning, ui::kLive);
    ImGui::EndChild();
}

}  // namespace pvj
