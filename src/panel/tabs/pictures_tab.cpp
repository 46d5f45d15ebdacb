#include "base/text.hpp"
#include "panel/tabs/tabs.hpp"
#include "panel/widgets/picture_cell.hpp"
#include "panel/widgets/playhead_bar.hpp"

namespace pvj {
namespace {

using ui::em;

/// A small menu after a label. `options` are separated by commas. Returns the one that was picked.
std::optional<std::string> pickTiming(const char* label, const std::string& current, std::string_view options) {
    ImGui::SameLine();
    ui::text(label, ui::kQuiet);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(5.8F));
    const std::vector<std::string> words = split(options, ',');
    const std::optional<std::size_t> index = ui::combo(label, current, words);
    return index ? std::optional(words[*index]) : std::nullopt;
}

/// A layer's `hold_beats` or `fade_beats`, which outranks the playlist's timing unless it is 0.
class OwnTiming {
public:
    OwnTiming(const PanelFrame& frame, std::size_t layer, LayerKey key)
        : frame_(frame), id_(frame.show.schema().layerParameter(layer, key)) {}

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
    double beats() const { return frame_.show.store.number(Target{id_}); }

    const PanelFrame& frame_;
    ParamId id_;
};

void drawTiming(const PanelFrame& frame, std::size_t layer) {
    const PlaylistDescription& shown = frame.show.layers[layer].playlist;
    const OwnTiming ownHold(frame, layer, "hold_beats");
    const OwnTiming ownFade(frame, layer, "fade_beats");
    const auto hold = pickTiming("hold", ownHold.textOr(shown.hold ? toText(*shown.hold) : "by hand"),
                                 "by hand,1 beat,1 bar,2 bars,4 bars,8 bars,16 bars,5s,10s,30s");
    const auto fade = pickTiming("fade", ownFade.textOr(toText(shown.fade)), "0s,0.25s,1s,3s,1 beat,1 bar,2 bars");
    const auto order =
        pickTiming("order", shown.order == PlayOrder::Shuffle ? "shuffle" : "in order", "in order,shuffle");
    if (!hold && !fade && !order) return;

    // A layer with `in_order` shows a shuffled playlist unshuffled, so the order is taken from the set.
    const PlaylistDescription& playlist =
        frame.show.set->playlists[indexNamed(frame.show.set->playlists, shown.name).value()];
    SetPlaylistTiming timing{
        .name = playlist.name, .hold = playlist.hold, .fade = playlist.fade, .order = playlist.order};
    if (hold && !ownHold.takes(parseDuration(*hold))) timing.hold = parseDuration(*hold);
    if (fade && !ownFade.takes(parseDuration(*fade))) timing.fade = parseDuration(*fade).value();
    if (order) timing.order = *order == "shuffle" ? PlayOrder::Shuffle : PlayOrder::Listed;
    const ParamId inOrder = frame.show.schema().layerParameter(layer, "in_order");
    if (order == "shuffle" && !frame.show.store.isAtDefault(inOrder)) frame.widgets.sendUndoably(inOrder, 0.0);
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
    ui::help("The transition from one picture to the next. Its inputs are on the Effects tab.");
}

void drawClipControls(const PanelFrame& frame, std::size_t layer) {
    const auto id = [&](LayerKey key) { return frame.show.schema().layerParameter(layer, key); };
    ParameterWidgets& widgets = frame.widgets;
    const auto labelledChoice = [&](const char* label, LayerKey key) {
        ImGui::SameLine(0, em(1));
        ui::text(label, ui::kQuiet);
        ImGui::SameLine();
        widgets.choice(id(key), em(5));
    };
    widgets.slider(id("clip_rate"), em(9), "clip rate  ");
    ImGui::SameLine();
    widgets.slider(id("clip_beats"), em(9), "clip beats  ");
    ImGui::SameLine();
    widgets.button(id("clip_pause"), "pause");
    ImGui::SameLine();
    widgets.button(id("clip_restart"), "restart");
    labelledChoice("at end", "clip_mode");
    labelledChoice("colours", "clip_colors");

    widgets.slider(id("clip_in"), em(5), "in  ");
    ImGui::SameLine();
    widgets.slider(id("clip_out"), em(5), "out  ");
    ImGui::SameLine();
    drawPlayheadBar(frame, layer, ImGui::GetContentRegionAvail().x - em(5.5F));
    ImGui::SameLine();
    constexpr double kWarningSeconds = 10;
    const double left = frame.show.store.number(Target{id("clip_left")});
    const bool endsSoon = left > 0 && left <= kWarningSeconds && !frame.show.store.isAtDefault(id("clip_mode"));
    ui::text(ui::clockText(std::ceil(left)) + " left", endsSoon ? ui::kLive : ui::kQuiet);
}

void drawThumbnails(const PanelFrame& frame, std::size_t layer) {
    ImGui::BeginChild("thumbnails");
    const std::int64_t columns = ui::columnsThatFit(em(9));
    const std::int64_t count = std::ssize(*frame.show.layers[layer].playlist.sources);
    const float width =
        ImGui::GetContentRegionAvail().x / static_cast<float>(columns) - ImGui::GetStyle().ItemSpacing.x;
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

void drawPicturesTab(const PanelFrame& frame) {
    if (!frame.selected()) return ui::wrapped(kNoLayerText);
    const std::size_t layer = *frame.selected();
    const auto id = [&](LayerKey key) { return frame.show.schema().layerParameter(layer, key); };
    ParameterWidgets& widgets = frame.widgets;
    widgets.choice(id("playlist"), em(7.5F));
    ImGui::SameLine();
    widgets.button(id("previous"), "previous");
    ImGui::SameLine();
    widgets.button(id("next"), "next");
    const PlaylistDescription& playlist = frame.show.layers[layer].playlist;
    if (!playlist.name.empty()) {
        drawTiming(frame, layer);
        drawTransition(frame, playlist);
    }

    drawClipControls(frame, layer);
    ImGui::Separator();
    if (ui::button("Add pictures"))
        frame.browser.showForLayer(FileBrowser::Purpose::AddPictures, frame.show.look->parts.layers[layer].name,
                                   frame.show);
    ImGui::SameLine();
    ui::text("or drop them here. Drag one to move it; right-click to take it out.", ui::kQuiet);
    drawThumbnails(frame, layer);
}

}  // namespace pvj
