#pragma once

#include <deque>
#include <functional>
#include <string>

#include "params/command.hpp"

namespace pvj {

/// The one list of what the performer has done: to a set, the cue, the venue or the controls. Engine thread only.
class History {
public:
    enum class Direction { Undo, Redo };
    struct Step {
        std::string name;  ///< As it follows the word "Undo", such as "remove the layer moon".
        /// Takes the step back, or makes it again. It changes only what the step changed.
        std::function<void(Direction)> move;
        /// Whether it can be moved by one who edits that deck. So an undo in the cue leaves the live deck's own steps.
        std::function<bool(Side)> isInReachFrom = [](Side) { return true; };
    };

    void add(Step step);
    /// Of the step that `move` would take. Empty if there is none.
    std::string nameOfNext(Direction direction, Side edited) const;
    /// Does nothing if there is no step.
    void move(Direction direction, Side edited);
    /// Rises with every step that is added or moved.
    std::uint64_t changes() const { return changes_; }

private:
    std::deque<Step> undo_, redo_;
    std::uint64_t changes_ = 0;
};

}  // namespace pvj
