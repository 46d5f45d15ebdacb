#pragma once

#include "base/log.hpp"

namespace pvj {

/// Runs this program again with the same arguments, and restarts it when it crashes or its frames stop. It keeps the
/// show's last snapshot in its own memory, so a restart needs no file. Returns the exit status.
int supervise(Log& log);

}  // namespace pvj
