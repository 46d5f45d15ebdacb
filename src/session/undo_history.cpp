#include "session/undo_history.hpp"

#include <cassert>

namespace pvj {

void UndoHistory::add(Step step) {
    constexpr std::size_t kMaxSteps = 50;
    if (undo_.size() >= kMaxSteps) undo_.pop_front();
    undo_.push_back(std::move(step));
    redo_.clear();
}

UndoHistory::Step UndoHistory::take(Direction direction, ShowState current) {
    assert(can(direction));
    std::deque<Step>& from = direction == Direction::Undo ? undo_ : redo_;
    std::deque<Step>& back = direction == Direction::Undo ? redo_ : undo_;
    Step step = std::move(from.back());
    from.pop_back();
    back.push_back({.state = std::move(current), .storedScene = step.storedScene});
    return step;
}

void UndoHistory::forgetStoresOf(const std::string& scene) {
    for (std::deque<Step>* all : {&undo_, &redo_}) {
        for (Step& step : *all) {
            if (step.storedScene == scene) step.storedScene.clear();
        }
    }
}

}  // namespace pvj
