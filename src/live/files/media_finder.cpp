#include "live/files/media_finder.hpp"

#include <fmt/format.h>
#include "formats/set/looks.hpp"
#include "formats/set/lost_files.hpp"
#include "formats/set/media_files.hpp"
#include "show/set/acts.hpp"

namespace pvj {

namespace {

Path queueOf(const std::vector<Path>& filesOrFolders) {
    return filesOrFolders.empty() ? Path() : filesOrFolders.front().parent_path();
}

}  // namespace

std::vector<std::string> MediaFinder::filesOf(const Path& fileOrFolder, Subfolders subfolders) const {
    FoundMedia found = findMedia(fileOrFolder, subfolders);
    for (const std::string& message : found.leftOut) log_.warnOnce(message);
    if (found.files.empty())
        throw Failure(
            (subfolders == Subfolders::Yes ? "there are no pictures in " : "there are no pictures directly in ") +
            fileOrFolder.string());
    if (found.files.size() > kMaxPlaylistFiles)
        throw Failure(fileOrFolder.string() + " has more files than a playlist may");
    return std::move(found.files);
}

ChosenMedia MediaFinder::mediaOf(const std::vector<Path>& filesOrFolders, Subfolders subfolders) const {
    ChosenMedia media;
    for (const Path& item : filesOrFolders) {
        media.items.push_back(item);
        std::ranges::move(filesOf(item, subfolders), std::back_inserter(media.files));
    }
    if (media.items.empty()) throw Failure("no file was chosen");
    return media;
}

void MediaFinder::post(const Path& queue, const Destination& destination, std::function<ShowEdit()> read) {
    finders_.post(queue, [this, destination, read = std::move(read)] {
        try {
            found_.post({.destination = destination, .edit = read()}, 0);
        } catch (const Failure& failure) {
            found_.post({.destination = destination, .problem = failure.what()}, 0);
        }
    });
}

// What comes from one folder has one queue, so files that are dropped together stay in their order.

void MediaFinder::find(const request::AddLayerOf& wanted, const Destination& destination) {
    post(wanted.fileOrFolder.parent_path(), destination, [this, wanted] {
        AddLayer addition{.item = wanted.fileOrFolder, .files = filesOf(wanted.fileOrFolder), .preset = wanted.preset};
        for (const Path& other : wanted.others) {
            addition.otherItems.push_back(other);
            std::ranges::move(filesOf(other), std::back_inserter(addition.files));
        }
        return addition;
    });
}

void MediaFinder::find(const request::AddPicturesOf& wanted, const Destination& destination) {
    post(queueOf(wanted.filesOrFolders), destination,
         [this, wanted] { return AddPictures{.layer = wanted.layer, .media = mediaOf(wanted.filesOrFolders)}; });
}

void MediaFinder::find(const request::ShowInLayerOf& wanted, const Destination& destination) {
    post(queueOf(wanted.filesOrFolders), destination,
         [this, wanted] { return ShowInLayer{.layer = wanted.layer, .media = mediaOf(wanted.filesOrFolders)}; });
}

void MediaFinder::find(const request::AddToPlaylistOf& wanted, const Set& set, const Destination& destination) {
    const std::optional<std::size_t> playlist = indexNamed(set.playlists, wanted.playlist);
    const Subfolders subfolders = playlist && set.playlists[*playlist].subfolders ? Subfolders::Yes : Subfolders::No;
    post(queueOf(wanted.filesOrFolders), destination, [this, wanted, subfolders] {
        return AddToPlaylist{.playlist = wanted.playlist, .media = mediaOf(wanted.filesOrFolders, subfolders)};
    });
}

void MediaFinder::find(const request::FindLostFiles& wanted, const Shared<Set>& set, const Destination& destination) {
    post(wanted.folder, destination, [this, wanted, set] {
        const std::vector<std::string> lost = lostPathsOf(*set);
        Relink relink{findAgain(lost, wanted.lost, wanted.folder)};
        if (relink.newPaths.empty()) throw Failure("cannot find any of the missing files in " + wanted.folder.string());
        log_.info(fmt::format("found {} of {} missing files and folders", relink.newPaths.size(), lost.size()));
        return relink;
    });
}

void MediaFinder::find(const request::AddShippedLook& wanted, const Destination& destination) {
    post(dataFolder(), destination, [this, wanted] {
        Diagnostics diagnostics;
        std::optional<LookFile> file = loadLook(shippedLookFile(wanted.name), diagnostics);
        log_.report(diagnostics);
        if (!file) throw Failure("the look " + wanted.name + " cannot be read");
        return AddLook{.name = wanted.name, .file = std::move(*file), .playlist = wanted.playlist};
    });
}

void MediaFinder::find(const request::AddActOf& wanted, const Destination& destination) {
    post(wanted.fileOrFolder.parent_path(), destination, [this, wanted] {
        std::vector<Path> all = wanted.others;
        all.insert(all.begin(), wanted.fileOrFolder);
        return AddAct{
            .name = actNameFor(wanted.others.empty() ? wanted.fileOrFolder : wanted.fileOrFolder.parent_path()),
            .media = mediaOf(all, Subfolders::Yes)};
    });
}

}  // namespace pvj
