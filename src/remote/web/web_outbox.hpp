#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <variant>
#include <vector>

#include "remote/web/web_link.hpp"

namespace pvj {

/// What waits to be written to each connection. Any thread fills it, and the server's thread empties it.
///
/// A client that does not read must not fill the memory. So a connection is closed, and loses what waited, when that
/// goes past its own limit. Past the limit for all together, the same happens to the one that holds most.
class WebOutbox : public WebLink {
public:
    static constexpr std::size_t kMostBytesEach = 32U << 20U, kMostBytesInAll = 96U << 20U;

    using Item = std::variant<WebResponse, WebMessage>;
    struct News {
        ConnectionId connection = 0;
        bool isClosing = false;
    };

    void respond(ConnectionId connection, WebResponse response) override;
    void send(ConnectionId connection, WebMessage message) override;
    void close(ConnectionId connection) override;
    void trust(ConnectionId connection) override;
    std::optional<std::size_t> waitingBytes(ConnectionId connection) const override;

    // The rest is for the server's thread.
    /// `wake` is called whenever there is news. It may be empty.
    void setWake(std::function<void()> wake);
    ConnectionId add();
    void remove(ConnectionId connection);
    /// The connections that have got something to write, or are to be closed, since the last call.
    std::vector<News> takeNews();
    /// A response counts as waiting until its connection is removed, since it is written piece by piece.
    std::optional<Item> takeNext(ConnectionId connection);
    bool isClosing(ConnectionId connection) const;
    bool isTrusted(ConnectionId connection) const;

private:
    struct Queue {
        std::deque<Item> items;
        std::size_t bytes = 0;
        bool isClosing = false;
        bool hasNews = false;
        bool isTrusted = false;
    };

    void put(ConnectionId connection, Item item, std::size_t bytes);
    void abandon(Queue& queue);

    mutable std::mutex mutex_;
    std::function<void()> wake_;
    std::map<ConnectionId, Queue> queues_;
    std::size_t bytesInAll_ = 0;
    ConnectionId lastId_ = 0;
};

}  // namespace pvj
