#include "panel/dialogs/file_browser.hpp"

#include "base/text.hpp"
#include "panel/widgets/style.hpp"
#include "panel/window/imgui_versions.hpp"
#include "picture/media_names.hpp"

namespace pvj {
namespace {

using ui::em;
constexpr std::array kTitles{"Open a set, or a folder of pictures###files",
                             "Add a layer: a picture, a clip or a folder###files",
                             "Save the show as it stands###files",
                             "Choose a mask: a logo as PNG or SVG###files",
                             "Add to the playlist: a picture, a clip or a folder###files",
                             "Add an act: a folder with its subfolders###files",
                             "Choose a picture for a title###files"};

}  // namespace

bool isSetFile(const Path& file) {
    return sameName(file.extension().string(), ".yaml") || sameName(file.extension().string(), ".yml");
}

void FileBrowser::show(Purpose purpose, const ShowView& view) {
    const Path& set = view.setPath;
    wasCancelled_ = false;
    purpose_ = purpose;
    opening_ = true;
    wantsName_ = purpose == Purpose::SaveAs;
    name_ = {};
    listing_.entries.clear();
    const Path besideSet = set.parent_path() == shipped_ || view.isDraft ? "." : set;
    enter(listing_.folder.empty() ? besideSet : listing_.folder);
}

void FileBrowser::showForLayer(Purpose purpose, const std::string& layer, const ShowView& view) {
    layer_ = layer;
    show(purpose, view);
}

void FileBrowser::showForPreset(LayerPreset preset, const ShowView& view) {
    preset_ = preset;
    show(Purpose::AddLayer, view);
}

void FileBrowser::showForTitle(const ShowView& view, ChooseFile choose) {
    chooseTitle_ = std::move(choose);
    show(Purpose::ChooseTitle, view);
}

void FileBrowser::suggestName() {
    std::string name = "my-set.yaml";
    for (int number = 2; std::ranges::count(listing_.entries, name, &Entry::name) > 0; ++number)
        name = "my-set-" + std::to_string(number) + ".yaml";
    name.copy(name_.data(), name_.size() - 1);
}

void FileBrowser::enter(const Path& place) {
    reader_.postLatest(place, [this, place, turn = ++turn_, wantsMedia = showsPictures()] {
        const Path real = std::filesystem::canonical(place);
        Listing listing{.folder = isFolder(real) ? real : real.parent_path(), .entries = {}, .turn = turn};
        std::vector<std::string> paths = entriesOf(listing.folder);
        for (const Path path : paths) {
            const Entry entry{.name = path.filename(), .isFolder = isFolder(path)};
            const bool isSet = isSetFile(path) && !entry.name.ends_with(".scenes.yaml");
            if (entry.isFolder || (wantsMedia ? isMediaFile(path) : isSet)) listing.entries.push_back(entry);
        }
        std::stable_partition(listing.entries.begin(), listing.entries.end(),
                              [](const Entry& entry) { return entry.isFolder; });
        listings_.post(std::move(listing), 0);
    });
}

void FileBrowser::choose(const Path& path) {
    if (purpose_ == Purpose::OpenSet) chosenSet_ = path;
    if (purpose_ == Purpose::AddLayer) engine_.post(request::AddLayerOf{path, preset_});
    if (purpose_ == Purpose::AddPictures) engine_.post(request::AddPicturesOf{layer_, path});
    if (purpose_ == Purpose::ChooseMask) engine_.post(request::Edit{SetMask{.layer = layer_, .file = path}});
    if (purpose_ == Purpose::AddAct) engine_.post(request::AddActOf{path});
    if (purpose_ == Purpose::ChooseTitle) chooseTitle_(path);
    ImGui::CloseCurrentPopup();
}

void FileBrowser::drawEntries() {
    std::optional<Entry> clicked;
    const float height = em(showsPictures() ? 2.2F : 1.3F);
    ImGui::BeginChild("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing()}, true);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(listing_.entries.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Entry& entry = listing_.entries[static_cast<std::size_t>(index)];
            ImVec2 corner = ImGui::GetCursorScreenPos();
            ImGui::PushID(index);
            if (ImGui::Selectable("", false, ImGuiSelectableFlags_DontClosePopups, {0, height})) clicked = entry;
            ui::name("file " + entry.name);
            ImGui::PopID();
            if (showsPictures() && !entry.isFolder) {
                thumbnails_.draw(SourceSpec::fromPath(listing_.folder / entry.name), corner, {em(3.6F), height});
                corner.x += em(4.2F);
            }
            ImGui::GetWindowDrawList()->AddText(
                {corner.x, corner.y + (height - em(1)) / 2},
                entry.isFolder ? ui::kAccent : ImGui::GetColorU32(ImGuiCol_Text),
                ui::drawable(printable(entry.name + (entry.isFolder ? "/" : ""))).c_str());
        }
    }
    if (listing_.entries.empty()) ui::text("Nothing here that fits.", ui::kQuiet);
    ImGui::EndChild();
    if (!clicked) return;
    if (clicked->isFolder) {
        enter(listing_.folder / clicked->name);
    } else if (purpose_ == Purpose::SaveAs) {
        name_ = {};
        clicked->name.copy(name_.data(), name_.size() - 1);
    } else if (purpose_ != Purpose::AddAct) {
        choose(listing_.folder / clicked->name);
    }
}

void FileBrowser::drawLiveSources() {
    if (ui::button("Live video")) {
        liveSources_.set({});
        reader_.postLatest("", [this] { liveSources_.set(provider_.liveSources()); });
        ImGui::OpenPopup("live video");
    }
    ImGui::SameLine();
    if (!ImGui::BeginPopup("live video")) return;
    std::optional<std::string> chosen;
    const std::vector<LiveSource> sources = liveSources_.get();
    if (sources.empty()) ui::text("No program or camera offers video through PipeWire.", ui::kQuiet);
    for (const LiveSource& source : sources) {
        if (ui::menuItem(printable(source.item), true, ui::drawable(printable(source.description)).c_str()))
            chosen = source.item;
    }
    ImGui::EndPopup();
    if (chosen) choose(*chosen);
}

void FileBrowser::drawSaving() {
    if (name_[0] != 0 && std::exchange(wantsName_, false)) ImGui::SetKeyboardFocusHere();
    ui::prepareTyped(name_.data());
    ImGui::SetNextItemWidth(em(16));
    const bool entered = ImGui::InputText("##name", name_.data(), name_.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ui::name("file name");
    const std::string name = std::string(name_.data()) + (isSetFile(name_.data()) ? "" : ".yaml");
    const bool exists = std::ranges::count(listing_.entries, name, &Entry::name) > 0;
    ImGui::SameLine();
    if (exists) ui::text("That file is there. A copy of it stays beside the new one.", ui::kLive);
    if (!exists) ImGui::NewLine();
    const bool isClicked =
        ui::lamp(exists ? "Replace it" : "Save here", true, exists ? ui::kAlarm : ui::kAccent, {em(12), 0});
    // Enter alone never replaces a file.
    if ((isClicked || (entered && !exists)) && name_[0] != 0) {
        engine_.post(request::SaveAs{.file = listing_.folder / name, .mayReplace = exists});
        ImGui::CloseCurrentPopup();
    }
}

std::optional<Path> FileBrowser::draw() {
    for (Listing& listing : listings_.collect().items) {
        if (listing.turn != turn_) continue;
        listing_ = std::move(listing);
        typedFolder_ = {};
        listing_.folder.string().copy(typedFolder_.data(), typedFolder_.size() - 1);
        if (wantsName_ && name_[0] == 0) suggestName();
    }
    const bool isForLogo = purpose_ == Purpose::AddLayer && preset_ == LayerPreset::Logo;
    const char* title = isForLogo ? "Choose a logo###files" : kTitles[static_cast<std::size_t>(purpose_)];
    if (std::exchange(opening_, false)) ImGui::OpenPopup(title);
    isOpen_ = ui::beginDialog(title, {em(42), em(30)});
    if (!isOpen_) return std::nullopt;

    for (const auto& [label, folder] : {std::pair("Up", listing_.folder.parent_path()), std::pair("Home", homeFolder()),
                                        std::pair("Shipped", shipped_)}) {
        if (ui::button(label)) enter(folder);
        ImGui::SameLine();
    }
    if (purpose_ == Purpose::AddAct) {
        // That is where the desktop mounts a stick.
        if (ui::button("Sticks")) enter("/media");
        ImGui::SameLine();
    }
    if (purpose_ == Purpose::AddLayer || purpose_ == Purpose::AddPictures) drawLiveSources();
    ui::prepareTyped(typedFolder_.data());
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputText("##folder", typedFolder_.data(), typedFolder_.size(),
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll))
        enter(typedFolder_.data());
    ui::name("folder");
    drawEntries();
    if (purpose_ == Purpose::SaveAs) {
        drawSaving();
    } else if (purpose_ == Purpose::ChooseMask) {
        ImGui::AlignTextToFramePadding();
        ui::text("Its opaque part, or its white part, becomes the window.", ui::kQuiet);
    } else if (purpose_ == Purpose::ChooseTitle) {
        ImGui::AlignTextToFramePadding();
        ui::text("Click a file. A PNG or SVG with a clear background looks best.", ui::kQuiet);
    } else {
        ImGui::AlignTextToFramePadding();
        ui::text(purpose_ == Purpose::AddAct ? "The act gets every picture and clip in this folder and below it."
                                             : "Click a file, or take everything in this folder.",
                 ui::kQuiet);
        if (ui::lamp("Use this folder", true, ui::kAccent, {em(12), 0})) choose(listing_.folder);
    }
    ImGui::SameLine();
    wasCancelled_ = ui::button("Cancel", {em(6), 0}) || ui::isKeyPressed(ImGuiKey_Escape);
    if (wasCancelled_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return std::exchange(chosenSet_, std::nullopt);
}

}  // namespace pvj
