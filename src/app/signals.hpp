#pragma once

namespace pvj {

/// From now on SIGINT and SIGTERM only set the flag below, and a closed pipe is ignored.
void catchStopSignals();
bool stopSignalled();

}  // namespace pvj
