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

private:
    enum class State { Idle, Running, Waiting };
    Object<ObjectKind::Query> query_;
    State state_ = State::Idle;
};

}  // namespace pvj::gl
