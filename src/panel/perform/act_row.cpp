#include "panel/perform/act_row.hpp"

#include <fmt/core.h>

#include "panel/files/media_uses.hpp"
#include "panel/parts/previews.hpp"
#include "panel/perform/act_menu.hpp"
#include "panel/widgets/pad.hpp"
#include "panel/widgets/pad_row.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

using ui::em;

/// The cue may hold another set, which lacks this act.
bool canCueActs(const ShowView& show) {
    return !show.cue || show.cue->setPath == show.setPath;
}

void prepareInCue(const PanelFrame& frame, ParamId start) {
    editSide(frame, Side::Cue);
    frame.engine.post(
        request::SetValue{.address = addressOn(Side::Cue, frame.show.store.address({start})), .isUndoStep = true});
}

struct ActState {
    bool isLive = false, isWaiting = false, isInCue = false;

    static ActState of(const std::string& act, const ShowView& show) {
        const bool isLiveSet = show.live.setPath == show.setPath;
        const bool isCueSet = show.cue && show.cue->setPath == show.setPath;
        return {.isLive = isLiveSet && show.live.act == act,
                .isWaiting = (isLiveSet && show.live.waitingAct == act) || (isCueSet && show.cue->waitingAct == act),
                .isInCue = isCueSet && show.cue->act == act};
    }
};

/// The tops of a pad's two lines. The pad is lower when the row has a scroll bar.
struct ActLines {
    float first = 0, second = 0;

    static ActLines of(const Pad& pad) {
        const float margin = std::round((pad.end().y - pad.corner().y - em(2)) / 3);
        return {.first = pad.corner().y + margin, .second = pad.end().y - margin - em(1.05F)};
    }
};

/// Its name, and under that whether it plays or else how much it holds.
void drawActFace(const PanelFrame& frame, const ActDescription& act, const Pad& pad) {
    const ActState state = ActState::of(act.name, frame.show);
    const ImU32 ground = state.isLive ? IM_COL32(92, 28, 30, 255) : ImGui::GetColorU32(ImGuiCol_FrameBg);
    ImGui::GetWindowDrawList()->AddRectFilled(pad.corner(), pad.end(), ground);
    const PlaylistDescription* playlist = playlistOfAct(*frame.show.set, act.name);
    const std::size_t files = playlist != nullptr ? playlist->sources->size() : 0;
    const ActLines lines = ActLines::of(pad);
    float left = pad.corner().x;
    if (files > 0 && pad.end().x - left > em(11)) {
        frame.thumbnails.draw(playlist->sources->front(), pad.corner(), {em(3), pad.end().y - pad.corner().y});
        left += em(3);
    }
    left += em(0.4F);
    ui::clippedText(act.name, {left, lines.first}, pad.end().x - left - em(0.3F));
    const ImVec2 secondLine{left, lines.second};
    if (playlist != nullptr && frame.missing.affects(*playlist)) {
        ui::smallBadge("missing", secondLine, ui::kAlarm);
    } else if (state.isWaiting || state.isLive) {
        ui::smallBadge(state.isWaiting ? "waiting" : "live", secondLine,
                       state.isWaiting ? ui::kLive : colorOf(Side::Live));
    } else {
        const std::string count = files == 0 ? "empty" : fmt::format("{} {}", files, files == 1 ? "file" : "files");
        ui::smallText(count, secondLine, pad.end().x - left - em(3), files == 0 ? ui::kLive : ui::kQuiet);
    }
    if (state.isWaiting || state.isLive || state.isInCue)
        ui::frameInside(pad.corner(), pad.end(),
                        state.isWaiting ? ui::kLive : colorOf(state.isLive ? Side::Live : Side::Cue));
}

/// It is lit while the cue has the act. Returns whether it has just been pressed.
bool drawCueButtonOfAct(const PanelFrame& frame, const ActDescription& act, const Pad& pad) {
    const bool isInCue = ActState::of(act.name, frame.show).isInCue;
    const ImVec2 corner{pad.end().x - em(3.2F), ActLines::of(pad).second};
    const ImVec2 end{pad.end().x - em(1.1F), corner.y + em(1.05F)};
    ImGui::GetWindowDrawList()->AddRectFilled(corner, end, isInCue ? ui::kGood : IM_COL32(255, 255, 255, 28),
                                              em(0.15F));
    const bool isPressed = buttonOnPad("cue act " + act.name, corner, end);
    ui::help("Prepares this act in the cue, unseen. Go brings it in.");
    ui::smallText("cue", {corner.x + em(0.4F), corner.y + em(0.05F)}, end.x - corner.x,
                  isInCue && !ImGui::IsItemHovered() ? IM_COL32_BLACK : 0);
    return isPressed;
}

void drawActPad(const PanelFrame& frame, const std::vector<ActDescription>& acts, std::size_t index, const Pad& pad) {
    const ActDescription& act = acts[index];
    const ParamId start = frame.show.schema().actParameter(index, "start");
    ImGui::PushID(static_cast<int>(index));
    drawActFace(frame, act, pad);
    if (frame.widgets.hasButtonFor(start)) ui::dot({pad.end().x - em(0.55F), pad.corner().y + em(0.6F)});
    if (canCueActs(frame.show) && drawCueButtonOfAct(frame, act, pad)) prepareInCue(frame, start);
    menuButtonOnPad("act " + act.name, {pad.end().x - em(1.1F), ActLines::of(pad).second - em(0.15F)}, pad.end());
    pad.button("act " + act.name);
    frame.mapping.offer(frame.show, start);
    ui::help(act.name);
    takeDropForPlaylist(frame, act.playlist, act.name);
    if (ImGui::IsItemActivated()) frame.widgets.sendUndoably(start, 1.0);
    if (ImGui::BeginPopup(Pad::kMenu)) {
        drawActMenu(frame, acts, index);
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

void drawActPads(const PanelFrame& frame, float width) {
    const std::vector<ActDescription> acts = actsOf(*frame.show.set);
    const PadRow row("act pads", acts.size(), width, {.low = em(7.7F), .high = em(15)});
    if (acts.empty()) ui::wrapped("An act is a part of the night, with its own pictures. Add a folder as one.");
    for (std::size_t index = 0; index < acts.size(); ++index) {
        const Pad pad(row.cornerOf(index), row.padSize());
        if (ImGui::IsRectVisible(pad.corner(), pad.end())) drawActPad(frame, acts, index, pad);
    }
    row.follow(indexNamed(acts, frame.show.edited().act).value_or(0));
    row.finish();
    takeDropForNewAct(frame);
}

void drawActTiming(const PanelFrame& frame, ImVec2 size) {
    if (ui::button("Timing", size)) ImGui::OpenPopup("act timing");
    ui::help("What an act waits for, and how long its pictures take to cross over");
    if (!ImGui::BeginPopup("act timing")) return;
    frame.widgets.choice(GlobalKey("/act/quantize").index, em(10), "quantize: ");
    frame.widgets.slider(GlobalKey("/act/beats").index, em(10), "beats ");
    ImGui::EndPopup();
}

}  // namespace

float heightOfActRow() {
    return std::round(em(2.65F));
}

void drawActRow(const PanelFrame& frame) {
    const ImVec2 addSize{em(5.6F), heightOfActRow()};
    const ImVec2 timingSize{em(3.8F), heightOfActRow()};
    ui::rowTitle("Acts", heightOfActRow());
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    drawActPads(frame, ImGui::GetContentRegionAvail().x - addSize.x - timingSize.x - 2 * spacing);
    ImGui::SameLine();
    if (ui::button("Add an act", addSize)) askForAct(frame);
    takeDropForNewAct(frame);
    ui::help("A folder and its subfolders become a new act of this set. You can also drop folders here.");
    ImGui::SameLine();
    drawActTiming(frame, timingSize);
}

}  // namespace pvj
