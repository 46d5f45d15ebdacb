#pragma once

#include "formats/set/set_file.hpp"
#include "live/files/disk.hpp"

namespace pvj {

/// Gets the scenes that are stored live into their file, and sees that no reading of that file loses one that is not
/// there yet. Engine thread only.
///
/// A save changes only the scenes that this show has changed, so two shows can share a set. While a save keeps
/// failing, its scenes are also kept in the state folder, where the next start finds them.
///
/// A *change* is a scene. If it is not marked as stored, the file is to lose it: it was undone, deleted or saved
/// in the set.
class StoredScenes {
public:
    explicit StoredScenes(Disk& disk) : disk_(disk) {}

    /// Starts a save. `all` are the show's scenes, for a file that has to be written afresh.
    void save(const Path& set, const std::vector<SceneDescription>& changes, const std::vector<SceneDescription>& all);
    /// Says that the scene of that number is stored, once the next save has succeeded.
    void announceWhenSaved(const Path& set, std::size_t number);

    Saver::Ticket savedTicket(const Path& set) const;
    /// The changes that came after that save, in the order in which they were first made.
    std::vector<SceneDescription> changesSince(const Path& set, Saver::Ticket ticket) const;

private:
    struct Change {
        SceneDescription scene;
        Saver::Ticket ticket = 0;
    };
    struct OfSet {
        std::vector<Change> changes;
        std::multimap<Saver::Ticket, std::size_t> announcements;
    };

    void announce(const Path& set, Saver::Ticket saved);

    Disk& disk_;
    std::map<Path, OfSet> sets_;
};

/// Makes a set that has been read agree with changes that its file of stored scenes does not have yet.
void applySceneChanges(const std::vector<SceneDescription>& changes, SetFile& set);

/// For a set that is about to play: sets a damaged file of stored scenes aside, and returns the scenes that an earlier
/// run could not save. It waits for the disk.
std::vector<SceneDescription> prepareStoredScenes(const Path& path, const SetFile& set, Log& log);

}  // namespace pvj
