#include "panel/edit/layer_inspector.hpp"

#include <fmt/format.h>
#include "panel/edit/effect_chain.hpp"
#include "panel/edit/parameter_rows.hpp"
#include "panel/edit/part_list.hpp"
#include "panel/edit/playlist_rows.hpp"

namespace pvj {
namespace {

using ui::em;

void drawLayerHeading(const PanelFrame& frame, std::size_t index) {
    ImGui::AlignTextToFramePadding();
    ui::text(shownName(frame.show.look->parts.layers[index]), ui::kAccent);
    ImGui::SameLine();
    ui::alignRight({"solo", "Rename, remove"});
    frame.widgets.button(frame.show.schema().layerParameter(index, "solo"), "solo", ui::kLive);
    ImGui::SameLine();
    if (ui::button("Rename, remove")) ImGui::OpenPopup("layer");
    if (!ImGui::BeginPopup("layer")) return;
    drawLayerMenu(frame, index);
    ImGui::EndPopup();
}

/// Those that do nothing in this layer are hidden later, like any other.
std::vector<ParamId> mainRowsOf(const PanelFrame& frame, std::size_t layer) {
    const std::optional<SourceSpec>& showing = frame.show.layers[layer].showing;
    const bool showsWords = showing && showing->isText();
    std::vector<LayerKey> keys{"playlist"};
    if (showsWords) keys = {"text", "font", "text_color"};
    keys.insert(keys.end(), {"shape", "mask_text", "size", "wobble", "scale", "anchor", "glow", "opacity", "blend"});
    std::vector<ParamId> ids;
    std::ranges::transform(keys, std::back_inserter(ids),
                           [&](LayerKey key) { return frame.show.schema().layerParameter(layer, key); });
    return ids;
}

std::string summaryOfPictures(const ShowView::LayerView& view) {
    if (view.playlist.name.empty()) return "one of its own";
    return fmt::format("{} to choose from", view.playlist.sources->size());
}

}  // namespace

void drawLayerInspector(const PanelFrame& frame, std::size_t layer) {
    const LayerDescription& description = frame.show.look->parts.layers[layer];
    if (frame.show.side == Side::Cue && frame.show.overlays.contains(description.name))
        return ui::wrapped(
            "This is an overlay, which stays on the wall whatever the mix does. Choose LIVE to edit it.");
    const auto id = [&](LayerKey key) { return frame.show.schema().layerParameter(layer, key); };
    const ParamId first = frame.show.schema().layerParameters(layer).first;
    const Schema::IdRange ids{.first = first, .end = first + kLayerTable.size()};

    drawLayerHeading(frame, layer);
    std::vector<ParamId> shown = mainRowsOf(frame, layer);
    drawParameterRows(frame, shown);
    drawOtherShader(frame, "generator", description.generator, ShaderPlace::ofGenerator(description.name));
    shown.insert(shown.end(), {id("visible"), id("previous"), id("next"), id("clip_position")});

    const PlaylistDescription& playlist = frame.show.layers[layer].playlist;
    if (ui::fold("Playlist", summaryOfPictures(frame.show.layers[layer]))) {
        drawPicturesOfLayer(frame, layer);
        drawOtherShader(frame, "transition", playlist.transition, ShaderPlace::ofTransition(playlist.name));
    }
    if (!isIdle(frame, id("clip_rate")) && ui::fold("Clip", "in and out, rate, beats, mode, direction")) {
        drawPlayhead(frame, layer);
        ImGui::PushID("clip");
        drawParameterRows(frame, rowsOfGroup(frame, frame.show.schema().spec(id("clip_rate")).group, ids, shown));
        ImGui::PopID();
    }
    drawEffectChain(frame, description.effects, description.name);
    for (const char* group : {"Place", "Window", "Light", "Fog", "Mix", "Stack", "Picture", "Text"})
        drawFoldedGroup(frame, group, ids, shown);
}

}  // namespace pvj
