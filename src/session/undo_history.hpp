#pragma once

#include <deque>
#include <functional>
#include <set>

#include "show/look_state.hpp"

namespace pvj {

/// The states that undo and redo return to.
class UndoHistory {
public:
    enum class Direction { Undo, Redo };
    struct Step {
        LookState state;
        /// The scenes that were stored or edited just after this state. Going back to it takes that back. All other
        /// stored scenes stay as they are, since nobody expects the undo of a slider to delete a scene.
        std::set<std::string> scenes{};
    };

    /// Before a change that undo should take back.
    void add(Step step);
    bool can(Direction direction) const { return !steps(direction).empty(); }
    /// Takes the next step that way, and keeps `current` for the way back. There must be one.
    Step take(Direction direction, LookState current);
    /// The scene has been stored anew, so no earlier store of it can be taken back any more.
    void forgetStoresOf(const std::string& scene);

    /// These stored scenes are now written in the set. No step may take them away, or make them stored ones again.
    void keepScenes(const std::vector<SceneDescription>& written);
    void changeStates(const std::function<void(LookState&)>& change);

private:
    const std::deque<Step>& steps(Direction direction) const { return direction == Direction::Undo ? undo_ : redo_; }

    std::deque<Step> undo_, redo_;
};

}  // namespace pvj
