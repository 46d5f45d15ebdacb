#pragma once

#include <list>

#include "live/files/disk.hpp"
#include "show/set/set.hpp"

namespace pvj {

/// Keeps the playlists of the running show true to their folders, including those added in the panel. Each playlist is
/// scanned by a job of its own, apart from the set file, so neither a typo nor another disk holds it. Engine thread
/// only.
class PlaylistFolders {
public:
    explicit PlaylistFolders(Disk& disk) : disk_(disk), scanners_(disk.log, disk.mode) {}

    /// Whenever the show has been replaced.
    void follow(const std::vector<PlaylistDescription>& playlists);
    /// Once a frame: the playlists whose sources have changed. One whose files have all gone is not among them, so it
    /// plays on from memory when a stick is pulled.
    std::vector<PlaylistDescription> takeChanged();

private:
    struct Followed {
        Followed(PlaylistDescription playlistIn, FileWatcher& watcher)
            : playlist(std::move(playlistIn)), watch(watcher) {}
        PlaylistDescription playlist;
        FileWatcher::Watch watch;
    };
    struct Scan {
        PlaylistDescription playlist;
        std::set<std::string> folders;
        bool hasChanged = false;
    };

    Scan scan(PlaylistDescription playlist) const;
    Followed* find(const PlaylistDescription& playlist);

    Disk& disk_;
    std::list<Followed> followed_;
    Mailbox<Scan> scans_{0};
    WorkerPool scanners_;
};

}  // namespace pvj
