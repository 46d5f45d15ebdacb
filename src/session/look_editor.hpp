#pragma once

#include "formats/set/set_file.hpp"
#include "session/shader_declarations.hpp"
#include "session/undo_history.hpp"
#include "show/edits.hpp"

namespace pvj {

/// A set that has just been written.
struct SavedSet {
    Path before;  ///< The path that the set had until then.
    Path file;
    std::uint64_t moment = 0;                ///< The session's, when the set was taken from the show.
    std::vector<SceneDescription> scenes{};  ///< As the show had them then.
    bool holdsStoredScenes = true;           ///< False if they were too many, and are still in a file of their own.
    SetFile readBack{};
};

/// The set that one look came from, and that look's undo history. It changes no look itself: each function works out
/// the look's next state, or nothing if it stays as it is.
class LookEditor {
public:
    LookEditor(SetFile set, Path path);
    /// The same set, with nothing to undo and no changes of its own.
    LookEditor copyForCue() const;

    /// As the file has it, without the sources of its playlists and the inputs that its shaders declare.
    const Shared<SetFile>& set() const { return set_; }
    const Path& path() const { return path_; }
    /// The set with that description in it, for saving.
    SetFile current(ShowDescription description) const;

    /// Before a change that undo should take back.
    void checkpoint(const Look& look) { history_.add({.state = look.capture()}); }
    void addStep(UndoHistory::Step step) { history_.add(std::move(step)); }
    bool can(UndoHistory::Direction direction) const { return history_.can(direction); }
    /// The look has just gone live, and has got these overlays and the level. No undo takes them away again.
    void keepWhatStays(const std::set<std::string>& overlays, const Look& look);
    void noteStore(const ShowStructure& before, const ShowStructure& after, const std::string& scene);
    /// The names of the scenes that have been stored or edited, or of which that was undone, since the last call.
    std::vector<std::string> takeChangedScenes() { return std::exchange(changedScenes_, {}); }

    /// The files have been read again. Only values that the edit changed override the performer's.
    std::optional<LookState> reload(const Look& look, const SetFile& set);
    /// The folders of a playlist have changed. That is no undo step, and undo does not take it back.
    static std::optional<LookState> useSources(const Look& look, const PlaylistDescription& scanned);
    /// With `keepsScenes`, what is removed stays in the scenes.
    std::optional<LookState> edit(const Look& look, const ShowEdit& change, bool keepsScenes);
    std::optional<LookState> move(const Look& look, UndoHistory::Direction direction);
    /// Takes the scenes of the set's other look, and whatever they need.
    std::optional<LookState> adoptScenes(const Look& look, const Look& other);
    /// From now on the set is that file, and the scenes that it holds are written ones.
    std::optional<LookState> noteSaved(const Look& look, const SavedSet& saved);

    /// The session's moment of the last change that no file has. 0 for none.
    std::uint64_t changedAt = 0;

private:
    Shared<SetFile> set_;
    Path path_;
    UndoHistory history_;
    std::vector<std::string> changedScenes_;
};

/// The description, with a random seed if it has none.
ShowDescription seeded(ShowDescription description);
/// Whether the same files would give both playlists the same sources.
bool listsSameFiles(const PlaylistDescription& a, const PlaylistDescription& b);

}  // namespace pvj
