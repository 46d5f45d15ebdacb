#pragma once

#include <deque>

#include "show/show_state.hpp"

namespace pvj {

/// The states that undo and redo return to.
class UndoHistory {
public:
    enum class Direction { Undo, Redo };
    struct Step {
        ShowState state;
        /// The scene that was stored over just after this state. Going back to it takes back that one store. All other
        /// stored scenes stay as they are, since nobody expects the undo of a slider to delete a scene.
        std::string storedScene{};
    };

    /// Before a change that undo should take back.
    void add(Step step);
    bool can(Direction direction) const { return !steps(direction).empty(); }
    /// Takes the next step that way, and keeps `current` for the way back. There must be one.
    Step take(Direction direction, ShowState current);
    /// The scene has been stored anew, so no earlier store of it can be taken back any more.
    void forgetStoresOf(const std::string& scene);

private:
    const std::deque<Step>& steps(Direction direction) const { return direction == Direction::Undo ? undo_ : redo_; }

    std::deque<Step> undo_, redo_;
};

}  // namespace pvj
