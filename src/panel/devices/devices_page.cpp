#include "panel/devices/devices_page.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "panel/devices/binding_list.hpp"

namespace pvj {
namespace {

using ui::em;

void drawMidi(const PanelFrame& frame) {
    ui::heading("MIDI");
    Venue venue = frame.show.venue;
    if (frame.show.midiPorts.empty()) ui::wrapped("No ALSA sequencer and no JACK server is running.");
    for (const auto& [port, mappings] : frame.show.midiPorts) {
        ui::text(printable(port.name) + (port.unit > 1 ? fmt::format(" #{}", port.unit) : ""), ui::kGood);
        if (port.name != "portalvj:in" && ImGui::BeginPopupContextItem(std::to_string(port.port).c_str())) {
            if (ImGui::MenuItem("Leave this device alone")) venue.ignoredMidi.push_back(port.name);
            ImGui::EndPopup();
        }
        for (const std::string& mapping : mappings) ui::text("    plays " + mapping, ui::kQuiet);
    }
    for (const std::string& name : frame.show.venue.ignoredMidi) {
        ImGui::PushID(name.c_str());
        if (ImGui::SmallButton("Use")) std::erase(venue.ignoredMidi, name);
        ImGui::PopID();
        ImGui::SameLine();
        ui::text(printable(name) + " (left alone)", ui::kQuiet);
    }
    frame.adjustVenue(venue);
}

void drawConnections(const PanelFrame& frame) {
    drawMidi(frame);
    ui::heading("OSC");
    const std::string& state = frame.show.devices.osc;
    ui::wrapped(state.starts_with("OSC: ") ? state.substr(5, state.find("; add --lan") - 5) : state);
    ui::name(state);
    bool isLanOn = frame.show.venue.osc.lan;
    if (ImGui::Checkbox("Let a tablet on the network in", &isLanOn)) frame.engine.post(request::AllowNetwork{isLanOn});
    ui::name("LAN");
    ui::help("Anyone on the network can then play the show, unless the venue lists who may. It ends with this show.");
    ui::heading("Beat");
    frame.widgets.choice(GlobalKey("/tempo/source").index, em(7));
    ImGui::SameLine();
    ui::wrapped(frame.show.devices.tempo);
}

void chooseAudioInput(const PanelFrame& frame, const std::string& name) {
    Venue venue = frame.show.venue;
    venue.audioInput = name;
    frame.adjustVenue(venue);
}

void drawAudioChoice(const PanelFrame& frame) {
    const ShowView::Devices& devices = frame.show.devices;
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##audio", ui::drawable(devices.audio).c_str())) return ui::name("audio input");
    if (ImGui::IsWindowAppearing()) frame.engine.post(request::ListAudioInputs{});
    if (ImGui::Selectable("The desktop's default, never streamed")) chooseAudioInput(frame, "");
    ui::name("option default input");
    if (devices.audioInputs.empty()) ui::text("No input found.", ui::kQuiet);
    for (const std::string& input : devices.audioInputs) {
        if (ImGui::Selectable(ui::drawable(input).c_str())) {
            chooseAudioInput(frame, input);
            frame.engine.post(request::ListenToAudio{});
        }
        ui::name("option " + input);
    }
    ImGui::EndCombo();
}

void drawAudio(const PanelFrame& frame) {
    ui::heading("Audio");
    const bool listens = frame.show.devices.listensByChoice;
    if (ui::lamp("Listen", listens, ui::kGood)) frame.engine.post(request::ListenToAudio{.isOn = !listens});
    ui::help(
        "Keeps the input open. Otherwise it is open only while the beat, a modulator, a shader or a stream uses it.");
    ImGui::SameLine();
    drawAudioChoice(frame);
    ParamId id = GlobalKey("/audio/level").index;
    for (const char* band : {"level", "bass", "mid", "high"})
        ui::meter(band, frame.show.store.number(Target{id++}), ui::kGood);
    frame.widgets.row(GlobalKey("/audio/attack").index);
    frame.widgets.row(GlobalKey("/audio/release").index);
}

/// The address is never shown, since the panel may be on camera.
void drawSending(const PanelFrame& frame) {
    const Sending& sending = frame.show.sending;
    const ShowView::SendingStatus& status = frame.show.sendingStatus;
    if (ui::lamp("Share", sending.shares, ui::kGood, {em(6), 0})) frame.engine.post(request::Share{!sending.shares});
    ImGui::SameLine();
    ui::text(sending.shares ? "PipeWire source \"portalvj\": " + status.share
                            : "Offers the picture to OBS and others as a PipeWire camera.",
             ui::kQuiet);

    ImGui::BeginDisabled(sending.streamAddress.empty());
    if (ui::lamp("Stream", sending.streams, status.isStreaming ? ui::kAlarm : ui::kLive, {em(6), 0}))
        frame.engine.post(request::Stream{.isOn = !sending.streams});
    ImGui::EndDisabled();
    ImGui::SameLine();
    const std::string hint =
        sending.streamAddress.empty() ? "srt://host:port or rtmps://host/app/key" : receiverOf(sending.streamAddress);
    if (const std::optional<std::string> typed =
            frame.fields.text("stream address", "", em(18), hint.c_str(), ImGuiInputTextFlags_Password))
        frame.engine.post(request::Stream{.isOn = sending.streams, .address = typed});
    ImGui::SameLine();
    ui::wrapped(sending.streams ? status.stream : "The address is not saved.",
                sending.streams && !status.isStreaming ? ui::kLive : ui::kQuiet);
    const Venue& venue = frame.show.venue;
    const std::string& input = frame.show.devices.wantsAudio ? frame.show.devices.audio : venue.audioInput;
    ui::text(venue.hasChosenAudioInput() ? "The stream's sound: " + printable(input)
                                         : "The stream is silent until you choose an input under Audio.",
             ui::kQuiet);
}

void drawIncoming(const PanelFrame& frame) {
    ui::heading("Incoming");
    const std::deque<RecentControl>& all = frame.show.recentControls;
    if (all.empty()) ui::wrapped("Move a control to see it here.");
    for (const RecentControl& recent : all) {
        const Gesture& gesture = recent.gesture;
        std::string value;
        if (gesture.source.isMidi() || gesture.source.isDmx()) value = std::to_string(gesture.raw);
        if (gesture.source.kind == ControlKind::Osc) value = argumentsText(gesture.arguments);
        // The beat follows Live's song without a binding.
        const bool isUsed = recent.mapped || gesture.source.name.starts_with("/live/song/get/");
        ui::text(printable((sourceText(gesture.source) + "   " + value).substr(0, 48)), isUsed ? 0 : ui::kLive);
        ui::name("incoming " + printable(sourceText(gesture.source)));
        if (isUsed) continue;
        ImGui::SameLine();
        ui::text("unmapped", ui::kQuiet);
    }
}

}  // namespace

void drawDevicesPage(const PanelFrame& frame, const std::vector<std::string>& warnings) {
    ImGui::BeginChild("inputs", {std::clamp(ImGui::GetContentRegionAvail().x * 0.27F, em(17), em(26)), 0});
    drawConnections(frame);
    drawAudio(frame);
    drawIncoming(frame);
    ImGui::EndChild();
    ImGui::SameLine(0, em(1));

    ImGui::BeginChild("the rest");
    ImGui::BeginChild("bindings", {0, -em(12)});
    drawBindingList(frame);
    ImGui::EndChild();
    ui::heading("Picture out");
    drawSending(frame);
    ui::heading("Warnings, newest first");
    ImGui::BeginChild("warnings", {}, true);
    for (auto warning = warnings.rbegin(); warning != warnings.rend(); ++warning) ui::wrapped(*warning, ui::kLive);
    ImGui::EndChild();
    ImGui::EndChild();
}

}  // namespace pvj
