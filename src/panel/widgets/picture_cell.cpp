#include "panel/widgets/picture_cell.hpp"

#include <fmt/core.h>

#include "panel/parts/previews.hpp"
#include "panel/perform/clip_menu.hpp"
#include "show/layers/playlist.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

using ui::em;

void drawPictureMenu(const PanelFrame& frame, const PlaylistDescription& playlist, const ListedPicture& picture,
                     ParamId itemId, double number) {
    ui::text(fileTitle(picture.source), ui::kQuiet);
    // A pad for a place in a shuffled playlist would show another picture in each round.
    const PlaylistDescription* ofAct = playlistOfAct(*frame.show.set, frame.show.edited().act);
    if (ofAct != nullptr && ofAct->sources == playlist.sources) {
        drawClipLearning(frame, picture.source);
    } else if (playlist.order != PlayOrder::Shuffle) {
        frame.widgets.learnMenu(itemId, number);
    }
    if (playlist.name.empty()) return;
    ImGui::Separator();
    const bool hasOrder = playlist.order != PlayOrder::Shuffle;
    if (ui::menuItem("Move earlier", hasOrder && picture.index > 0))
        frame.edit(MovePicture{.picture = picture, .places = -1});
    if (ui::menuItem("Move later", hasOrder && picture.index + 1 < playlist.sources->size()))
        frame.edit(MovePicture{.picture = picture, .places = 1});
    if (ui::menuItem("Take out of the playlist", playlist.sources->size() > 1)) frame.edit(RemovePicture{picture});
    ui::help("The file stays where it is");
}

}  // namespace

void drawPictureCell(const PanelFrame& frame, std::size_t layer, std::int64_t item, ImVec2 size) {
    const ShowView::LayerView& view = frame.show.layers[layer];
    const PlaylistDescription& playlist = view.playlist;
    const std::int64_t current = wrapIndex(view.position, std::ssize(*playlist.sources));
    const std::size_t index = sourceIndexAt(playlist, frame.show.set->seed.value_or(0), view.position - current + item);
    const ListedPicture picture{.playlist = playlist.name, .index = index, .source = (*playlist.sources)[index]};
    const ParamId itemId = frame.show.schema().layerParameter(layer, "item");
    const auto number = static_cast<double>(item + 1);

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 end{corner.x + size.x, corner.y + size.y};
    ImGui::PushID(static_cast<int>(item));
    if (ImGui::InvisibleButton("picture", size) && !ui::wasDragged()) frame.widgets.send(itemId, number);
    ui::name(fmt::format("{} picture {}", frame.show.look->parts.layers[layer].name, item + 1));
    const bool isHovered = ImGui::IsItemHovered();
    if (isHovered) ui::help(fileTitle(picture.source) + "\nRight-click to learn a pad, move it or take it out.");
    if (ImGui::BeginPopupContextItem("menu")) {
        drawPictureMenu(frame, playlist, picture, itemId, number);
        ImGui::EndPopup();
    }
    if (!playlist.name.empty() && playlist.order != PlayOrder::Shuffle) {
        const std::optional<std::size_t> from = ui::dragToReorder(fmt::format("pictures of {}", layer), index);
        if (from && *from < playlist.sources->size()) {
            const ListedPicture dragged{
                .playlist = playlist.name, .index = *from, .source = (*playlist.sources)[*from]};
            frame.edit(MovePicture{.picture = dragged, .places = static_cast<int>(index) - static_cast<int>(*from)});
        }
    }
    ImGui::PopID();

    frame.thumbnails.draw(picture.source, corner, size);
    if (size.x > em(6)) ui::badge(frame.thumbnails.badge(picture.source), corner, IM_COL32(0, 0, 0, 180));
    if (frame.widgets.hasButtonFor(itemId, number)) ui::dot({end.x - em(0.45F), end.y - em(0.45F)});
    if (item == current || isHovered)
        ImGui::GetWindowDrawList()->AddRect(corner, end, item == current ? ui::kLive : ui::kAccent, 0, 0, em(0.15F));
}

}  // namespace pvj
