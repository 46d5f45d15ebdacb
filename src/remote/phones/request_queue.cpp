#include "remote/phones/request_queue.hpp"

namespace pvj {
namespace {
constexpr int kCostOfMove = 1, kCostOfPress = 8, kMostUnansweredCost = 32, kMostUnansweredCostOfAll = 64;
}

bool RequestQueue::addPress(RequestBody request, double now) {
    return admitsPress(now) && add({.request = std::move(request), .cost = kCostOfPress});
}

// Only the moves since the last press are looked at, so that no value overtakes a press.
bool RequestQueue::addMove(RequestBody request, const std::string& control) {
    for (auto earlier = waiting_.rbegin(); earlier != waiting_.rend() && earlier->cost == kCostOfMove; ++earlier) {
        if (earlier->control != control) continue;
        earlier->request = std::move(request);
        return true;
    }
    return add({.request = std::move(request), .cost = kCostOfMove, .control = control});
}

bool RequestQueue::add(Waiting request) {
    if (waiting_.size() == kMostWaiting) return false;
    waiting_.push_back(std::move(request));
    return true;
}

// Each phone may always have one request under way, so that no other's flood holds back its blackout.
bool RequestQueue::hasRoomFor(int cost) const {
    if (unansweredCost_ == 0) return true;
    return unansweredCost_ + cost <= kMostUnansweredCost && load_.unansweredCost + cost <= kMostUnansweredCostOfAll;
}

void RequestQueue::countUnanswered(int cost) {
    unansweredCost_ += cost;
    load_.unansweredCost += cost;
}

std::vector<std::string> RequestQueue::flush() {
    std::vector<std::string> refusals;
    for (Reply& reply : engine_.takeReplies()) {
        const auto answered = unanswered_.extract(reply.asker.request);
        if (!answered) continue;
        countUnanswered(-answered.mapped());
        if (reply.outcome != Reply::Outcome::Done) refusals.push_back(std::move(reply.reason));
    }
    for (; !waiting_.empty() && hasRoomFor(waiting_.front().cost); waiting_.pop_front()) {
        countUnanswered(waiting_.front().cost);
        unanswered_[engine_.post(std::move(waiting_.front().request))] = waiting_.front().cost;
    }
    return refusals;
}

}  // namespace pvj
