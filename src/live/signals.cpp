#include "live/signals.hpp"

#include <atomic>
#include <csignal>

namespace pvj {
namespace {
std::atomic<bool> stopFlag = false;  // A signal handler can reach nothing else.
}

void catchStopSignals() {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { stopFlag = true; });
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
}

bool stopSignalled() {
    return stopFlag;
}

}  // namespace pvj
