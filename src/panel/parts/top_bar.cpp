#include "panel/parts/top_bar.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/venue/named_venues.hpp"
#include "panel/parts/open_connections.hpp"
#include "panel/sets/sets_page.hpp"
#include "show/set/words.hpp"

namespace pvj {
namespace {

using ui::em;

void drawBeatLights(const MusicalTime& music) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const int count = static_cast<int>(std::clamp(std::ceil(music.beatsPerBar), 1.0, 8.0));
    const float pitch = em(4) / static_cast<float>(count);
    ImGui::Dummy({em(4), ImGui::GetFrameHeight()});
    for (int beat = 0; beat < count; ++beat) {
        ImU32 color = ImGui::GetColorU32(ImGuiCol_Button);
        if (floorToInt(wrap(music.beat, music.beatsPerBar)) == beat) color = beat == 0 ? ui::kLive : ui::kGood;
        const ImVec2 centre{corner.x + pitch * (static_cast<float>(beat) + 0.5F),
                            corner.y + ImGui::GetFrameHeight() / 2};
        ImGui::GetWindowDrawList()->AddCircleFilled(centre, std::min(pitch * 0.4F, em(0.4F)), color);
    }
}

void drawFileButtons(const PanelFrame& frame) {
    if (ui::button("Open")) askForSet(frame, "Open a set, or a folder of pictures");
    ui::help(frame.show.side == Side::Cue ? "Opens a set in the cue, unseen" : "Opens a set on the wall");
    ImGui::SameLine();
    if (ui::lamp("Save", frame.show.edited().hasUnsavedWork, ui::kLive)) frame.unsaved.save();
    const Path& file = frame.show.setFile->placeToSave;
    ui::help(file.empty() ? "Ctrl+S. It asks for a file, since this set has none of its own."
                          : "Ctrl+S writes " + printable(file.string()));
    ImGui::SameLine();
    if (ui::button("Save as")) frame.files.showSaveAs(frame.show);
    const auto offer = [&frame](const char* label, const std::string& step, const RequestBody& request) {
        ImGui::SameLine();
        ImGui::BeginDisabled(step.empty());
        if (ui::button(label)) frame.engine.post(request);
        if (!step.empty()) ui::help(fmt::format("{}: {}", label, printable(step)));
        ImGui::EndDisabled();
    };
    offer("Undo", frame.show.undoName, request::Undo{});
    offer("Redo", frame.show.redoName, request::Redo{});
}

void drawFrameRate(const ShowView& show) {
    const ParameterStore& store = show.store;
    const double scale = store.number("/status/render_scale");
    std::string rate = fmt::format("{:.0f} fps", store.number("/status/fps"));
    if (scale < 1) rate += fmt::format(" at {:.0f}%", scale * 100);
    std::string help = fmt::format("{:.0f} late frames so far", store.number("/status/late_frames"));
    if (scale < 1) help += "\nThe resolution is lowered, to keep up.";
    if (scale < 1 && store.number("/status/finishes") < 1) help += "\nBloom, rays, shadows and blur are left out too.";
    help += "\n" + show.clipDecoding;
    const float rightAligned = ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(rate.c_str()).x;
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), rightAligned));
    ui::text(rate, scale < 1 ? ui::kLive : ui::kQuiet);
    ui::help(help);
}

void drawRecordButtons(const PanelFrame& frame) {
    const ShowView& show = frame.show;
    const bool isRecording = !show.recording.empty();
    const std::string label = isRecording ? ui::clockText(std::floor(show.recordedSeconds)) : "Record";
    if (ui::lamp((label + "###record").c_str(), isRecording, ui::kAlarm, {em(4.2F), 0}))
        frame.engine.post(request::ToggleRecording{});
    ui::name(isRecording ? "Recording" : "Record");
    ui::help(isRecording ? "Ends the take " + printable(shortPath(show.recording))
                         : "Records what you play as a take. The Takes page makes clips of it afterwards.");
    ImGui::SameLine(0, em(0.2F));
    frame.widgets.button(GlobalKey("/take/mark").index,
                         show.marks == 0 ? "Mark###mark" : fmt::format("Mark {}###mark", show.marks).c_str(),
                         ui::kAccent, {em(4), 0});
}

/// The set, the venue, and whether files are missing.
void drawWhatIsInForce(const PanelFrame& frame) {
    const ShowView& show = frame.show;
    ui::text(printable(isSetFile(show.setPath) ? show.setPath.stem().string() : setTitle(show.setPath)));
    ui::help(printable(shortPath(show.setPath)));
    if (show.edited().hasUnsavedWork) {
        ImGui::SameLine();
        ui::text("\u2022 unsaved", ui::kLive);
        ui::name("unsaved");
    }
    ImGui::SameLine(0, em(1.2F));
    ui::text("Venue: " + venueTitle(show.venueFile), ui::kQuiet);
    ui::name("venue in force: " + venueTitle(show.venueFile));
    ImGui::SameLine(0, em(1.2F));
    if (frame.missing.all().empty()) return;
    if (ui::lamp(fmt::format("{} missing###missing", frame.missing.all().size()).c_str(), true, ui::kAlarm))
        frame.page = Page::Media;
    ui::help("Files or folders of this set are not where they were. Click to find them.");
    ImGui::SameLine(0, em(1.2F));
}

void drawDraftOffer(const PanelFrame& frame) {
    const Path& draft = frame.show.offeredDraft;
    ui::text("Unsaved work was kept: " + printable(draft.stem().string()), ui::kLive);
    ImGui::SameLine();
    if (ui::lamp("Open the draft", true, ui::kLive)) frame.unsaved.open(draft, frame.show);
    ImGui::SameLine();
    if (ui::button("Not now")) frame.engine.post(request::DeclineDraft{});
    ImGui::SameLine();
    if (ui::button("Delete it")) frame.engine.post(request::DeclineDraft{.removes = true});
}

std::string withShortPaths(std::string message) {
    const std::string home = homeFolder().string() + "/";
    const std::size_t place = message.find(" " + home);
    return place == std::string::npos ? message : message.replace(place + 1, home.size(), "~/");
}

void drawKeyLockNotice(const PanelFrame& frame) {
    if (frame.show.store.number("/status/keys_locked") == 0) return;
    ui::lamp("Keys are locked", true, ui::kLive);
    ui::help("The keyboard plays nothing. It locks itself when words are typed outside a field.");
    ImGui::SameLine();
    if (ui::button("Unlock the keys")) frame.widgets.send(GlobalKey("/keys/lock").index, 0.0);
    ImGui::SameLine(0, em(1.5F));
}

}  // namespace

ScreenBox drawTopBar(const PanelFrame& frame) {
    ParameterWidgets& widgets = frame.widgets;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.6F), em(0.5F)});
    widgets.button(GlobalKey("/master/blackout").index, "Blackout", ui::kAlarm, {em(6), 0});
    const ScreenBox blackout{.low = ImGui::GetItemRectMin(), .high = ImGui::GetItemRectMax()};
    ImGui::SameLine();
    widgets.button(GlobalKey("/master/freeze").index, "Freeze", ui::kAccent, {em(5), 0});
    ImGui::SameLine();
    widgets.slider(GlobalKey("/master/level").index, em(8.5F), "Level  ");
    ImGui::SameLine(0, em(1.2F));
    widgets.button(GlobalKey("/tempo/tap").index, "Tap", ui::kAccent, {em(3.5F), 0});
    ImGui::SameLine();
    widgets.slider(GlobalKey("/tempo/bpm").index, em(7), "BPM  ");
    ImGui::SameLine();
    drawBeatLights(frame.show.music);
    ImGui::SameLine(0, em(1.2F));
    drawFileButtons(frame);
    ImGui::SameLine(0, em(1.2F));
    drawRecordButtons(frame);
    ImGui::SameLine();
    drawFrameRate(frame.show);
    ImGui::PopStyleVar();
    return blackout;
}

void drawBlackoutOverDialogs(const ShowView& show, const ScreenBox& box) {
    ImDrawList& draw = *ImGui::GetForegroundDrawList();
    const bool isOn = show.store.number("/master/blackout") != 0;
    draw.AddRectFilled(box.low, box.high, isOn ? ui::kAlarm : ImGui::GetColorU32(ImGuiCol_Button),
                       ImGui::GetStyle().FrameRounding);
    const ImVec2 size = ImGui::CalcTextSize("Blackout");
    draw.AddText({(box.low.x + box.high.x - size.x) / 2, (box.low.y + box.high.y - size.y) / 2}, IM_COL32_WHITE,
                 "Blackout");
}

void drawStatusLine(const PanelFrame& frame, const Log::Line& lastMessage) {
    ImGui::AlignTextToFramePadding();
    drawKeyLockNotice(frame);
    if (frame.mapping.isOn()) return frame.mapping.drawLine(frame.show);
    drawOpenConnections(frame.show);
    if (!frame.show.learningFor.empty()) {
        ui::text("Move a control or press a key for " + printable(wordsFor(frame.show.learningFor, *frame.show.set)),
                 ui::kLive);
        ImGui::SameLine();
        if (ui::button("Cancel")) frame.engine.post(request::Learn{});
        return;
    }
    if (!frame.show.displaced.bindings.empty()) return drawDisplaced(frame.show, frame.engine);
    drawWhatIsInForce(frame);
    const std::vector<std::string>& failed = frame.show.failedSaves;
    if (failed.empty() && !frame.show.offeredDraft.empty()) return drawDraftOffer(frame);
    if (failed.empty() && !frame.show.undoName.empty()) {
        ui::text("Undo: " + printable(frame.show.undoName));
        ui::name("undo " + frame.show.undoName);
        ImGui::SameLine(0, em(1.5F));
    }
    if (failed.empty())
        return ui::text(withShortPaths(lastMessage.text), lastMessage.isWarning ? ui::kLive : ui::kQuiet);
    ui::lamp(failed.size() == 1 ? "Not saved" : fmt::format("{} not saved", failed.size()).c_str(), true, ui::kAlarm);
    ui::help(join(failed, "\n"));
    ImGui::SameLine();
    ui::text(failed.front(), ui::kLive);
}

}  // namespace pvj
