#pragma once

#include <map>

#include "input/events.hpp"

namespace pvj {

/// What a message from Live means to the bindings.
enum class LiveReport {
    News,
    FirstValue,  ///< The state at the moment of subscribing. It sets values, and fires nothing.
    Repeat,      ///< The answer to a repeated request, with the value that is known already.
};

/// Keeps AbletonOSC reporting the addresses that are wanted.
class AbletonSubscriptions {
public:
    /// `wanted` is a /get/ address with the arguments that a binding matches. Any other address is passed over.
    void add(const OscMessage& wanted);
    /// The requests that are due.
    std::vector<OscMessage> requests(double now);
    LiveReport take(const OscMessage& message);

    /// Makes the requests due at once, apart from those that Live never answers.
    void renew();
    /// For a Live that has just started, or come back.
    void startAgain();

private:
    struct Subscription {
        OscMessage request;
        std::vector<OscArgument> ids;
        bool isPolled = false;
        bool getsAnswer = true;
        int unanswered = 0;  ///< Requests in a row.
        double sentAt = 0, dueAt = 0;
    };

    static OscMessage send(Subscription& subscription, double now);

    std::multimap<std::string, Subscription> subscriptions_;  ///< By the address of the updates.
    std::map<std::pair<std::string, std::vector<OscArgument>>, OscArgument> known_;
    double nextRetryAt_ = 0;
};

}  // namespace pvj
