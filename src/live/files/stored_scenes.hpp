#pragma once

#include "formats/set/stored_scenes_file.hpp"
#include "live/files/disk.hpp"
#include "session/set_session.hpp"

namespace pvj {

/// Keeps the file of a set's stored scenes true to the running set. Engine thread only.
///
/// The file must suit the set as it is on the disk, since the performer may never save. So a layer has its saved name
/// there, and the file holds the parts that its scenes need and the saved set lacks.
///
/// A save changes only the scenes that this show has changed, so two shows can share a set. While a save keeps
/// failing, its scenes are also kept in the state folder, where the next start finds them.
///
/// A *change* is a scene. If it is not marked as stored, the file is to lose it: it was undone, deleted or saved
/// in the set.
class StoredScenes {
public:
    explicit StoredScenes(Disk& disk) : disk_(disk) {}

    /// For a set that has just been opened. Its file has its scenes, but for the `unsaved` changes.
    void begin(const SetSession& session, Side side, const std::vector<SceneDescription>& unsaved);
    /// Starts a save if the deck's stored scenes have changed.
    void follow(const SetSession& session, Side side);
    /// Says that the scene of that number is stored, once the saves so far have succeeded.
    void announceWhenSaved(const Path& set, std::size_t number);

    /// Every change up to this ticket is on the disk.
    Saver::Ticket lastSavedTicket() const;
    /// The changes that came after that ticket, in the order in which they were first made.
    std::vector<SceneDescription> changesSince(const Path& set, Saver::Ticket ticket) const;
    std::vector<SceneDescription> unsavedChanges(const Path& set) const;

private:
    struct Change {
        SceneDescription scene;
        Saver::Ticket ticket = 0;
    };
    struct OfSet {
        std::vector<SceneDescription> scenes;  ///< As the file has them once the saves so far have succeeded.
        std::vector<Change> changes;
        Saver::Ticket lastTicket = 0;
        std::multimap<Saver::Ticket, std::size_t> announcements;
    };

    void save(const SetSession& session, Side side, const StoredScenesFile& all,
              const std::vector<SceneDescription>& changes);
    void announce(const Path& set, Saver::Ticket saved);

    Disk& disk_;
    std::map<Path, OfSet> sets_;
};

/// Makes a set that has been read agree with changes that its file of stored scenes does not have yet. `written` is the
/// set without stored scenes.
void applySceneChanges(const std::vector<SceneDescription>& changes, const Set& written, Set& set);

/// For a set that is about to play: sets a damaged file of stored scenes aside, and gives the set the scenes that an
/// earlier run could not save. Returns those. It waits for the disk.
std::vector<SceneDescription> prepareStoredScenes(const Path& path, SetFile& set, Log& log);

}  // namespace pvj
