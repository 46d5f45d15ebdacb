#pragma once

#include <deque>

#include "formats/state/snapshot.hpp"
#include "show/show.hpp"

namespace pvj {

/// The set that is playing, through edits, reloads and undo. Each of those builds a new show beside the old one and
/// lets it take over. It touches no file. Frame thread only.
class SetSession {
public:
    SetSession(SetFile set, Path path);

    Show& show() { return *show_; }
    const Show& show() const { return *show_; }
    const SetFile& set() const { return set_; }
    const Path& path() const { return path_; }
    /// With the values as they stand.
    SetFile current() const;
    /// Rises with every new show, whose ids are its own.
    int generation() const { return generation_; }

    /// Whether `reload` would change the show.
    bool differsFrom(const SetFile& set) const;
    /// The file has been saved. Only values that the edit changed override the performer's.
    void reload(SetFile set);
    /// Another set. The old one plays on until `preroll` has found all of the new one's first pictures.
    void open(SetFile set, Path path);
    /// Once a frame. Returns whether the set that was opened can now take over, by `finishOpening`.
    bool preroll(PictureLoader& loader, double outputAspect);
    void finishOpening();
    /// In place of the file's own show, after a crash.
    void restore(Snapshot snapshot);

    void edit(const std::function<void(ShowDescription&)>& change);
    /// Before a change that undo should take back.
    void checkpoint();
    void undo() { travel(undo_, redo_); }
    void redo() { travel(redo_, undo_); }
    bool canUndo() const { return !undo_.empty(); }
    bool canRedo() const { return !redo_.empty(); }

private:
    struct Opening {
        SetFile set;
        Path path;
        Show scout;
    };

    void replace(ShowDescription description, const std::set<std::string>& edited);
    void travel(std::deque<ShowDescription>& from, std::deque<ShowDescription>& to);

    SetFile set_;  ///< As the file has it.
    Path path_;
    std::unique_ptr<Show> show_;
    std::unique_ptr<Opening> opening_;
    std::deque<ShowDescription> undo_, redo_;
    int generation_ = 0;
};

}  // namespace pvj
