#include "panel/edit/parameter_rows.hpp"

#include "panel/files/media_uses.hpp"
#include "show/layers/idle_parameters.hpp"

namespace pvj {
namespace {

bool isStill(const SourceSpec& source) {
    const std::string ending = foldCase(Path(source.name).extension().string());
    return source.isText() || ending == ".jpg" || ending == ".jpeg" || ending == ".svg";
}

/// In a long playlist there may well be clips. In a short one, its thumbnails tell.
LayerContent contentOf(const PanelFrame& frame, std::size_t layer) {
    constexpr std::size_t kMostLookedAt = 200;
    const PlaylistDescription& playlist = frame.show.layers[layer].playlist;
    const std::vector<SourceSpec>& sources = *playlist.sources;
    if (sources.size() > kMostLookedAt) return {.hasPlaylist = true, .hasWords = true, .hasClips = true};
    const auto mayMove = [&frame](const SourceSpec& source) {
        return !isStill(source) &&
               (source.isShader() || frame.thumbnails.lengthOf(source) > 0 || !frame.thumbnails.hasLoaded(source));
    };
    return {.hasPlaylist = !playlist.name.empty(),
            .hasWords = std::ranges::any_of(sources, &SourceSpec::isText),
            .hasClips = std::ranges::any_of(sources, mayMove)};
}

/// A word or a file makes the window a mask by itself, whatever its shape was.
void drawMaskRows(const PanelFrame& frame, const LayerDescription& layer, ParamId id) {
    const std::string& word = frame.show.store.text(id);
    if (const auto typed = frame.fields.text(frame.show.store.address({id}), word,
                                             ParameterWidgets::caption("mask text"), "A word, then Enter"))
        frame.edit(SetMask{.layer = layer.name, .word = *typed});
    ui::help("The word's outline becomes the window");

    const float width = ParameterWidgets::caption("mask file");
    const std::string name = layer.mask ? printable(Path(layer.mask->name).filename().string()) : "choose a logo";
    if (ImGui::Button((ui::drawable(name) + "###mask").c_str(), {width, 0})) {
        askForOneFile(frame, "Choose a mask: a logo as PNG or SVG",
                      [&engine = frame.engine, of = layer.name](const Path& file) {
                          engine.post(request::Edit{SetMask{.layer = of, .file = file}});
                      });
    }
    ui::name("mask file");
    ui::help("A PNG or SVG. Its opaque part, or its white part, becomes the window.");
    if (const auto files = frame.media.takeDrop("Make it the mask"))
        frame.edit(SetMask{.layer = layer.name, .file = files->front()});
}

}  // namespace

bool isIdle(const PanelFrame& frame, ParamId id) {
    const ShowView& show = frame.show;
    const IdleParameters idle(show.store, [&show](ParamId other) { return show.modulated.contains(other); });
    if (id < kGlobalTable.size()) return idle.isIdleGlobal(id);
    const auto [section, layer] = show.schema().ownerOf(id);
    const std::size_t row = section == Section::Layer ? id - show.schema().layerParameters(layer).first : SIZE_MAX;
    return row < kLayerTable.size() && idle.isIdleInLayer(layer, row, contentOf(frame, layer));
}

bool hasRow(const ParamSpec& spec) {
    return (isWritable(spec) || spec.kind == Kind::Trigger) &&
           !(spec.has(Trait::HasOwnWidget) && spec.role != Role::Option);
}

void drawParameterRow(const PanelFrame& frame, ParamId id) {
    const Schema& schema = frame.show.schema();
    const auto [section, layer] = schema.ownerOf(id);
    if (section == Section::Layer && id == schema.layerParameter(layer, "mask_text"))
        return drawMaskRows(frame, frame.show.look->parts.layers[layer], id);
    if (section != Section::Layer || id != schema.layerParameter(layer, "font")) return frame.widgets.row(id);
    if (const auto font = frame.fonts.draw(frame.show.store.address({id}), frame.show.store.text(id),
                                           ParameterWidgets::caption("font")))
        frame.widgets.sendUndoably(id, *font);
}

void drawParameterRows(const PanelFrame& frame, std::vector<ParamId> ids) {
    std::erase_if(ids, [&frame](ParamId id) { return isIdle(frame, id); });
    const auto columns = static_cast<std::size_t>(std::min(ui::columnsThatFit(ui::em(15)), 3));
    if (ids.empty() || !ImGui::BeginTable("rows", static_cast<int>(columns))) return;
    const std::size_t rowsInColumn = (ids.size() + columns - 1) / columns;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (index % rowsInColumn == 0) ImGui::TableNextColumn();
        drawParameterRow(frame, ids[index]);
    }
    ImGui::EndTable();
}

std::vector<ParamId> rowsOfGroup(const PanelFrame& frame, const std::string& group, Schema::IdRange ids,
                                 const std::vector<ParamId>& elsewhere) {
    std::vector<ParamId> rows;
    for (ParamId id = ids.first; id < ids.end; ++id) {
        const ParamSpec& spec = frame.show.schema().spec(id);
        if (spec.group == group && hasRow(spec) && std::ranges::count(elsewhere, id) == 0 && !isIdle(frame, id))
            rows.push_back(id);
    }
    return rows;
}

void drawFoldedGroup(const PanelFrame& frame, const std::string& group, Schema::IdRange ids,
                     const std::vector<ParamId>& elsewhere) {
    const std::vector<ParamId> rows = rowsOfGroup(frame, group, ids, elsewhere);
    std::vector<std::string> captions;
    std::ranges::transform(rows, std::back_inserter(captions),
                           [&frame](ParamId id) { return captionOf(frame.show.schema().spec(id)); });
    if (rows.empty() || !ui::fold(group, join(captions, ", "))) return;
    ImGui::PushID(group.c_str());
    drawParameterRows(frame, rows);
    ImGui::PopID();
}

}  // namespace pvj
