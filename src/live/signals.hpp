#pragma once

namespace pvj {

/// From now on SIGINT and SIGTERM only set the flag below, and a closed pipe or a file size limit is only a failed
/// write.
void catchStopSignals();
bool stopSignalled();

}  // namespace pvj
