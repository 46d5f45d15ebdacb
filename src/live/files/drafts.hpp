#pragma once

#include "base/threads/latest.hpp"
#include "formats/set/set_file.hpp"
#include "live/files/disk.hpp"

namespace pvj {

/// Unsaved work that nobody could be asked about, as when a signal ends the show. A draft is an ordinary set in the
/// state folder, named after its set and the time. The newest twenty are kept. Engine thread only.
class Drafts {
public:
    /// Looks for the newest draft on a worker, and says in the log how to open it.
    explicit Drafts(Disk& disk);

    static Path folder();
    static bool isDraft(const Path& set) { return set.parent_path() == folder(); }

    /// `original` is the path of the set that was changed.
    void keep(SetFile set, const Path& original);
    /// The one to offer. Empty if there is none.
    Path offered() const { return offered_->get(); }
    void stopOffering() { offered_->set({}); }
    void remove(const Path& draft);

private:
    Disk& disk_;
    std::shared_ptr<Latest<Path>> offered_ = std::make_shared<Latest<Path>>();  ///< Workers set it too.
    WorkerPool finder_;
};

}  // namespace pvj
