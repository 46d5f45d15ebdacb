#include "panel/perform/hearing_row.hpp"

#include <fmt/core.h>

#include "input/heard_music.hpp"

namespace pvj {
namespace {

constexpr int kPhraseBars = 8;
constexpr int kMostBeatLamps = 8;
constexpr double kSureFrom = 0.6;

/// Sureness counts only while the beat comes from the audio. Any other source is taken at its word.
struct Sureness {
    bool isHeard = false;
    double beat = 1;
    double bar = 1;
};

Sureness surenessOf(const ParameterStore& store) {
    if (static_cast<TempoSource>(store.number("/tempo/source")) != TempoSource::Audio) return {};
    return {.isHeard = true, .beat = store.number("/audio/sure"), .bar = store.number("/audio/bar_sure")};
}

ImU32 colorOfSureness(double sureness) {
    return sureness >= kSureFrom ? ui::kGood : ui::kQuiet;
}

/// Lamps side by side between two corners, of which one is lit.
void drawLamps(ImVec2 from, ImVec2 to, int count, int lit, ImU32 color) {
    const float pitch = (to.x - from.x + 2) / static_cast<float>(count);
    for (int lamp = 0; lamp < count; ++lamp) {
        const float left = from.x + pitch * static_cast<float>(lamp);
        ImGui::GetWindowDrawList()->AddRectFilled({std::round(left), from.y}, {std::round(left + pitch) - 2, to.y},
                                                  lamp == lit ? color : ImGui::GetColorU32(ImGuiCol_FrameBg));
    }
}

void drawBeatAndBar(const MusicalTime& music, const Sureness& sureness, float width) {
    const int beats = std::clamp(static_cast<int>(std::ceil(music.beatsPerBar)), 1, kMostBeatLamps);
    const auto beat = static_cast<int>(wrap(music.beat, music.beatsPerBar));
    const auto bar = static_cast<int>(wrap(music.beat / music.beatsPerBar, kPhraseBars));
    ImGui::Dummy({width, heightOfHearingRow()});
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    const float split = std::round(to.y - ui::em(0.3F));
    drawLamps(from, {to.x, split - 2}, beats, beat, colorOfSureness(sureness.beat));
    drawLamps({from.x, split}, to, kPhraseBars, bar, colorOfSureness(sureness.bar));
    ui::name("beat and bar");
    ui::help("The beat in its bar, and below it the bar in its phrase of eight. Each is green while it is sure.");
}

std::string wordsForSureness(const Sureness& sureness, bool hasBeat) {
    if (!sureness.isHeard) return "";
    if (!hasBeat) return "no beat yet";
    if (sureness.beat < kSureFrom) return "beat unsure";
    return sureness.bar < kSureFrom ? "bar unsure" : "sure";
}

/// A word in a box, which fills from the left as far as `level`.
void drawPassage(const char* word, double level, ImU32 color, float width) {
    ImGui::Dummy({width, heightOfHearingRow()});
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(from, to, ImGui::GetColorU32(ImGuiCol_FrameBg));
    const ImU32 halfClear = (color & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 140);
    if (level > 0) list.AddRectFilled(from, {std::lerp(from.x, to.x, static_cast<float>(level)), to.y}, halfClear);
    ui::centredText(word, from, to, level > 0 ? ImGui::GetColorU32(ImGuiCol_Text) : ui::kQuiet);
    ui::name(fmt::format("passage: {}", word));
}

void drawPassage(const ParameterStore& store, float width) {
    const auto passage = static_cast<MusicPassage>(store.number("/audio/passage"));
    const double build = store.number("/audio/build");
    if (passage == MusicPassage::NoInput)
        ImGui::Dummy({width, heightOfHearingRow()});
    else if (passage == MusicPassage::Silence)
        drawPassage("silence", 0, ui::kQuiet, width);
    else if (build > 0)
        drawPassage("build", build, ui::kAccent, width);
    else if (passage == MusicPassage::Calm)
        drawPassage("calm", 0, ui::kQuiet, width);
    else if (passage == MusicPassage::Drop)
        drawPassage("drop", 1, ui::kLive, width);
    else
        drawPassage("beat", 1, ui::kGood, width);
}

}  // namespace

float heightOfHearingRow() {
    return std::round(ui::em(1.15F));
}

void drawHearingRow(const PanelFrame& frame) {
    const ParameterStore& store = frame.show.store;
    const Sureness sureness = surenessOf(store);
    const float width = ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x;
    drawBeatAndBar(frame.show.music, sureness, std::floor(width * 0.38F));
    ImGui::SameLine();
    ImGui::Dummy({std::floor(width * 0.36F), heightOfHearingRow()});
    const std::string words = wordsForSureness(sureness, store.number("/tempo/locked") != 0);
    ui::centredText(words, ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ui::kQuiet);
    if (sureness.isHeard) {
        ui::name("sureness: " + words);
        ui::help(
            fmt::format("The beat is {:.0f}% sure, and the bar {:.0f}%. Tap settles the beat, and The one the bar.",
                        100 * sureness.beat, 100 * sureness.bar));
    }
    ImGui::SameLine();
    drawPassage(store, ImGui::GetContentRegionAvail().x);
}

}  // namespace pvj
