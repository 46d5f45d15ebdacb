#pragma once

#include "live/files/drafts.hpp"
#include "live/files/playlist_folders.hpp"
#include "live/files/set_files.hpp"
#include "live/files/set_saver.hpp"
#include "live/files/shader_header_files.hpp"
#include "live/files/stored_scenes.hpp"
#include "live/play_options.hpp"
#include "session/request.hpp"

namespace pvj {

/// Keeps a session and the disk in step. It reloads and opens sets, follows their folders and shaders, and writes
/// stored scenes and drafts. Engine thread only.
class SetKeeper {
public:
    /// All of these outlive it. `unsavedScenes` are changes of the live set's stored scenes that are not on the disk
    /// yet.
    SetKeeper(SetSession& session, const PlayOptions& options, const std::vector<SceneDescription>& unsavedScenes,
              Replies& replies, Disk& disk);

    /// Once a frame: gives the session the files that have been read since the last one.
    void followFiles(PictureLoader& loader, double outputAspect);
    /// After anything that may have changed the session: starts what there is to write or to watch.
    void followSession();

    /// A later call takes the place of this one.
    void open(const Path& fileOrFolder, Side side, const Asker& asker);
    /// The same, for a set that is written first.
    void openNew(const request::NewSet& wanted, Side side, const Asker& asker);
    SetSaver& saver() { return saver_; }
    Drafts& drafts() { return drafts_; }
    const Drafts& drafts() const { return drafts_; }
    StoredScenes& storedScenes() { return storedScenes_; }
    const StoredScenes& storedScenes() const { return storedScenes_; }
    /// For the end of the show: keeps unsaved work as drafts.
    void finish();

private:
    /// A set that has been asked for. Once it has been read, it waits for its first pictures while the old one plays
    /// on.
    struct Opening {
        Asker asker;
        /// A set that is meant to be unseen must not land on the wall, even if the decks change places meanwhile.
        Side side = Side::Live;
        std::optional<LoadedSet> loaded{};
        std::optional<Show> trial{};  ///< It stays at time 0, and only asks for pictures.
    };

    void takeSaved();
    void beginOpening(Side side, const Asker& asker);
    void takeOpened(LoadedSet loaded);
    void continueOpening(PictureLoader& loader, double outputAspect);

    SetSession& session_;
    Replies& replies_;
    Log& log_;
    SetFiles files_;
    SetSaver saver_;
    Drafts drafts_;
    PlaylistFolders folders_;
    ShaderHeaderFiles shaderHeaders_;
    StoredScenes storedScenes_;
    std::optional<Opening> opening_;
    Path followedPath_;
    std::vector<Shared<Set>> followedSets_;  ///< By side.
};

}  // namespace pvj
