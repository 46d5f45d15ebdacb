#include "remote/web/web_outbox.hpp"

#include <utility>

namespace pvj {
namespace {

/// With its share of the queue, so that very many tiny messages count too.
std::size_t weightOf(const WebMessage& message) {
    constexpr std::size_t kBytesOfEntry = 256;
    return message.bytes->size() + kBytesOfEntry;
}

}  // namespace

void WebOutbox::respond(ConnectionId connection, WebResponse response) {
    const std::size_t bytes = response.body->size();
    put(connection, std::move(response), bytes);
}

void WebOutbox::send(ConnectionId connection, WebMessage message) {
    const std::size_t bytes = weightOf(message);
    put(connection, std::move(message), bytes);
}

void WebOutbox::put(ConnectionId connection, Item item, std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    const auto found = queues_.find(connection);
    if (found == queues_.end() || found->second.isClosing) return;
    Queue& queue = found->second;
    queue.items.push_back(std::move(item));
    queue.bytes += bytes;
    bytesInAll_ += bytes;
    const bool hadNews = std::exchange(queue.hasNews, true);
    const bool isTooMuch = queue.bytes > kMostBytesEach || bytesInAll_ > kMostBytesInAll;
    if (queue.bytes > kMostBytesEach) abandon(queue);
    while (bytesInAll_ > kMostBytesInAll)
        abandon(std::ranges::max_element(queues_, {}, [](const auto& entry) { return entry.second.bytes; })->second);
    if (wake_ && (!hadNews || isTooMuch)) wake_();
}

void WebOutbox::abandon(Queue& queue) {
    bytesInAll_ -= queue.bytes;
    queue = {.items = {}, .bytes = 0, .isClosing = true, .hasNews = true};
}

void WebOutbox::close(ConnectionId connection) {
    const std::scoped_lock lock(mutex_);
    const auto found = queues_.find(connection);
    if (found == queues_.end() || found->second.isClosing) return;
    found->second.isClosing = true;
    found->second.hasNews = true;
    if (wake_) wake_();
}

void WebOutbox::trust(ConnectionId connection) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = queues_.find(connection); found != queues_.end()) found->second.isTrusted = true;
}

std::optional<std::size_t> WebOutbox::waitingBytes(ConnectionId connection) const {
    const std::scoped_lock lock(mutex_);
    const auto found = queues_.find(connection);
    return found != queues_.end() ? std::optional(found->second.bytes) : std::nullopt;
}

void WebOutbox::setWake(std::function<void()> wake) {
    const std::scoped_lock lock(mutex_);
    wake_ = std::move(wake);
}

ConnectionId WebOutbox::add() {
    const std::scoped_lock lock(mutex_);
    queues_.try_emplace(++lastId_);
    return lastId_;
}

void WebOutbox::remove(ConnectionId connection) {
    const std::scoped_lock lock(mutex_);
    if (const auto removed = queues_.extract(connection)) bytesInAll_ -= removed.mapped().bytes;
}

std::vector<WebOutbox::News> WebOutbox::takeNews() {
    const std::scoped_lock lock(mutex_);
    std::vector<News> news;
    for (auto& [connection, queue] : queues_) {
        if (std::exchange(queue.hasNews, false))
            news.push_back({.connection = connection, .isClosing = queue.isClosing});
    }
    return news;
}

std::optional<WebOutbox::Item> WebOutbox::takeNext(ConnectionId connection) {
    const std::scoped_lock lock(mutex_);
    Queue& queue = queues_.at(connection);
    if (queue.items.empty()) return std::nullopt;
    Item item = std::move(queue.items.front());
    queue.items.pop_front();
    if (const auto* message = std::get_if<WebMessage>(&item)) {
        queue.bytes -= weightOf(*message);
        bytesInAll_ -= weightOf(*message);
    }
    return item;
}

bool WebOutbox::isClosing(ConnectionId connection) const {
    const std::scoped_lock lock(mutex_);
    return queues_.at(connection).isClosing;
}

bool WebOutbox::isTrusted(ConnectionId connection) const {
    const std::scoped_lock lock(mutex_);
    return queues_.at(connection).isTrusted;
}

}  // namespace pvj
