#include "panel/dialogs/file_dialog.hpp"

#include <fmt/format.h>
#include <glib.h>
#include "panel/widgets/style.hpp"
#include "panel/window/imgui_versions.hpp"
#include "picture/media_names.hpp"

namespace pvj {
namespace {

using ui::em;

bool isSongFile(const Path& file) {
    const std::vector<std::string> endings =
        split(".mp3 .wav .flac .ogg .oga .opus .m4a .aac .aif .aiff .wma .mka", ' ');
    return std::ranges::count(endings, foldCase(file.extension().string())) > 0;
}

Path musicFolder() {
    const char* folder = g_get_user_special_dir(G_USER_DIRECTORY_MUSIC);
    return folder != nullptr ? Path(folder) : homeFolder();
}

bool isOwnSet(const Path& file) {
    return isSetFile(file) && !file.string().ends_with(".scenes.yaml") && !file.string().ends_with(".adjusted.yaml");
}

/// Pictures are listed wherever a folder can be chosen, so that the performer sees what is in it.
bool isListed(const Path& file, FileDialog::Wanted wanted) {
    using Wanted = FileDialog::Wanted;
    if (wanted == Wanted::Song) return isSongFile(file);
    if (wanted == Wanted::Take) return file.extension() == ".take";
    return (wanted != Wanted::Folder && isOwnSet(file)) || (wanted != Wanted::PlaceToSave && isMediaFile(file));
}

}  // namespace

void FileDialog::show(Wanted wanted, const std::string& title, const ShowView& view, Choose choose) {
    const bool goesOn = wanted == wanted_ && wanted != Wanted::PlaceToSave && !reader_.folder().empty();
    wanted_ = wanted;
    title_ = title;
    choose_ = std::move(choose);
    opening_ = true;
    wasCancelled_ = false;
    wantsName_ = wanted == Wanted::PlaceToSave;
    name_.clear();

    Path place = goesOn ? reader_.folder() : places_.firstFor(view);
    if (wanted == Wanted::Song && !goesOn) place = musicFolder();
    if (wantsName_) place = view.setFile->placeToSave.empty() ? homeFolder() : view.setFile->placeToSave.parent_path();
    enter(place);
}

void FileDialog::enter(const Path& place) {
    reader_.enter(place, {.takesFile = [wanted = wanted_](const Path& file) { return isListed(file, wanted); }});
}

bool FileDialog::hasFile(const std::string& name) const {
    return std::ranges::count(reader_.entries(), reader_.folder() / name, &FolderReader::Entry::path) > 0;
}

void FileDialog::choose(const Path& path) {
    if (wanted_ == Wanted::SetOrFolder) places_.noteUse(reader_.folder());
    choose_(path);
    ImGui::CloseCurrentPopup();
}

void FileDialog::drawEntries() {
    const std::vector<FolderReader::Entry>& entries = reader_.entries();
    std::optional<FolderReader::Entry> clicked;
    ImGui::BeginChild("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing()}, true);
    if (!reader_.problem().empty()) ui::wrapped(printable(reader_.problem()), ui::kLive);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(entries.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const FolderReader::Entry& entry = entries[static_cast<std::size_t>(index)];
            const std::string name = printable(entry.path.filename().string());
            const bool isOnlyShown = !entry.isFolder && isMediaFile(entry.path);
            const ImVec2 corner{ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y + em(0.15F)};
            const float width = ImGui::GetContentRegionAvail().x;
            ImGui::PushID(index);
            if (ImGui::Selectable(
                    "", false, ImGuiSelectableFlags_DontClosePopups | (isOnlyShown ? ImGuiSelectableFlags_Disabled : 0),
                    {0, em(1.3F)}))
                clicked = entry;
            ui::name("file " + name);
            ImGui::PopID();
            ui::clippedText(name + (entry.isFolder ? "/" : ""), corner, width - em(11),
                            entry.isFolder ? ui::kAccent
                            : isOnlyShown  ? ui::kQuiet
                                           : 0);
            if (entry.mediaCount > 0 && wanted_ != Wanted::Song)
                ui::clippedText(fmt::format("{} pictures and clips", entry.mediaCount),
                                {corner.x + width - em(10), corner.y}, em(10), ui::kQuiet);
        }
    }
    constexpr std::array kEmptyWords{"No sets and no pictures here.", "No folders or pictures here.", "No songs here.",
                                     "No takes here.", "No sets here yet."};
    if (entries.empty()) ui::text(kEmptyWords.at(static_cast<std::size_t>(wanted_)), ui::kQuiet);
    ImGui::EndChild();

    if (!clicked) return;
    if (clicked->isFolder) return enter(clicked->path);
    if (wanted_ != Wanted::PlaceToSave) return choose(clicked->path);
    name_ = clicked->path.filename();
}

void FileDialog::drawSaving() {
    if (reader_.isCurrent() && std::exchange(wantsName_, false)) {
        name_ = "my-set.yaml";
        for (int number = 2; hasFile(name_); ++number) name_ = fmt::format("my-set-{}.yaml", number);
        ImGui::SetKeyboardFocusHere();
    }
    const bool isEntered = TextFields::plain("file name", name_, em(16), "The file's name");
    const std::string name = name_ + (isSetFile(name_) ? "" : ".yaml");
    const bool exists = hasFile(name);
    ImGui::SameLine();
    ui::text(exists ? "That file is there. A copy of it stays beside the new one." : "", ui::kLive);
    const bool isClicked =
        ui::lamp(exists ? "Replace it" : "Save here", true, exists ? ui::kAlarm : ui::kAccent, {em(12), 0});
    // Enter alone never replaces a file.
    if (name_.empty() || (!isClicked && (!isEntered || exists))) return;
    engine_.post(request::SaveAs{.file = reader_.folder() / typedPath(name), .mayReplace = exists});
    ImGui::CloseCurrentPopup();
}

void FileDialog::drawFolderChoice() {
    const bool isToPlay = wanted_ == Wanted::SetOrFolder;
    ImGui::AlignTextToFramePadding();
    ui::text(isToPlay ? "Click a set. Or play this folder: its pictures and each subfolder become the acts of a night."
                      : "Go into the folder, and then choose it.",
             ui::kQuiet);
    if (ui::lamp(isToPlay ? "Play this folder" : "Choose this folder", true, ui::kAccent, {em(12), 0}) &&
        !reader_.folder().empty())
        choose(reader_.folder());
}

void FileDialog::draw(const ShowView& view) {
    const std::string title = ui::drawable(printable(title_)) + "###files";
    if (std::exchange(opening_, false)) ImGui::OpenPopup(title.c_str());
    isOpen_ = ui::beginDialog(title.c_str(), {em(44), em(30)});
    if (!isOpen_) return;

    reader_.update();
    if (const std::optional<Path> place = reader_.drawBar(view, places_, fields_)) enter(*place);
    drawEntries();
    if (wanted_ == Wanted::Song || wanted_ == Wanted::Take) {
        ImGui::AlignTextToFramePadding();
        ui::text("Click a file.", ui::kQuiet);
    } else {
        wanted_ == Wanted::PlaceToSave ? drawSaving() : drawFolderChoice();
        ImGui::SameLine();
    }
    wasCancelled_ = ui::button("Cancel", {em(6), 0}) || ui::isKeyPressed(ImGuiKey_Escape);
    if (wasCancelled_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace pvj
