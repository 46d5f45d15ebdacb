#pragma once

#include <set>
#include <utility>

#include "formats/set/set_file.hpp"
#include "session/shader_declarations.hpp"
#include "session/undo_history.hpp"
#include "show/edits.hpp"
#include "show/show.hpp"

namespace pvj {

/// The set that is playing, through edits, reloads and undo. Each of those works out a new state, and replaces the show
/// only once that has succeeded. It touches no file, and belongs to the engine's thread.
class SetSession {
public:
    /// From the start of the set. One without a seed gets a random one.
    SetSession(SetFile set, Path path);

    const Show& show() const { return show_; }
    /// For advancing it. Commands go through `apply`.
    Show& show() { return show_; }
    /// As the file has it, without the sources of its playlists and the inputs that its shaders declare.
    const Shared<SetFile>& set() const { return set_; }
    const Path& path() const { return path_; }
    /// What "Save as" writes: the set with the values as they stand.
    SetFile current() const;
    /// Rises with every new show. Parameter ids hold only until then.
    int generation() const { return generation_; }

    /// Returns the number, from 1, of the scene that the command stored, if it stored one.
    std::optional<std::size_t> apply(const Command& command, bool isUndoStep = false);
    /// The names of the scenes that have been stored, or whose store was undone, since the last call.
    std::vector<std::string> takeChangedScenes() { return std::exchange(changedScenes_, {}); }

    /// The files have been read again. Only values that the edit changed override the performer's.
    void reload(const SetFile& set);
    /// The folders of a playlist have changed. That is no undo step, and undo does not take it back.
    void useSources(const PlaylistDescription& scanned);
    /// The same for the headers of shaders.
    void useHeaders(const ShaderHeaders& headers);
    /// After a crash.
    void restore(const ShowState& state) { replace(state); }
    /// Another set takes over at once.
    void open(SetFile set, Path path, std::optional<std::uint64_t> seed);

    void edit(const ShowEdit& change);
    /// Before a change that undo should take back.
    void checkpoint() { history_.add({.state = show_.capture()}); }
    void undo() { move(UndoHistory::Direction::Undo); }
    void redo() { move(UndoHistory::Direction::Redo); }
    bool canUndo() const { return history_.can(UndoHistory::Direction::Undo); }
    bool canRedo() const { return history_.can(UndoHistory::Direction::Redo); }

private:
    void replace(const ShowState& state);
    void takeOver(ShowDescription next, const std::set<std::string>& edited);
    void move(UndoHistory::Direction direction);

    Show show_;
    Shared<SetFile> set_;
    Path path_;
    UndoHistory history_;
    std::vector<std::string> changedScenes_;
    int generation_ = 0;
};

/// The description, with a random seed if it has none.
ShowDescription seeded(ShowDescription description);
/// Whether the same files would give both playlists the same sources.
bool listsSameFiles(const PlaylistDescription& a, const PlaylistDescription& b);

}  // namespace pvj
