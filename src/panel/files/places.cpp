#include "panel/files/places.hpp"

#include <glib.h>
#include "base/system/system.hpp"
#include "formats/set/pack_layout.hpp"
#include "panel/widgets/style.hpp"

namespace pvj {
namespace {

std::vector<Path> usualFolders() {
    std::vector<Path> folders{homeFolder()};
    for (const GUserDirectory kind : {G_USER_DIRECTORY_PICTURES, G_USER_DIRECTORY_VIDEOS, G_USER_DIRECTORY_MUSIC,
                                      G_USER_DIRECTORY_DOWNLOAD, G_USER_DIRECTORY_DESKTOP}) {
        const char* folder = g_get_user_special_dir(kind);
        if (folder != nullptr && isFolder(folder) && std::ranges::count(folders, Path(folder)) == 0)
            folders.emplace_back(folder);
    }
    if (isFolder(ownFolder())) folders.push_back(ownFolder());
    return folders;
}

bool hasFolderOfItsOwn(const ShowView& show) {
    return !show.setFile->placeToSave.empty() && show.setFile->placeToSave.parent_path() != ownFolder();
}

}  // namespace

bool isSetFile(const Path& file) {
    return sameName(file.extension().string(), ".yaml") || sameName(file.extension().string(), ".yml");
}

std::string shortPath(const Path& path) {
    const Path normal = normalPath(path);
    if (!liesIn(normal, homeFolder()) || !homeFolder().has_relative_path()) return normal;
    return normalPath("~" / normal.lexically_relative(homeFolder()));
}

std::string wordsForTimestamp(const std::string& name) {
    constexpr std::string_view kForm = "0000-00-00_00-00";
    const auto fits = [](char form, char letter) {
        return form == '0' ? letter >= '0' && letter <= '9' : letter == form;
    };
    if (name.size() < kForm.size() || !std::equal(kForm.begin(), kForm.end(), name.begin(), fits)) return name;
    return name.substr(0, 10) + " at " + name.substr(11, 2) + ":" + name.substr(14, 2);
}

Path Places::firstFor(const ShowView& show) const {
    if (hasFolderOfItsOwn(show)) return show.setFile->placeToSave.parent_path();
    const std::vector<Path> recent = recent_.paths();
    return recent.empty() ? homeFolder() : recent.front();
}

std::optional<Path> Places::drawButton(const ShowView& show) {
    if (ui::button("Places")) {
        finder_.postLatest("", [this] { found_.set({.usual = usualFolders(), .drives = removableDrives()}); });
        ImGui::OpenPopup("places");
    }
    ui::help("Home, sticks, and the folders that you used last");
    if (!ImGui::BeginPopup("places")) return std::nullopt;

    std::optional<Path> chosen;
    const auto offer = [&chosen](const std::string& label, const Path& folder) {
        ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
        if (ui::menuItem(printable(label))) chosen = folder;
        ImGui::PopID();
    };
    const Found found = found_.get();
    for (const Path& folder : found.usual) offer(folder == homeFolder() ? "Home" : folder.filename().string(), folder);
    if (hasFolderOfItsOwn(show)) offer("This set's folder", firstFor(show));
    offer("Shipped pictures and sets", dataFolder() / "sets");
    ui::heading("Sticks");
    for (const Path& drive : found.drives) offer(drive.filename(), drive);
    if (found.drives.empty()) ui::text("None is mounted", ui::kQuiet);
    const std::vector<Path> recent = recent_.paths();
    if (!recent.empty()) ui::heading("Used last");
    for (const Path& folder : recent) offer(shortPath(folder), folder);
    ImGui::EndPopup();
    return chosen;
}

}  // namespace pvj
