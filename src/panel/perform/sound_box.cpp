#include "panel/perform/sound_box.hpp"

#include <fmt/core.h>

#include "input/heard_music.hpp"
#include "panel/perform/hearing_row.hpp"

namespace pvj {
namespace {

using ui::em;

bool followsMusic(const ShowView& show) {
    return static_cast<TempoSource>(show.store.number("/tempo/source")) == TempoSource::Audio &&
           show.store.number("/autopilot/listen") != 0;
}

std::string wordsForHearing(const ShowView& show) {
    if (static_cast<MusicPassage>(show.store.number("/autopilot/hears")) != MusicPassage::NoInput)
        return "Chooses scenes to fit the music.";
    return show.devices.wantsAudio ? "No audio input yet; see Devices." : "Plays without the music.";
}

std::string barsText(double bars) {
    return fmt::format("{:.0f} {}", bars, bars == 1 ? "bar" : "bars");
}

std::string wordsForAutopilot(const ShowView& show) {
    const ParameterStore& store = show.store;
    if (store.number("/autopilot/on") == 0) return "The autopilot is off.";
    if (store.number("/autopilot/listen") == 0)
        return "Another scene every " + barsText(store.number("/autopilot/bars")) + ".";
    switch (static_cast<AutopilotWait>(store.number("/autopilot/waits_for"))) {
        case AutopilotWait::Nothing: break;
        case AutopilotWait::Performer:
            return "You are playing. It waits " + barsText(store.number("/autopilot/bars_left")) + " more.";
        case AutopilotWait::Mix: return "Waits for the mix to end.";
        case AutopilotWait::SceneWithoutEnergy: return "Waits, as this scene has no energy.";
        case AutopilotWait::ComingScene: return "Waits for the scene that is coming.";
    }
    return wordsForHearing(show);
}

/// A row of lamps, as on a mixer. `level` is from 0 to 1.
void drawLevelMeter(double level, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetFrameHeight();
    const float pitch = std::round(em(0.35F));
    const int lamps = static_cast<int>(width / pitch);
    ImGui::Dummy({width, height});
    for (int lamp = 0; lamp < lamps; ++lamp) {
        const float left = corner.x + pitch * static_cast<float>(lamp);
        const bool isLit = level * lamps > lamp + 0.5;
        ImGui::GetWindowDrawList()->AddRectFilled({left, corner.y + em(0.15F)},
                                                  {left + pitch - 2, corner.y + height - em(0.15F)},
                                                  isLit ? ui::kGood : ImGui::GetColorU32(ImGuiCol_FrameBg));
    }
}

void drawMeterAndSource(const PanelFrame& frame) {
    const float sourceWidth = em(7.6F);
    const bool isOpen = frame.show.devices.wantsAudio;
    ui::partTitle("Sound");
    drawLevelMeter(frame.show.store.number("/audio/level"),
                   ImGui::GetContentRegionAvail().x - sourceWidth - ImGui::GetStyle().ItemSpacing.x);
    if (!isOpen) ui::centredText("no input", ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ui::kQuiet);
    ui::name("level meter");
    ui::help(isOpen ? frame.show.devices.audio : "No audio input is open. \"Follow the music\" opens one.");
    ImGui::SameLine();
    frame.widgets.choice(GlobalKey("/tempo/source").index, sourceWidth, "beat: ");
}

void drawBeatButtons(const PanelFrame& frame) {
    const float width = ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x;
    const auto drawButton = [&](GlobalKey key, const char* label, float share) {
        frame.widgets.button(key.index, label, ui::kAccent, {std::floor(width * share), 0});
    };
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    drawButton("/tempo/tap", "Tap", 0.18F);
    ImGui::SameLine();
    drawButton("/tempo/nudge_back", "Nudge \u2013", 0.28F);
    ImGui::SameLine();
    drawButton("/tempo/nudge_forward", "Nudge +", 0.28F);
    ImGui::SameLine();
    drawButton("/tempo/downbeat", "The one", 0.26F);
    ImGui::PopStyleVar();
}

// A beat from the audio keeps the input open by itself, so switching this off also closes the microphone.
void drawFollowButton(const PanelFrame& frame, float width) {
    const bool follows = followsMusic(frame.show);
    if (ui::lamp("Follow the music", follows, ui::kGood, {width, 0})) {
        frame.widgets.send(GlobalKey("/tempo/source").index,
                           static_cast<double>(follows ? TempoSource::Internal : TempoSource::Audio));
        if (!follows) frame.widgets.send(GlobalKey("/autopilot/listen").index, 1.0);
    }
    ui::help(
        "Opens the audio input, which may be a microphone, takes the beat from it, and lets the autopilot choose "
        "scenes by it. Devices has the choice of input.");
}

void drawAutopilotWords(const PanelFrame& frame) {
    const auto wait = static_cast<AutopilotWait>(frame.show.store.number("/autopilot/waits_for"));
    const bool canCarryOn = wait == AutopilotWait::Performer || wait == AutopilotWait::SceneWithoutEnergy;
    const float buttonWidth = em(4.6F);
    const std::string words = wordsForAutopilot(frame.show);
    ImGui::PushTextWrapPos(ImGui::GetContentRegionAvail().x - (canCarryOn ? buttonWidth + em(0.3F) : 0));
    ui::text(words, wait == AutopilotWait::Nothing ? ui::kQuiet : ui::kLive);
    ImGui::PopTextWrapPos();
    ui::name("autopilot: " + std::string(trim(words)));
    if (!canCarryOn) return;
    ImGui::SameLine(ImGui::GetWindowWidth() - buttonWidth);
    if (ui::button("Carry on", {buttonWidth, em(2)})) frame.widgets.send(GlobalKey("/autopilot/on").index, 1.0);
    ui::help("Ends the autopilot's wait. A scene gets an energy in its menu.");
}

}  // namespace

float heightOfSoundBox() {
    return 3 * ImGui::GetFrameHeightWithSpacing() + heightOfHearingRow() + ImGui::GetStyle().ItemSpacing.y + em(2);
}

void drawSoundBox(const PanelFrame& frame) {
    drawMeterAndSource(frame);
    drawHearingRow(frame);
    drawBeatButtons(frame);
    drawFollowButton(frame, std::floor(ImGui::GetContentRegionAvail().x * 0.58F));
    ImGui::SameLine();
    frame.widgets.button(GlobalKey("/autopilot/on").index, "Autopilot", ui::kGood,
                         {ImGui::GetContentRegionAvail().x, 0});
    drawAutopilotWords(frame);
}

}  // namespace pvj
