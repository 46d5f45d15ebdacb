#include "panel/dialogs/look_gallery.hpp"

#include "formats/set/looks.hpp"
#include "panel/widgets/text_fields.hpp"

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

void LookGallery::suggestName(const ShowView& show) {
    SceneDescription suggested;
    giveFreshName(suggested, show.set->scenes, "My look");
    name_ = shownName(suggested);
}

void LookGallery::drawNewLook(EngineClient& engine) {
    const auto make = [&](bool copiesPicture) {
        engine.post(request::Edit{NewLook{.name = std::string(trim(name_)), .copiesPicture = copiesPicture}});
        ImGui::CloseCurrentPopup();
    };
    ui::partTitle("New look");
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    if (TextFields::plain("name of new look", name_, em(11), "Its name")) make(false);
    ImGui::SameLine();
    if (ui::button("Blank")) make(false);
    ui::help("One portal on the act's pictures, with the eight macros. It keeps whatever you change on the Edit page.");
    ImGui::SameLine();
    if (ui::button("Copy of this picture")) make(true);
    ui::help("Starts as what you see now. The look that it comes from stays as it is.");
}

const std::vector<std::string>& LookGallery::names() {
    if (names_.empty()) names_ = shippedLookNames();
    return names_;
}

std::optional<SourceSpec> LookGallery::sampleOf(const std::string& name) {
    if (std::ranges::count(names(), name) == 0) return std::nullopt;
    return SourceSpec::fromPath(shippedLookFile(name).replace_extension(".jpg"));
}

void LookGallery::drawNewLookButton(const ShowView& show, EngineClient& engine) {
    if (ui::button("New look")) {
        suggestName(show);
        ImGui::OpenPopup("new look");
    }
    if (!ImGui::BeginPopup("new look")) return;
    drawNewLook(engine);
    ImGui::EndPopup();
}

void LookGallery::draw(const ShowView& show, Thumbnails& thumbnails, EngineClient& engine) {
    constexpr std::size_t kColumns = 8;
    if (ui::button("Add a look")) {
        suggestName(show);
        ImGui::OpenPopup("looks");
    }
    ui::help("A new look of your own, or a ready-made one with your pictures");
    if (!ImGui::BeginPopup("looks")) return;

    drawNewLook(engine);
    ImGui::Separator();
    // In a set with acts, every look follows the act.
    const std::string playlist = show.set->acts.empty() ? selectedPlaylist(show) : "";
    ui::text(playlist.empty() ? "Or a ready-made one. It becomes a scene, and shows this set's pictures."
                              : "Or a ready-made one. It becomes a scene, and shows " +
                                    shownNameAmong(show.set->playlists, playlist) + ".",
             ui::kQuiet);
    const ImVec2 picture{em(7.2F), em(4.05F)};
    for (std::size_t index = 0; index < names().size(); ++index) {
        const std::string& name = names_[index];
        if (index % kColumns != 0) ImGui::SameLine();
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::Selectable("", false, 0, {picture.x, picture.y + em(1.4F)}))
            engine.post(request::AddShippedLook{.name = name, .playlist = playlist});
        ui::name("look " + name);
        ImGui::PopID();
        thumbnails.draw(sampleOf(name).value(), corner, picture);
        ui::clippedText(name, {corner.x + em(0.2F), corner.y + picture.y + em(0.2F)}, picture.x);
    }
    ImGui::EndPopup();
}

}  // namespace pvj
