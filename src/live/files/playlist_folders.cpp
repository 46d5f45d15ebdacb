#include "live/files/playlist_folders.hpp"

#include <fmt/core.h>

#include "base/system/system.hpp"
#include "base/text.hpp"
#include "formats/set/media_files.hpp"
#include "session/set_session.hpp"

namespace pvj {
namespace {

constexpr std::size_t kMaxWatchedFolders = 1000;

/// For a glob or a single file, the folder that it will appear in. A file that comes or goes changes its folder.
std::set<std::string> foldersOfItems(const std::vector<std::string>& items) {
    std::set<std::string> folders;
    for (const std::string& item : items) {
        if (const SourceSpec source = SourceSpec::fromPath(item); source.isText() || source.isNode()) continue;
        const std::size_t wildcard = item.find_first_of("*?[");
        const bool namesFolder = wildcard == std::string::npos && !isMediaFile(item);
        folders.insert(namesFolder ? item : Path(item.substr(0, wildcard)).parent_path().string());
        if (wildcard != std::string::npos) folders.insert(item);  // It may be a folder with brackets in its name.
    }
    return folders;
}

}  // namespace

PlaylistFolders::Followed* PlaylistFolders::find(const PlaylistDescription& playlist) {
    const auto found = std::ranges::find_if(
        followed_, [&playlist](const Followed& followed) { return followed.playlist.listsSameFiles(playlist); });
    return found == followed_.end() ? nullptr : &*found;
}

void PlaylistFolders::follow(const std::vector<PlaylistDescription>& playlists) {
    followed_.remove_if([&playlists](const Followed& followed) {
        const auto isIt = [&followed](const PlaylistDescription& one) { return one.listsSameFiles(followed.playlist); };
        return std::ranges::none_of(playlists, isIt);
    });
    for (const PlaylistDescription& playlist : playlists) {
        if (Followed* followed = find(playlist)) {
            followed->playlist = playlist;
        } else {
            followed_.emplace_back(playlist, disk_.watcher).watch.setPaths(foldersOfItems(playlist.items));
        }
    }
}

/// On a worker.
PlaylistFolders::Scan PlaylistFolders::scan(PlaylistDescription playlist) const {
    std::vector<std::vector<std::string>> filesByItem;
    std::set<std::string> folders = foldersOfItems(playlist.items);
    for (const std::string& item : playlist.items) {
        const FoundMedia found = findMedia(item, playlist.subfolders ? Subfolders::Yes : Subfolders::No);
        filesByItem.push_back(found.files);
        for (const std::string& message : found.leftOut) disk_.log.warnOnce(message);
        for (const std::string& folder : found.folders) {
            if (folders.size() < kMaxWatchedFolders) folders.insert(folder);
        }
    }
    std::vector<std::string> files = filesOfItems(playlist, filesByItem);
    const Shared<std::vector<SourceSpec>> before = playlist.sources;
    if (files.size() > kMaxPlaylistFiles) {
        disk_.log.warn(fmt::format("the playlist '{}' has more than the limit of {} files, and stays as it was",
                                   playlist.name, kMaxPlaylistFiles));
    } else if (!files.empty()) {
        playlist.sources = playlistSources(std::move(files), playlist);
    } else if (!before->empty()) {
        disk_.log.warn(
            fmt::format("no picture found for the playlist '{}'; what is in memory plays on", playlist.name));
    }

    for (const SourceSpec& source : *playlist.sources) {
        if (!source.isText() && !source.isNode() && folders.size() < kMaxWatchedFolders)
            folders.insert(source.name.substr(0, source.name.rfind('/')));
    }
    const bool hasChanged = playlist.sources != before;
    return {.playlist = std::move(playlist), .folders = std::move(folders), .hasChanged = hasChanged};
}

std::vector<PlaylistDescription> PlaylistFolders::takeChanged() {
    std::vector<PlaylistDescription> changed;
    for (Scan& scan : scans_.collect().items) {
        Followed* followed = find(scan.playlist);
        if (followed == nullptr) continue;
        followed->watch.setPaths(std::move(scan.folders));
        if (!scan.hasChanged) continue;
        followed->playlist.sources = scan.playlist.sources;
        changed.push_back(std::move(scan.playlist));
    }
    for (Followed& followed : followed_) {
        // A change that comes during a scan stays with the watch until that has ended.
        if (scanners_.isBusy(followed.playlist.name) || followed.watch.takeChange() == FileWatcher::Change::None)
            continue;
        scanners_.post(followed.playlist.name,
                       [this, playlist = followed.playlist] { scans_.post(scan(playlist), 0); });
    }
    return changed;
}

}  // namespace pvj
