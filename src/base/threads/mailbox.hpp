#pragma once

#include <mutex>
#include <utility>
#include <vector>

namespace pvj {

/// A bounded hand-over between threads. Neither side waits for more than a vector operation. It locks and
/// allocates, so it is not for the callbacks of MIDI and audio devices, which write to rings.
template <typename Item>
class Mailbox {
public:
    struct Delivery {
        std::vector<Item> items;
        std::size_t dropped = 0;
    };

    explicit Mailbox(std::size_t capacity) : capacity_(capacity) {}

    /// `weight` is how much of the capacity the item takes; 0 always fits.
    void post(Item item, std::size_t weight = 1) {
        const std::scoped_lock lock(mutex_);
        if (load_ + weight > capacity_) {
            ++waiting_.dropped;
            return;
        }
        load_ += weight;
        waiting_.items.push_back(std::move(item));
    }

    Delivery collect() {
        const std::scoped_lock lock(mutex_);
        load_ = 0;
        return std::exchange(waiting_, {});
    }

private:
    std::mutex mutex_;
    std::size_t capacity_;
    std::size_t load_ = 0;
    Delivery waiting_;
};

}  // namespace pvj
