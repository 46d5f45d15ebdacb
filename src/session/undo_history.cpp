#include "session/undo_history.hpp"

#include <cassert>

namespace pvj {

void UndoHistory::add(Step step) {
    constexpr std::size_t kMaxSteps = 50;
    if (undo_.size() >= kMaxSteps) undo_.pop_front();
    undo_.push_back(std::move(step));
    redo_.clear();
}

UndoHistory::Step UndoHistory::take(Direction direction, LookState current) {
    assert(can(direction));
    std::deque<Step>& from = direction == Direction::Undo ? undo_ : redo_;
    std::deque<Step>& back = direction == Direction::Undo ? redo_ : undo_;
    Step step = std::move(from.back());
    from.pop_back();
    back.push_back({.state = std::move(current), .scenes = step.scenes});
    return step;
}

void UndoHistory::forgetStoresOf(const std::string& scene) {
    for (std::deque<Step>* all : {&undo_, &redo_}) {
        for (Step& step : *all) step.scenes.erase(scene);
    }
}

void UndoHistory::changeStates(const std::function<void(LookState&)>& change) {
    for (std::deque<Step>* all : {&undo_, &redo_}) {
        for (Step& step : *all) change(step.state);
    }
}

void UndoHistory::keepScenes(const std::vector<SceneDescription>& written) {
    for (std::deque<Step>* all : {&undo_, &redo_}) {
        for (Step& step : *all) {
            ShowStructure structure = *step.state.structure;
            for (const SceneDescription& scene : written) {
                if (!step.scenes.contains(scene.name)) putScene(structure.scenes, scene);
            }
            step.state.structure = std::move(structure);
        }
    }
}

}  // namespace pvj
