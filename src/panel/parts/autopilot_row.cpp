#include "panel/parts/autopilot_row.hpp"

#include "show/autopilot/music_listener.hpp"

namespace pvj {
namespace {

const char* wordsFor(MusicPassage passage) {
    switch (passage) {
        case MusicPassage::NoInput: return "Playing without the music";
        case MusicPassage::Silence: return "Hears silence, and rests";
        case MusicPassage::Calm: return "Hears a calm passage";
        case MusicPassage::Beat: return "Hears a beat";
        case MusicPassage::Drop: return "Hears a drop";
    }
    return "";
}

void startListening(const PanelFrame& frame) {
    constexpr GlobalKey kSource("/tempo/source");
    frame.engine.post(request::ListenToAudio{});
    if (static_cast<TempoSource>(frame.show.store.number(kSource)) == TempoSource::Internal)
        frame.widgets.send(kSource.index, static_cast<double>(TempoSource::Audio));
}

}  // namespace

void drawAutopilotRow(const PanelFrame& frame) {
    const ParameterStore& store = frame.show.store;
    if (store.number("/autopilot/listen") == 0 || store.number("/autopilot/on") == 0) return;
    const auto passage = static_cast<MusicPassage>(store.number("/autopilot/hears"));
    const bool isWaiting = store.number("/autopilot/waiting") != 0;
    if (!frame.show.devices.wantsAudio) {
        if (ui::lamp("Listen to the music", true, ui::kAccent)) startListening(frame);
        ui::help(
            "Opens the audio input, which may be a microphone, and takes the beat from it. Devices has the choice.");
        ImGui::SameLine();
    }
    if (isWaiting) {
        if (ui::button("Carry on")) frame.widgets.send(GlobalKey("/autopilot/on").index, 1.0);
        ui::help("The autopilot has given way to you. It stays away from a scene that has no energy.");
        ImGui::SameLine();
    }
    ImGui::AlignTextToFramePadding();
    const bool lacksInput = frame.show.devices.wantsAudio && passage == MusicPassage::NoInput;
    ui::text(isWaiting    ? "You are playing"
             : lacksInput ? "No audio input yet; see Devices"
                          : wordsFor(passage),
             ui::kQuiet);
}

}  // namespace pvj
