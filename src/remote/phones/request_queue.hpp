#pragma once

#include <deque>

#include "remote/web/rate_limit.hpp"
#include "session/engine_link.hpp"

namespace pvj {

/// One phone's requests on their way to the engine. What fingers can do goes through at once. Of more than that, the
/// engine gets only a little in each frame, since a request is passed on only when earlier ones have been answered.
class RequestQueue {
public:
    static constexpr std::size_t kMostWaiting = 64;
    static constexpr RateLimit::Rate kPresses{.aSecond = 40, .burst = 60};

    /// Of all phones together.
    struct SharedLoad {
        int unansweredCost = 0;
    };

    /// Both outlive the queue.
    RequestQueue(EngineLink& link, SharedLoad& load) : engine_(link), load_(load) { engine_.keepRefusalsOutOfLog(); }
    ~RequestQueue() { load_.unansweredCost -= unansweredCost_; }
    RequestQueue(const RequestQueue&) = delete;
    RequestQueue& operator=(const RequestQueue&) = delete;

    /// A press may bring on another look, which takes the engine far longer than a move does. Returns false, and drops
    /// the request, if the phone is past a limit.
    bool addPress(RequestBody request, double now);
    /// It takes the place of a waiting move of the same `control`.
    bool addMove(RequestBody request, const std::string& control);
    /// Passes on what there is room for. Returns the reasons for which the engine has refused earlier requests.
    std::vector<std::string> flush();
    /// Drops what waits.
    void clear() { waiting_.clear(); }
    bool isEmpty() const { return waiting_.empty(); }

    /// Counts a press that is not queued.
    bool admitsPress(double now) { return presses_.admits(now); }
    /// For a request that must not be dropped or held back.
    void postAtOnce(RequestBody request) { engine_.post(std::move(request)); }
    void chooseDeck(Side deck) { engine_.chooseDeck(deck); }

private:
    struct Waiting {
        RequestBody request;
        int cost = 0;
        std::string control{};
    };

    bool add(Waiting request);
    bool hasRoomFor(int cost) const;
    void countUnanswered(int cost);

    EngineClient engine_;
    SharedLoad& load_;
    RateLimit presses_{kPresses};
    std::deque<Waiting> waiting_;
    std::map<std::uint64_t, int> unanswered_;  ///< Their costs, by the request's number.
    int unansweredCost_ = 0;
};

}  // namespace pvj
