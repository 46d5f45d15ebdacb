#include "session/history.hpp"

#include <algorithm>

namespace pvj {
namespace {

auto newestInReach(auto& steps, Side edited) {
    return std::find_if(steps.rbegin(), steps.rend(),
                        [edited](const History::Step& step) { return step.isInReachFrom(edited); });
}

}  // namespace

void History::add(Step step) {
    constexpr std::size_t kMaxSteps = 200;
    if (undo_.size() >= kMaxSteps) undo_.pop_front();
    undo_.push_back(std::move(step));
    redo_.clear();
    ++changes_;
}

std::string History::nameOfNext(Direction direction, Side edited) const {
    const std::deque<Step>& steps = direction == Direction::Undo ? undo_ : redo_;
    const auto next = newestInReach(steps, edited);
    return next == steps.rend() ? "" : next->name;
}

void History::move(Direction direction, Side edited) {
    std::deque<Step>& from = direction == Direction::Undo ? undo_ : redo_;
    std::deque<Step>& back = direction == Direction::Undo ? redo_ : undo_;
    const auto next = newestInReach(from, edited);
    if (next == from.rend()) return;
    next->move(direction);
    back.push_back(std::move(*next));
    from.erase(std::next(next).base());
    ++changes_;
}

}  // namespace pvj
