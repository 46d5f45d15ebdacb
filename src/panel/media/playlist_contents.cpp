#include "panel/media/playlist_contents.hpp"

#include <fmt/format.h>
#include <span>
#include "panel/files/media_uses.hpp"
#include "panel/parts/previews.hpp"
#include "panel/perform/clip_grid.hpp"
#include "panel/perform/clip_menu.hpp"
#include "panel/widgets/pad_grid.hpp"
#include "picture/media_names.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

using ui::em;

void drawFollowedFolders(const PanelFrame& frame, const PlaylistDescription& playlist) {
    constexpr std::size_t kMostShown = 8;
    std::size_t count = 0;
    for (const std::string& item : playlist.items) {
        const bool isFolder = SourceSpec::fromPath(item).isFile() && !isMediaFile(item);
        if ((!isFolder && !frame.missing.has(item)) || ++count > kMostShown) continue;
        if (count == 1) {
            ImGui::AlignTextToFramePadding();
            ui::text("Follows", ui::kQuiet);
        }
        const std::string name = actNameFor(item);
        ui::sameLineIfFits(name);
        ImGui::PushID(item.c_str());
        if (ui::lamp(ui::drawable(name).c_str(), frame.missing.has(item), ui::kAlarm)) ImGui::OpenPopup("folder");
        ui::name("follows " + name);
        if (ImGui::BeginPopup("folder")) {
            ui::text(printable(shortPath(item)));
            ui::text("Files that come into this folder join the playlist.", ui::kQuiet);
            if (ui::menuItem("Take it out, with its pictures"))
                frame.edit(RemoveItem{.playlist = playlist.name, .item = item});
            ImGui::EndPopup();
        }
        ImGui::PopID();
    }
    if (playlist.without->empty()) return;
    const std::string label = fmt::format("Bring back {} taken out", playlist.without->size());
    if (count > 0) ui::sameLineIfFits(label);
    if (ui::button(label.c_str())) frame.edit(BringBackPictures{playlist.name});
}

void drawListedPicture(const PanelFrame& frame, const PlaylistDescription& playlist, std::size_t index,
                       const Pad& pad) {
    const std::vector<SourceSpec>& sources = *playlist.sources;
    const std::string name = fileTitle(sources[index]);
    ImGui::PushID(static_cast<int>(index));
    drawClipFace(frame, sources[index], pad);
    pad.menuButton("listed " + name);
    if (pad.button("listed " + name) && !ui::wasDragged()) ImGui::OpenPopup(Pad::kMenu);
    ui::help(fmt::format("{}  {}\nDrag it to another place. Click to trim it or take it out.", index + 1, name));
    const std::optional<std::size_t> from = ui::dragToReorder("listed pictures", index);
    if (from && *from < sources.size()) {
        const ListedPicture dragged{.playlist = playlist.name, .index = *from, .source = sources[*from]};
        frame.edit(MovePicture{.picture = dragged, .places = static_cast<int>(index) - static_cast<int>(*from)});
    }
    if (ImGui::BeginPopup(Pad::kMenu)) {
        drawClipMenu(frame, playlist, index);
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

}  // namespace

void drawPlaylistContents(const PanelFrame& frame, const PlaylistDescription& playlist, const std::string& shownName) {
    drawFollowedFolders(frame, playlist);
    if (playlist.order == PlayOrder::Shuffle && !playlist.first->empty())
        ui::wrapped("This is the order of the pads. Choose \"order: as listed\" for the pictures to play in it too.");
    const PadGrid grid("pictures of " + playlist.name, playlist.sources->size(), {.fewestRows = 2});
    if (playlist.sources->empty()) ui::wrapped("No pictures yet. Drag files or a folder here from the right.");
    for (std::size_t index = grid.first(); index < grid.end(); ++index)
        drawListedPicture(frame, playlist, index, grid.pad(index));
    grid.finish();
    shownName == kActOfNewSet&& playlist.items.empty() ? takeDropForNewAct(frame)
                                                       : takeDropForPlaylist(frame, playlist.name, shownName);
}

void drawMissingFiles(const PanelFrame& frame) {
    constexpr std::size_t kMostShown = 3;
    const std::vector<std::string>& all = frame.missing.all();
    for (const std::string& path : std::span(all).first(std::min(all.size(), kMostShown))) {
        const std::string name = isMediaFile(path) ? printable(Path(path).filename().string()) : actNameFor(path);
        ImGui::PushID(path.c_str());
        if (ui::lamp("Find it", true, ui::kAlarm)) {
            frame.files.show(FileDialog::Wanted::Folder,
                             "Where is " + name + " now? The others are looked for from there", frame.show,
                             [&engine = frame.engine, path](const Path& folder) {
                                 engine.post(request::FindLostFiles{.lost = path, .folder = folder});
                             });
            frame.files.enter(Path(path).parent_path());
        }
        ui::name("find " + name);
        ImGui::PopID();
        ImGui::SameLine();
        ui::text(name + " is missing", ui::kLive);
        ImGui::SameLine();
        ui::text(printable(shortPath(path)), ui::kQuiet);
    }
    if (all.size() > kMostShown) ui::text(fmt::format("and {} more", all.size() - kMostShown), ui::kLive);
    if (!all.empty()) ImGui::Separator();
}

}  // namespace pvj
