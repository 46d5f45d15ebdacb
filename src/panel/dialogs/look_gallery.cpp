#include "panel/dialogs/look_gallery.hpp"

#include "formats/set/looks.hpp"

namespace pvj {
namespace {

using ui::em;

/// That of the selected layer, unless it holds only words or generators.
std::string selectedPlaylist(const ShowView& show) {
    const std::optional<std::size_t> layer = show.selectedLayer();
    if (!layer) return "";
    const PlaylistDescription& playlist = show.layers[*layer].playlist;
    return std::ranges::any_of(*playlist.sources, &SourceSpec::isFile) ? playlist.name : "";
}

}  // namespace

void LookGallery::draw(const ShowView& show, Thumbnails& thumbnails, EngineClient& engine) {
    constexpr std::size_t kColumns = 5;
    if (ui::button("Add a look")) ImGui::OpenPopup("looks");
    ui::help("A ready-made look becomes a scene of this set, with your pictures");
    if (!ImGui::BeginPopup("looks")) return;
    if (names_.empty()) names_ = shippedLookNames();
    const std::string playlist = selectedPlaylist(show);
    ui::text(playlist.empty() ? "It becomes a scene, and shows this set's pictures."
                              : "It becomes a scene, and shows the playlist '" + playlist + "'.",
             ui::kQuiet);
    const ImVec2 picture{em(8), em(4.5F)};
    for (std::size_t index = 0; index < names_.size(); ++index) {
        const std::string& name = names_[index];
        if (index % kColumns != 0) ImGui::SameLine();
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::Selectable("", false, 0, {picture.x, picture.y + em(1.4F)}))
            engine.post(request::AddShippedLook{.name = name, .playlist = playlist});
        ui::name("look " + name);
        ImGui::PopID();
        thumbnails.draw(SourceSpec::fromPath(shippedLookFile(name).replace_extension(".jpg")), corner, picture);
        ui::clippedText(name, {corner.x + em(0.2F), corner.y + picture.y + em(0.2F)}, picture.x);
    }
    ImGui::EndPopup();
}

}  // namespace pvj
