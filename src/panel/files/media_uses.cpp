#include "panel/files/media_uses.hpp"

#include "picture/media_names.hpp"
#include "show/set/acts.hpp"

namespace pvj {

void addActsOf(EngineClient& engine, const ChosenFiles& files) {
    ChosenFiles single;
    for (const Path& path : files) {
        if (isMediaFile(path)) single.push_back(path);
        if (!isMediaFile(path)) engine.post(request::AddActOf{path});
    }
    if (!single.empty())
        engine.post(request::AddActOf{.fileOrFolder = single.front(), .others = {single.begin() + 1, single.end()}});
}

void addLayerOf(EngineClient& engine, const ChosenFiles& files, LayerPreset preset) {
    engine.post(request::AddLayerOf{
        .fileOrFolder = files.front(), .preset = preset, .others = {files.begin() + 1, files.end()}});
}

TitleDescription newTitle(TitleStyle style) {
    return {.style = style, .hold = Duration{8, TimeUnit::Bars}};
}

TitleStyle chosenTitleStyle(const ShowView& show) {
    return static_cast<TitleStyle>(show.showStore.number("/title/style"));
}

void addTitlesOf(EngineClient& engine, const ChosenFiles& files, TitleStyle style) {
    for (const Path& file : files) {
        TitleDescription title = newTitle(style);
        title.image = file;
        if (isMediaFile(file)) engine.post(request::Edit{AddTitle{title}});
    }
}

void askForAct(const PanelFrame& frame) {
    frame.media.ask({.words = "Choose the folder of the new act",
                     .answer = [&engine = frame.engine](const ChosenFiles& files) { addActsOf(engine, files); }});
}

void askForLayer(const PanelFrame& frame, LayerPreset preset) {
    EngineClient& engine = frame.engine;
    const bool isLogo = preset == LayerPreset::Logo;
    frame.media.ask({.words = isLogo ? "Choose a logo" : "What shall the new layer show?",
                     .answer = [&engine, preset](const ChosenFiles& files) { addLayerOf(engine, files, preset); },
                     .wantsOneFile = isLogo,
                     .otherLabel = isLogo || frame.show.set->playlists.empty() ? "" : "The act's pictures",
                     .otherAnswer = [&engine, preset] { engine.post(request::Edit{AddLayer{.preset = preset}}); }});
}

void askForOneFile(const PanelFrame& frame, const std::string& words, const std::function<void(const Path&)>& answer) {
    frame.media.ask({.words = words,
                     .answer = [answer](const ChosenFiles& files) { answer(files.front()); },
                     .wantsOneFile = true});
}

void takeDropForPlaylist(const PanelFrame& frame, const std::string& playlist, const std::string& shownName) {
    if (const auto files = frame.media.takeDrop("Add to " + shownName))
        frame.engine.post(request::AddToPlaylistOf{.playlist = playlist, .filesOrFolders = *files});
}

void takeDropForLayer(const PanelFrame& frame, const LayerDescription& layer) {
    if (const auto files = frame.media.takeDrop("Show it in the layer " + shownName(layer)))
        frame.engine.post(request::ShowInLayerOf{.layer = layer.name, .filesOrFolders = *files});
}

void takeDropForNewAct(const PanelFrame& frame) {
    if (const auto files = frame.media.takeDrop("Make a new act")) addActsOf(frame.engine, *files);
}

void drawAddLayerButton(const PanelFrame& frame) {
    if (ui::button("Add a layer")) ImGui::OpenPopup("presets");
    if (const auto files = frame.media.takeDrop("Make a new layer")) addLayerOf(frame.engine, *files);
    if (!ImGui::BeginPopup("presets")) return;
    const auto offer = [&frame](const char* label, const char* note, LayerPreset preset) {
        if (ui::menuItem(label, true, note)) askForLayer(frame, preset);
    };
    offer("Portal", "one torn window", LayerPreset::Portal);
    offer("Tunnel", "a flight through the pictures", LayerPreset::Tunnel);
    offer("Gallery", "a row that leads into the distance", LayerPreset::Gallery);
    offer("Full-screen clip", "clean, from edge to edge", LayerPreset::FullScreen);
    if (ui::menuItem("Generator", true, "a picture that a shader draws"))
        frame.gallery.show(ShaderKind::Generator,
                           [&engine = frame.engine](const std::string& file) { addLayerOf(engine, {file}); });
    offer("Logo", "in a corner, over every look", LayerPreset::Logo);
    if (ui::menuItem("Words", true, "that stay, over every look")) frame.edit(AddTextLayer{"Your name"});
    ImGui::EndPopup();
}

bool drawUsesMenu(const PanelFrame& frame, const ChosenFiles& files) {
    const ShowView& show = frame.show;
    bool hasChosen = false;
    const auto offer = [&hasChosen](const std::string& label, bool isEnabled = true) {
        const bool isChosen = ui::menuItem(label, isEnabled);
        hasChosen = hasChosen || isChosen;
        return isChosen;
    };
    const bool areFiles = std::ranges::all_of(files, isMediaFile);
    if (offer(files.size() > 1 && !areFiles ? "A new act for each" : "A new act")) addActsOf(frame.engine, files);
    for (const ActDescription& act : actsOf(*show.set)) {
        if (offer("The act " + act.name))
            frame.engine.post(request::AddToPlaylistOf{.playlist = act.playlist, .filesOrFolders = files});
    }
    ImGui::Separator();
    if (offer("A new layer")) addLayerOf(frame.engine, files);
    if (const std::optional<std::size_t> selected = frame.selected()) {
        const LayerDescription& layer = show.look->parts.layers[*selected];
        if (offer("The layer " + shownName(layer)))
            frame.engine.post(request::ShowInLayerOf{.layer = layer.name, .filesOrFolders = files});
    }
    ImGui::Separator();
    if (offer("The titles", areFiles)) addTitlesOf(frame.engine, files, chosenTitleStyle(show));
    if (offer("The logo", areFiles && files.size() == 1)) addLayerOf(frame.engine, files, LayerPreset::Logo);
    if (offer("A palette", areFiles && files.size() == 1)) frame.palettes.makeFrom(SourceSpec::fromPath(files.front()));
    return hasChosen;
}

}  // namespace pvj
