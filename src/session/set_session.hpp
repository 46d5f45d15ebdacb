#pragma once

#include "formats/state/state_json.hpp"
#include "session/look_editor.hpp"
#include "show/show.hpp"

namespace pvj {

/// The show that is playing, through edits, reloads, undo and saves. Each of those works out a new state for one look,
/// and replaces that look only once it has succeeded. It touches no file, and belongs to the engine's thread.
///
/// Each look has its own set and undo history, which go with it when the two change places. Edits go to the look that
/// /cue/controls chooses. Two looks of the same set have the same scenes.
class SetSession {
public:
    /// From the start of the set. One without a seed gets a random one.
    SetSession(SetFile set, Path path);

    const Show& show() const { return show_; }
    /// The live look, and the cue if it is on.
    std::vector<Side> sides() const;
    const Shared<SetFile>& set(Side side = Side::Live) const { return editor(side).set(); }
    const Path& path(Side side = Side::Live) const { return editor(side).path(); }
    bool hasTwoSets() const { return cue_ && cue_->path() != live_.path(); }
    /// What a save writes: that look as it stands. What only the set's other look has is in it too, switched off,
    /// and that look itself as a scene.
    SetFile current(Side side = Side::Live) const;
    /// Rises whenever a look is replaced by an edit. Its parameter ids hold only until then.
    int generation() const { return generation_; }

    /// Returns the number, from 1, of the scene that the command stored, if it stored one.
    std::optional<std::size_t> apply(const Command& command, bool isUndoStep = false);
    const FramePlan& advance(const FrameInput& input, PictureLoader& loader);
    void report(GlobalKey key, double value) { show_.report(key, value); }
    std::vector<std::string> takeChangedScenes(Side side = Side::Live) { return editor(side).takeChangedScenes(); }
    /// After a store, and between two inputs: gives the set's other look the same scenes.
    void shareScenes();

    /// For the looks of the live set.
    void reload(const SetFile& set);
    void useSources(const PlaylistDescription& scanned);
    /// The headers of shaders have changed. Like new sources, that is no undo step.
    void useHeaders(const ShaderHeaders& headers);
    /// After a crash.
    void restore(const ShowState& state, const Setup& setup = {});
    /// Another set takes that look's place at once.
    void open(SetFile set, Path path, std::optional<std::uint64_t> seed, Side side = Side::Live);
    void edit(const ShowEdit& change, Side side = Side::Live);

    // These five are for the look that is being edited.
    void checkpoint() { editor(show_.editedSide()).checkpoint(show_.look(show_.editedSide())); }
    void undo() { move(UndoHistory::Direction::Undo); }
    void redo() { move(UndoHistory::Direction::Redo); }
    bool canUndo() const { return editor(show_.editedSide()).can(UndoHistory::Direction::Undo); }
    bool canRedo() const { return editor(show_.editedSide()).can(UndoHistory::Direction::Redo); }

    /// Whether the set of that look has changes that no file has.
    bool hasUnsavedWork(Side side) const;
    /// Whether that look itself has been changed since.
    bool hasOwnChanges(Side side) const { return editor(side).changedAt != 0; }
    /// Rises with every change.
    std::uint64_t moment() const { return moment_; }
    /// The performer wants no draft of what is unsaved now in the set that is being edited.
    void abandonWork();
    void noteSaved(const SavedSet& saved);

private:
    LookEditor& editor(Side side) { return side == Side::Cue ? cue_.value() : live_; }
    const LookEditor& editor(Side side) const { return side == Side::Cue ? cue_.value() : live_; }
    /// The set's other look, if it has one.
    std::optional<Side> twinOf(Side side) const;
    void noteChange(Side side) { editor(side).changedAt = ++moment_; }
    void followCue();
    /// Returns whether there was a state.
    bool replace(Side side, const std::optional<LookState>& state);
    void editOne(const ShowEdit& change, Side side, bool keepsScenes);
    void move(UndoHistory::Direction direction);

    Show show_;
    LookEditor live_;
    std::optional<LookEditor> cue_;
    std::optional<Side> unsharedScenes_;  ///< The look whose scenes its twin does not have yet.
    int generation_ = 0;
    std::uint64_t moment_ = 0;
};

}  // namespace pvj
