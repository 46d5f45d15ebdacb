#pragma once

#include "formats/set/set_file.hpp"
#include "live/files/disk.hpp"

namespace pvj {

/// A set with every mapping that plays it, but for the learned one.
struct LoadedSet {
    Path path;
    SetFile set{};
    /// In rising order of precedence: the default keys and the shipped profiles, the set's mappings, those of the
    /// command line, and the set's own bindings.
    std::vector<Mapping> mappings{};
    Diagnostics diagnostics{};  ///< With an error among them, the rest is of no use.
    /// Of a set to open: the changes of stored scenes up to this one were on the disk before the reading began.
    Saver::Ticket scenesTicket = 0;
    std::vector<SceneDescription> rescuedScenes{};  ///< Of a set to open: those that an earlier run could not save.
};

/// `mappingOptions` are the names and paths after --mapping. It waits for the disks.
LoadedSet loadPlayableSet(const Path& path, const std::vector<std::string>& mappingOptions, const SetOptions& options);

/// Reads the set and its mappings again whenever one of them is saved, and reads other sets to open. All reading is
/// on workers. Engine thread only.
class SetFiles {
public:
    SetFiles(std::vector<std::string> mappingOptions, SetOptions options, Disk& disk);

    /// From now on this is the set that is playing.
    void follow(const Path& path, const SetFile& set);
    /// Once a frame. Gives the set when it has been read again without errors. Problems have been reported.
    std::optional<LoadedSet> takeReloaded();

    /// `findSet` runs on the worker of that queue, and may throw Failure. A later call takes the place of this one.
    void open(const Path& queue, std::function<Path()> findSet, Saver::Ticket scenesTicket);
    /// Gives it once it has been read. Its problems have been reported.
    std::optional<LoadedSet> takeOpened();

private:
    struct Reading {
        LoadedSet loaded;
        bool wasAskedFor =
            true;  ///< False for the check after the watch has begun, which is silent unless it finds errors.
        std::set<std::string> shippedFiles{};
    };

    void watch(const std::vector<Path>& otherFiles);
    SetOptions withTimeLimit();

    std::vector<std::string> mappingOptions_;
    SetOptions options_;
    Log& log_;
    FileWatcher::Watch watch_;
    Path path_;
    std::uint64_t openings_ = 0;
    std::set<std::string> shippedFiles_;
    Mailbox<Reading> reloaded_{0};
    Mailbox<std::pair<std::uint64_t, LoadedSet>> opened_{0};  ///< Each with its count of `openings_`.
    WorkerPool lookUps_, readers_;
};

}  // namespace pvj
