#include "live/supervision/supervisor.hpp"

#include <fmt/core.h>

#include <map>

#include "base/system/signals.hpp"
#include "base/time.hpp"
#include "live/files/crash_state.hpp"
#include "live/supervision/protocol.hpp"
#include "live/supervision/supervised_run.hpp"

namespace pvj {
namespace {

constexpr double kSettledSeconds = 20;
constexpr int kMaxQuickFailures = 8;

void pauseUnlessStopped(double seconds) {
    for (const double end = steadySeconds() + seconds; steadySeconds() < end && !stopRequested();) sleepSeconds(0.02);
}

}  // namespace

int supervise(Log& log) {
    SupervisedRun::Kept kept;
    std::map<std::string, int> strikes;
    std::vector<std::string> banned;
    bool hasEverDrawn = false;
    int shortRunsFromState = 0;
    for (int quickFailures = 0; quickFailures < kMaxQuickFailures;) {
        if (shortRunsFromState == kMaxRecoveryAttempts) {
            log.warn("the saved state keeps ending in a crash; starting from the set file");
            kept.state.clear();
        }
        const bool startsFromState = !kept.state.empty();
        const double start = steadySeconds();
        const SupervisedRun::Outcome run = SupervisedRun(kept, banned).waitForEnd();
        const double seconds = steadySeconds() - start;
        hasEverDrawn = hasEverDrawn || run.hasDrawn;
        if (stopRequested()) return 0;
        // A wrong call or a wrong file ends the first run before its first frame, and would do so again.
        if (run.hasExited && (run.exitStatus == 0 || !hasEverDrawn)) return run.exitStatus;

        log.warn(run.hasFrozen ? "the show froze; restarting it" : "the show crashed; restarting it");
        for (const std::string& tag : run.suspects) {
            if (++strikes[tag] == 2) banned.push_back(tag);
        }
        // Software shows the same picture, so a driver gets no second chance.
        if (run.suspectsHardware) {
            log.warn("the processor decodes all clips from now on, in case the graphics card's decoder was the cause");
            banned.emplace_back(supervision::kHardwareTag);
        }
        quickFailures = seconds < kSettledSeconds ? quickFailures + 1 : 0;
        if (run.hasExited && !run.hasDrawn) {
            // It could not even start, as when the display is busy. That is not the state's fault, and may pass.
            pauseUnlessStopped(2);
        } else {
            shortRunsFromState = startsFromState && seconds < kProvenSeconds ? shortRunsFromState + 1 : 0;
        }
    }
    throw Failure(fmt::format("the show failed {} times running; giving up", kMaxQuickFailures));
}

}  // namespace pvj
