#pragma once

#include "live/files/disk.hpp"
#include "session/request.hpp"
#include "session/set_session.hpp"

namespace pvj {

/// Decides which file Save writes, and writes sets on a worker. No text that a person wrote is ever lost by that: a
/// copy of it stays beside the file. Engine thread only.
class SetSaver {
public:
    SetSaver(SetOptions options, Replies& replies, Disk& disk)
        : options_(std::move(options)), replies_(replies), disk_(disk) {}

    // A later call of either takes the place of a save that is still failing.
    void save(const request::Save& wanted, const SetSession& session, Side side, const Asker& asker);
    void saveAs(const request::SaveAs& wanted, const SetSession& session, Side side, const Asker& asker);
    /// Once a frame: those that are on the disk now.
    std::vector<SavedSet> takeSaved() { return std::exchange(saved_, {}); }
    /// Whether the newest save was of that file, and `takeSaved` has yet to give it.
    bool isSaving(const Path& file) const { return file == pendingFile_; }

private:
    SetOptions options_;
    Replies& replies_;
    Disk& disk_;
    Path pendingFile_;
    std::map<Saver::Ticket, Asker> waiting_;  ///< For a reply.
    std::set<Path> consents_;                 ///< Files that a person wrote, and that Save may write over.
    std::vector<SavedSet> saved_;
};

}  // namespace pvj
