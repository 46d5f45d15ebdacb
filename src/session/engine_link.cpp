#include "session/engine_link.hpp"

namespace pvj {

EngineLink::Inbox EngineLink::takeInbox() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(inbox_, {});
}

void EngineLink::reply(const std::vector<Reply>& replies) {
    constexpr std::size_t kMostWaiting = 1000;
    const std::scoped_lock lock(mutex_);
    for (const Reply& reply : replies) {
        const auto outbox = outboxes_.find(reply.asker.origin.which);
        if (outbox == outboxes_.end()) continue;
        std::vector<Reply>& waiting = outbox->second.replies;
        if (waiting.size() == kMostWaiting) waiting.erase(waiting.begin());
        waiting.push_back(reply);
    }
}

void EngineLink::publish(const Asker& viewer, std::shared_ptr<const ShowView> view) {
    const std::scoped_lock lock(mutex_);
    if (const auto outbox = outboxes_.find(viewer.origin.which); outbox != outboxes_.end())
        outbox->second.view.swap(view);
}

EngineClient::EngineClient(EngineLink& link) : link_(link) {
    const std::scoped_lock lock(link_.mutex_);
    asker_.origin.which = ++link_.lastClient_;
    link_.outboxes_.try_emplace(asker_.origin.which);
}

EngineClient::~EngineClient() {
    const std::scoped_lock lock(link_.mutex_);
    link_.outboxes_.erase(asker_.origin.which);
}

std::uint64_t EngineClient::post(RequestBody request) {
    ++asker_.request;
    const std::scoped_lock lock(link_.mutex_);
    link_.inbox_.requests.push_back({.body = std::move(request), .asker = asker_});
    return asker_.request;
}

std::vector<Reply> EngineClient::takeReplies() {
    const std::scoped_lock lock(link_.mutex_);
    return std::exchange(link_.outboxes_[asker_.origin.which].replies, {});
}

void EngineClient::askForView(ViewPictures pictures) {
    const std::scoped_lock lock(link_.mutex_);
    link_.inbox_.viewers.push_back({.asker = asker_, .pictures = pictures});
}

std::shared_ptr<const ShowView> EngineClient::takeView() {
    const std::scoped_lock lock(link_.mutex_);
    return std::move(link_.outboxes_[asker_.origin.which].view);
}

}  // namespace pvj
