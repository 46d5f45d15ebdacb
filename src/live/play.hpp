#pragma once

#include "base/log.hpp"
#include "live/play_options.hpp"

namespace pvj {

/// Plays a show until it is asked to stop, and returns the exit status. Throws Failure or UsageError if it cannot
/// start.
int play(const PlayOptions& options, Log& log);

}  // namespace pvj
