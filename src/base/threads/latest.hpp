#pragma once

#include <mutex>
#include <utility>

namespace pvj {

/// A small value that one thread sets and another reads. Neither waits for more than a copy.
template <typename Content>
class Latest {
public:
    void set(Content content) {
        const std::scoped_lock lock(mutex_);
        content_ = std::move(content);
    }
    Content get() const {
        const std::scoped_lock lock(mutex_);
        return content_;
    }
    /// Leaves it as it was at the start.
    Content take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(content_, {});
    }

private:
    mutable std::mutex mutex_;
    Content content_{};
};

}  // namespace pvj
