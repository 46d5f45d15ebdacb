#include "panel/edit/playlist_rows.hpp"

#include "base/text.hpp"
#include "panel/files/media_uses.hpp"
#include "panel/widgets/picture_cell.hpp"
#include "panel/widgets/playhead_bar.hpp"

namespace pvj {
namespace {

using ui::em;

/// A small menu. `options` are separated by commas. Returns the one that was picked.
std::optional<std::string> pickTiming(const char* label, const std::string& current, std::string_view options,
                                      float width) {
    ImGui::SetNextItemWidth(width);
    const std::vector<std::string> words = split(options, ',');
    const std::optional<std::size_t> index = ui::combo(label, current, words, std::string(label) + ": ");
    return index ? std::optional(words[*index]) : std::nullopt;
}

/// A layer's `hold_beats` or `fade_beats`, which outranks the playlist's timing unless it is 0.
class OwnTiming {
public:
    OwnTiming(const PanelFrame& frame, std::optional<std::size_t> layer, LayerKey key)
        : frame_(frame),
          hasLayer_(layer.has_value()),
          id_(layer ? frame.show.schema().layerParameter(*layer, key) : 0) {}

    /// The timing that is in force.
    std::string textOr(const std::string& ofPlaylist) const {
        return beats() > 0 ? toText(Duration{beats(), TimeUnit::Beats}) : ofPlaylist;
    }
    /// A layer that has its own timing takes a musical one as that. For any other it gives way to the playlist, and
    /// this returns false.
    bool takes(std::optional<Duration> picked) const {
        if (beats() <= 0) return false;
        const bool isMusical = picked && picked->unit != TimeUnit::Seconds;
        frame_.widgets.sendUndoably(id_, isMusical ? picked->beats(frame_.show.music) : 0.0);
        return isMusical;
    }

private:
    double beats() const { return hasLayer_ ? frame_.show.store.number(Target{id_}) : 0; }

    const PanelFrame& frame_;
    bool hasLayer_;
    ParamId id_;
};

void drawTiming(const PanelFrame& frame, const PlaylistDescription& shown, std::optional<std::size_t> layer,
                float width) {
    const OwnTiming ownHold(frame, layer, "hold_beats");
    const OwnTiming ownFade(frame, layer, "fade_beats");
    const std::string noHold = layer ? "by hand" : "as the look";
    const auto hold = pickTiming("hold", ownHold.textOr(shown.hold ? toText(*shown.hold) : noHold),
                                 noHold + ",1 beat,1 bar,2 bars,4 bars,8 bars,16 bars,5s,10s,30s", width);
    ui::help("From one picture to the next. A layer may have a hold of its own, as those of the ready-made looks do.");
    ImGui::SameLine();
    const auto fade =
        pickTiming("fade", ownFade.textOr(toText(shown.fade)), "0s,0.25s,1s,3s,1 beat,1 bar,2 bars", width);
    if (ImGui::GetContentRegionAvail().x > 3 * width) ImGui::SameLine();
    const auto order =
        pickTiming("order", shown.order == PlayOrder::Shuffle ? "shuffle" : "as listed", "as listed,shuffle", width);
    if (!hold && !fade && !order) return;

    // A layer with `in_order` shows a shuffled playlist unshuffled, so the order is taken from the set.
    const PlaylistDescription& playlist =
        frame.show.set->playlists[indexNamed(frame.show.set->playlists, shown.name).value()];
    SetPlaylistTiming timing{
        .name = playlist.name, .hold = playlist.hold, .fade = playlist.fade, .order = playlist.order};
    if (hold && !ownHold.takes(parseDuration(*hold))) timing.hold = parseDuration(*hold);
    if (fade && !ownFade.takes(parseDuration(*fade))) timing.fade = parseDuration(*fade).value();
    if (order) timing.order = *order == "shuffle" ? PlayOrder::Shuffle : PlayOrder::Listed;
    if (layer && order == "shuffle") {
        const ParamId inOrder = frame.show.schema().layerParameter(*layer, "in_order");
        if (!frame.show.store.isAtDefault(inOrder)) frame.widgets.sendUndoably(inOrder, 0.0);
    }
    frame.edit(timing);
}

void drawTransition(const PanelFrame& frame, const PlaylistDescription& playlist) {
    const std::string& file = playlist.transition.file;
    const std::string name =
        ui::drawable(file.empty() ? std::string(kDissolve) : printable(Path(file).stem().string()));
    ImGui::SameLine();
    if (ImGui::Button((name + "###transition").c_str(), {-1, 0})) {
        frame.gallery.show(ShaderKind::Transition,
                           [&engine = frame.engine, of = playlist.name](const std::string& chosen) {
                               engine.post(request::Edit{SetTransition{.playlist = of, .file = chosen}});
                           });
    }
    ui::help("The transition from one picture to the next. ");
}

void drawThumbnails(const PanelFrame& frame, std::size_t layer) {
    constexpr std::int64_t kMostRowsInView = 3;
    const std::int64_t columns = ui::columnsThatFit(em(6));
    const std::int64_t count = std::ssize(*frame.show.layers[layer].playlist.sources);
    const ImGuiStyle& style = ImGui::GetStyle();
    const float width =
        (ImGui::GetContentRegionAvail().x - style.ScrollbarSize) / static_cast<float>(columns) - style.ItemSpacing.x;
    const auto rows = static_cast<float>(std::clamp<std::int64_t>((count + columns - 1) / columns, 1, kMostRowsInView));
    ImGui::BeginChild("thumbnails", {0, rows * (std::round(width * 9 / 16) + style.ItemSpacing.y)});
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>((count + columns - 1) / columns)); clipper.Step();) {
        const std::int64_t end = std::min(clipper.DisplayEnd * columns, count);
        for (std::int64_t item = clipper.DisplayStart * columns; item < end; ++item) {
            if (item % columns != 0) ImGui::SameLine();
            drawPictureCell(frame, layer, item, {std::max(width, 1.0F), std::max(std::round(width * 9 / 16), 1.0F)});
        }
    }
    ImGui::EndChild();
}

}  // namespace

void drawPlaylistTiming(const PanelFrame& frame, const PlaylistDescription& playlist,
                        std::optional<std::size_t> layer) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const float columns = ImGui::GetContentRegionAvail().x > em(35) ? 4 : 2;
    drawTiming(frame, playlist, layer, std::floor((ImGui::GetContentRegionAvail().x + spacing) / columns) - spacing);
    drawTransition(frame, playlist);
}

void drawPicturesOfLayer(const PanelFrame& frame, std::size_t layer) {
    const PlaylistDescription& playlist = frame.show.layers[layer].playlist;
    const std::string& name = frame.show.look->parts.layers[layer].name;
    const auto add = [&engine = frame.engine, name](const ChosenFiles& files) {
        engine.post(request::AddPicturesOf{.layer = name, .filesOrFolders = files});
    };
    if (ui::button("Add pictures")) frame.media.ask({.words = "Choose more pictures", .answer = add});
    if (!playlist.name.empty()) {
        for (const LayerKey key : {LayerKey("previous"), LayerKey("next")}) {
            ImGui::SameLine();
            frame.widgets.button(frame.show.schema().layerParameter(layer, key), std::string(key.name()).c_str());
        }
        drawPlaylistTiming(frame, playlist, layer);
    }
    drawThumbnails(frame, layer);
    if (const auto files =
            frame.media.takeDrop(playlist.name.empty() ? "Add to this layer" : "Add to " + shownName(playlist)))
        add(*files);
}

void drawPlayhead(const PanelFrame& frame, std::size_t layer) {
    constexpr double kWarningSeconds = 10;
    const auto id = [&](LayerKey key) { return frame.show.schema().layerParameter(layer, key); };
    drawPlayheadBar(frame, layer, ImGui::GetContentRegionAvail().x - em(5.5F));
    ImGui::SameLine();
    const double left = frame.show.store.number(Target{id("clip_left")});
    const bool endsSoon = left > 0 && left <= kWarningSeconds && !frame.show.store.isAtDefault(id("clip_mode"));
    ui::text(ui::clockText(std::ceil(left)) + " left", endsSoon ? ui::kLive : ui::kQuiet);
}

}  // namespace pvj
