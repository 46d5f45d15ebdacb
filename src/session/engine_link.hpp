#pragma once

#include <mutex>

#include "session/request.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// All that passes between the panel and the engine. Requests go in, views come out, and neither side ever waits for
/// the other to do anything.
class EngineLink {
public:
    struct Inbox {
        std::vector<Request> requests;
        bool wantsView = false;
    };

    // For the main thread.
    void post(Request request) {
        const std::scoped_lock lock(mutex_);
        inbox_.requests.push_back(std::move(request));
    }
    /// The view that answers this shows the effect of every request posted so far.
    void askForView() {
        const std::scoped_lock lock(mutex_);
        inbox_.wantsView = true;
    }
    /// Null until the engine has answered.
    std::unique_ptr<const ShowView> takeView() {
        const std::scoped_lock lock(mutex_);
        return std::move(view_);
    }

    // For the engine's thread.
    Inbox takeInbox() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(inbox_, {});
    }
    void publish(std::unique_ptr<const ShowView> view) {
        const std::scoped_lock lock(mutex_);
        view_.swap(view);
    }

private:
    std::mutex mutex_;
    Inbox inbox_;
    std::unique_ptr<const ShowView> view_;
};

}  // namespace pvj
