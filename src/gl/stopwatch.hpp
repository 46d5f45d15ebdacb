#pragma once

#include <optional>

#include "gl/objects.hpp"

namespace pvj::gl {

/// Times the GPU's work without waiting for it: one measurement runs at a time, and frames in between go untimed.
class Stopwatch {
public:
    /// Returns whether this frame is timed.
    bool start();
    void stop();
    /// The finished measurement, once.
    std::optional<double> takeSeconds();

    /// The same, but it waits for the GPU. It is for a worker.
    ///
    /// Use it in place of glFinish between two draws with one program. At a glFinish, Mesa 22.3 frees the programs that
    /// other contexts have deleted, and unbinds the current one without noting that. The next draw with it then
    /// crashes.
    double waitForSeconds();

private:
    enum class State { Idle, Running, Waiting };
    Object<ObjectKind::Query> query_;
    State state_ = State::Idle;
};

}  // namespace pvj::gl
