#pragma once

namespace pvj {

/// From now on SIGINT and SIGTERM only ask for a stop, and a closed pipe or a file size limit is only a failed write.
void catchStopSignals();
/// For a show: closing its terminal no longer ends it.
void ignoreHangUp();
/// Does what SIGINT does. Any thread may call it.
void requestStop();
bool stopRequested();
/// Ends the process, with status 0, this long after a stop was asked for. A clean exit waits for its threads, and one
/// of them may be stuck on a disk or a sound server.
void exitAtTheLatestAfter(double seconds);

}  // namespace pvj
