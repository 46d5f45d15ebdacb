#pragma once

#include <optional>
#include <string>
#include "base/files.hpp"
#include "base/math.hpp"
#include "base/system/child_process.hpp"

namespace pvj {

/// A part of a take on its way to a clip, drawn by `render` in a process of its own. That goes on if the show ends.
class ClipExport {
public:
    struct Wish {
        Path take;
        Range part;  ///< In seconds.
        Size size;
        int framesASecond = 30;
        Path song{};  ///< Empty for a silent clip.
        double songStart = 0;
        std::string name;  ///< Of the clip, which goes into the performer's own folder and replaces no file.
    };
    enum class State { Running, Done, Cancelled, Failed };

    /// Throws Failure.
    explicit ClipExport(const Wish& wish);

    /// Once a panel frame.
    void poll();
    void cancel();

    State state() const;
    /// From 0 to 1.
    double progress() const { return progress_; }
    /// Unset until there is something to go by.
    std::optional<double> secondsLeft() const;
    const Path& file() const { return file_; }
    std::string problem() const { return process_.lastMessage(); }

private:
    Path file_;
    ChildProcess process_;
    double progress_ = 0;
    double firstFrameAt_ = 0;
    bool isCancelled_ = false;
};

}  // namespace pvj
