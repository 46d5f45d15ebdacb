#pragma once

#include "live/files/disk.hpp"
#include "session/look_editor.hpp"

namespace pvj {

/// Writes sets to files of their own, on a worker. Engine thread only.
class SetSaver {
public:
    /// What may happen to a file that is there.
    enum class Replacing {
        Never,
        OwnFile,  ///< Only one that the program wrote and nobody has edited since.
        Agreed,   ///< The performer has agreed to lose it.
    };
    struct Job {
        SetFile set;
        Path before, file;
        Replacing replacing = Replacing::Never;
        std::uint64_t moment = 0;
    };

    SetSaver(SetOptions options, Disk& disk) : options_(std::move(options)), disk_(disk) {}

    /// A later call takes the place of one that is still failing.
    void save(Job job);
    /// Once a frame: those that are on the disk now.
    std::vector<SavedSet> takeSaved() { return std::exchange(saved_, {}); }
    /// Whether the newest save was of that file, and `takeSaved` has yet to give it.
    bool isSaving(const Path& file) const { return file == pendingFile_; }

private:
    SetOptions options_;
    Disk& disk_;
    Path pendingFile_;
    std::vector<SavedSet> saved_;
};

}  // namespace pvj
