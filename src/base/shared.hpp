#pragma once

#include <memory>
#include <utility>

namespace pvj {

/// A large value that never changes, so copies share it and any thread may read it. It compares by content.
template <typename Content>
class Shared {
public:
    Shared() : Shared(Content{}) {}
    // NOLINTNEXTLINE(google-explicit-constructor): it stands in for the value itself
    Shared(Content content) : content_(std::make_shared<const Content>(std::move(content))) {}

    const Content& operator*() const { return *content_; }
    const Content* operator->() const { return content_.get(); }
    /// Whether one is a copy of the other. That takes no time, whatever the size.
    bool isSameObject(const Shared& other) const { return content_ == other.content_; }
    bool operator==(const Shared& other) const { return isSameObject(other) || *content_ == *other.content_; }

private:
    std::shared_ptr<const Content> content_;
};

}  // namespace pvj
