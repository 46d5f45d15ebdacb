#include "base/system/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "base/time.hpp"

namespace pvj {
namespace {
std::atomic<bool> stopFlag = false;  // A signal handler can reach nothing else.
}

void catchStopSignals() {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { stopFlag = true; });
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
}

void ignoreHangUp() {
    std::signal(SIGHUP, SIG_IGN);
}

void requestStop() {
    stopFlag = true;
}

bool stopRequested() {
    return stopFlag;
}

void exitAtTheLatestAfter(double seconds) {
    std::thread([seconds] {
        while (!stopRequested()) sleepSeconds(0.02);
        sleepSeconds(seconds);
        _exit(0);
    }).detach();
}

}  // namespace pvj
