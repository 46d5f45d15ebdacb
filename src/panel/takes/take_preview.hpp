#pragma once

#include <optional>
#include <string>
#include "base/files.hpp"
#include "base/system/child_process.hpp"
#include "gl/objects.hpp"

namespace pvj {

/// One frame of a take. Another process draws it, so the show that is playing is not disturbed. While that is busy,
/// only the newest moment that was asked for waits.
class TakePreview {
public:
    /// Throws Failure.
    TakePreview(const Path& take, Size size);

    /// Once a panel frame.
    void show(double seconds);

    Size size() const { return size_; }
    /// Null until the first frame has come. Its top row is first.
    const gl::Texture* texture() const { return texture_ ? &*texture_ : nullptr; }
    bool isShowing(double seconds) const { return shown_ == seconds; }
    /// Empty unless the process has failed.
    std::string problem() const { return process_.hasSucceeded() ? "No preview: " + process_.lastMessage() : ""; }

private:
    Size size_;
    ChildProcess process_;
    std::optional<double> asked_, shown_;
    std::optional<gl::Texture> texture_;
};

}  // namespace pvj
