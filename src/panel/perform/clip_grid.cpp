#include "panel/perform/clip_grid.hpp"

#include "panel/parts/previews.hpp"
#include "panel/perform/clip_menu.hpp"
#include "show/clips/clip_names.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

using ui::em;

/// The cue has no full screen, so that goes to the wall whichever deck is edited.
void launchFromGrid(const PanelFrame& frame, const SourceSpec& source, bool isFull) {
    const GlobalKey key = isFull ? GlobalKey("/clip/full") : GlobalKey("/clip/launch");
    frame.widgets.send(key.index, clipNameOf(source, *frame.show.set));
}

void drawClipState(const ShowView& show, const SourceSpec& source, Pad& pad) {
    if (show.waitingClip && show.waitingClip->clip.source == source) return pad.mark("waiting", ui::kLive);
    if (show.fullClip == source) return pad.mark("full screen", colorOf(Side::Live));
    if (show.live.pictureOfAct == source) pad.mark("live", colorOf(Side::Live));
    if (show.cue && show.cue->pictureOfAct == source) pad.mark("cue", colorOf(Side::Cue));
}

void drawClipPad(const PanelFrame& frame, const PlaylistDescription& playlist, std::size_t index, Pad pad,
                 bool hasControl) {
    const SourceSpec& source = (*playlist.sources)[index];
    const std::string name = fileTitle(source);
    ImGui::PushID(static_cast<int>(index));
    drawClipFace(frame, source, pad);
    if (hasControl) pad.drawControlDot();

    pad.menuButton("clip " + name);
    // The wall cannot show a clip of another set that only the cue has.
    const bool canBeFull = frame.show.setPath == frame.show.live.setPath;
    if (canBeFull) {
        if (pad.fullScreenButton("full screen " + name)) launchFromGrid(frame, source, true);
        ui::help("Shows it clean, over the whole mix. So does Shift+click.");
        offerClipToMap(frame, "/clip/full", source, index);
    }
    pad.button("clip " + name);
    offerClipToMap(frame, "/clip/launch", source, index);
    if (ImGui::IsItemActivated()) launchFromGrid(frame, source, canBeFull && ImGui::GetIO().KeyShift);
    if (ImGui::IsItemHovered())
        ui::help(std::to_string(index + 1) + "  " + name + "\nA press plays it. The Media page changes the order.");
    drawClipState(frame.show, source, pad);
    if (ImGui::BeginPopup(Pad::kMenu)) {
        drawClipMenu(frame, playlist, index);
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

/// Returns whether the grid is to go to the clip that plays.
bool drawClipButtons(const PanelFrame& frame) {
    const ShowView& show = frame.show;
    ParameterWidgets& widgets = frame.widgets;
    ui::partTitle("Clips");
    widgets.button(GlobalKey("/clip/stop").index, show.fullClip ? "Stop full screen###stop" : "Stop###stop", ui::kAlarm,
                   {em(7.2F), 0}, show.fullClip.has_value());
    ImGui::SameLine();
    const bool wantsPlaying = ui::button("Find");
    ui::help("Scrolls to the picture or clip that plays");
    ImGui::SameLine();

    const std::array widths{em(8.5F), em(5.4F), em(6.7F)};
    const float allWidths =
        widths[0] + widths[1] + widths[2] + 2 * ImGui::GetStyle().ItemSpacing.x + ImGui::GetStyle().ScrollbarSize;
    const bool fits = ImGui::GetContentRegionAvail().x >= allWidths;
    if (fits) {
        ui::alignRight({}, allWidths);
    } else {
        if (ui::button("Options")) ImGui::OpenPopup("clip options");
        if (!ImGui::BeginPopup("clip options")) return wantsPlaying;
    }
    widgets.choice(GlobalKey("/clip/quantize").index, widths[0], "quantize: ");
    ImGui::SameLine();
    widgets.slider(GlobalKey("/clip/fade").index, widths[1], "fade ");
    ImGui::SameLine();
    widgets.choice(GlobalKey("/clip/fit").index, widths[2], "fit: ");
    if (!fits) ImGui::EndPopup();
    return wantsPlaying;
}

void bringPlayingIntoView(const ShowView& show, const std::vector<SourceSpec>& sources, const PadGrid& grid) {
    for (const std::optional<SourceSpec>& playing : {show.fullClip, show.edited().pictureOfAct}) {
        const auto found = playing ? std::ranges::find(sources, *playing) : sources.end();
        if (found != sources.end()) return grid.bringIntoView(static_cast<std::size_t>(found - sources.begin()));
    }
}

/// It lies over the foot of the grid, so that no pad moves when it comes.
void drawNowhereToGoNotice() {
    const ImVec2 end{ImGui::GetWindowPos().x + ImGui::GetWindowWidth() - ImGui::GetStyle().ScrollbarSize,
                     ImGui::GetWindowPos().y + ImGui::GetWindowHeight()};
    const ImVec2 corner{ImGui::GetWindowPos().x, end.y - em(1.4F)};
    ImGui::GetWindowDrawList()->AddRectFilled(corner, end, IM_COL32(50, 36, 10, 245));
    ui::centredText("No layer of this look follows the act, so clips play only full screen.", corner, end, ui::kLive);
}

}  // namespace

void drawClipFace(const PanelFrame& frame, const SourceSpec& source, const Pad& pad) {
    frame.thumbnails.draw(source, pad.corner(), pad.pictureSize());
    pad.drawCaption(source.isFile() ? printable(Path(source.name).stem().string()) : fileTitle(source));
    const double seconds = frame.thumbnails.lengthOf(source);
    pad.drawFootnote(seconds > 0 ? ui::clockText(seconds) : frame.thumbnails.badge(source));
    if (frame.missing.affects(source))
        ui::smallBadge("missing", {pad.corner().x, pad.pictureEnd().y - em(1)}, ui::kAlarm);
}

void ClipGrid::reportInView(const InView& inView, EngineClient& engine) {
    if (std::exchange(inView_, inView) != inView)
        engine.post(request::KeepClipsAtHand{.first = inView.first, .count = inView.count});
}

void ClipGrid::findControlled(const ShowView& show, const PlaylistDescription& playlist) {
    const bool isKnown = controlled_.inView == inView_ && controlled_.sources.isSameObject(playlist.sources) &&
                         controlled_.bindings.isSameObject(show.bindings);
    if (isKnown) return;
    controlled_ = {.inView = inView_, .sources = playlist.sources, .bindings = show.bindings};
    for (std::size_t index = inView_.first; index < inView_.first + inView_.count; ++index)
        controlled_.hasControl.push_back(!controlsOfClip(show, (*playlist.sources)[index]).empty());
}

void ClipGrid::draw(const PanelFrame& frame) {
    const ShowView& show = frame.show;
    const bool wantsPlaying = drawClipButtons(frame);
    const PlaylistDescription* playlist = playlistOfAct(*show.set, show.edited().act);
    if (playlist == nullptr || playlist->sources->empty()) {
        rest(frame.engine);
        if (playlist != nullptr && !playlist->items.empty()) {
            ui::wrapped("This act's folder is missing or has no pictures: " + printable(playlist->items.front()),
                        ui::kLive);
            if (ui::button("Look for it")) frame.page = Page::Media;
            return;
        }
        ui::wrapped("This act has no pictures yet. Drag a folder here from Files, or go into one and add it.");
        if (!frame.media.isOpen() && ui::button("Show the files")) frame.media.setOpen(true);
        return;
    }

    const PadGrid grid("clips of " + playlist->name, playlist->sources->size(), {});
    reportInView({.first = grid.first(), .count = grid.end() - grid.first(), .side = show.side}, frame.engine);
    findControlled(show, *playlist);
    for (std::size_t index = grid.first(); index < grid.end(); ++index)
        drawClipPad(frame, *playlist, index, grid.pad(index), controlled_.hasControl[index - grid.first()]);
    if (wantsPlaying) bringPlayingIntoView(show, *playlist->sources, grid);
    if (!show.edited().followsAct) drawNowhereToGoNotice();
    grid.finish();
}

}  // namespace pvj
