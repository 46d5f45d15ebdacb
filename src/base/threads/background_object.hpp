#pragma once

#include "base/threads/mailbox.hpp"
#include "base/threads/worker_pool.hpp"

namespace pvj {

/// Holds something that is slow to open or close, such as a socket or a device, and does both on a worker. The old
/// one is always closed before the next opens, so the two never compete for a port. One thread uses it.
template <typename Object>
class BackgroundObject {
public:
    explicit BackgroundObject(Log& log) : workers_(log) {}

    /// `make` runs on the worker. If it throws there is a warning, and no object.
    void open(std::function<std::shared_ptr<Object>()> make) {
        close();
        isWanted_ = true;
        workers_.post("", [this, run = std::move(make), turn = turn_] { opened_.post({run(), turn}, 0); });
    }
    void close() {
        isWanted_ = false;
        ++turn_;
        if (object_) workers_.dispose("", std::move(object_));
        // One that is still opening is closed in turn, before any later one opens.
        workers_.post("", [this] { opened_.collect(); });
    }
    /// Between `open` and `close`, whether or not it is there yet.
    bool isWanted() const { return isWanted_; }
    /// Null while it is closed or still opening.
    Object* get() {
        for (Opened& opened : opened_.collect().items) {
            if (opened.turn == turn_) {
                object_ = std::move(opened.object);
            } else {
                workers_.dispose("", std::move(opened.object));
            }
        }
        return object_.get();
    }

private:
    struct Opened {
        std::shared_ptr<Object> object;
        int turn = 0;
    };

    std::shared_ptr<Object> object_;
    bool isWanted_ = false;
    int turn_ = 0;
    Mailbox<Opened> opened_{0};
    WorkerPool workers_;
};

}  // namespace pvj
