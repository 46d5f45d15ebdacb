#include "live/play.hpp"

#include <fmt/core.h>

#include <future>

#include "base/system/signals.hpp"
#include "base/system/system.hpp"
#include "base/text.hpp"
#include "display/gpus.hpp"
#include "display/vsync.hpp"
#include "live/supervision/supervisor.hpp"
#include "live/window_loop.hpp"
#include "media/source_registry.hpp"

namespace pvj {
namespace {

constexpr double kExitSeconds = 2.2;

/// A monitor named on the command line must be there at a start by hand. One that the venue names may come later.
void requireMonitors(const PlayOptions& options, const Desktop& desktop) {
    if (desktop.monitors().empty()) throw Failure("the display has no monitor that is switched on");
    if (options.monitor.empty() || findMonitor(desktop.monitors(), options.monitor) != nullptr) return;
    std::vector<std::string> names;
    for (const Monitor& monitor : desktop.monitors())
        names.push_back(fmt::format("{} ({})", monitor.label(), names.size() + 1));
    throw Failure(fmt::format("there is no monitor '{}'; choose from {}", options.monitor, join(names, ", ")));
}

/// The whole life of the engine's thread. The engine is made and destroyed there, with the window's context current.
void runEngine(const Engine::Parts& parts) {
    setThreadName("portalvj-engine");
    parts.window.makeCurrent();
    try {
        Engine(parts).run();
    } catch (...) {
        requestStop();
        parts.window.releaseContext();
        throw;
    }
    parts.window.releaseContext();
}

void perform(const PlayOptions& options, SupervisorLink* supervisor, Log& log) {
    std::optional<SupervisorLink::Handover> handover = supervisor != nullptr ? supervisor->receive() : std::nullopt;
    const bool isRestart = handover.has_value();
    const Start start = isRestart ? startAgain(options, std::move(handover->setup), std::move(handover->state), log)
                                  : startByHand(options, log);
    Desktop desktop;
    if (!isRestart) requireMonitors(options, desktop);
    const std::vector<WantedOutput> wanted = wantedOutputsOf(venueOptionsOf(options).over(start.setup.venue.adjusted));
    syncNvidiaTo(monitorToSyncTo(firstChoiceOf(wanted.front(), options.window), desktop.monitors()));
    desktop.requireOpenGl();
    // By hand, a take that cannot be written is refused now. After a restart it is tried again like any other save.
    if (!isRestart && start.take) start.take->write();

    const SourceRegistry sources;
    std::optional<SupervisedProvider> supervised;
    const SourceProvider* provider = &sources;
    if (supervisor != nullptr) provider = &supervised.emplace(sources, *supervisor);
    Disk disk(log);
    Performance performance(options, start, disk);
    StateKeeper stateKeeper(start.crashState, supervisor, disk.saver);

    OutputWindows outputs(desktop, wanted, options.window, log);
    EngineLink engineLink;
    WindowLink windowLink;
    WindowLoop windows({.desktop = desktop,
                        .outputs = outputs,
                        .engine = engineLink,
                        .windows = windowLink,
                        .provider = *provider,
                        .watcher = disk.watcher,
                        .log = log});
    if (!options.noPanel)
        windows.openPanel(options.welcomes && options.set.empty() && !isRestart && !start.state
                              ? Panel::FirstPage::Sets
                              : Panel::FirstPage::Perform);

    std::future<void> engine = std::async(std::launch::async, runEngine,
                                          Engine::Parts{.performance = performance,
                                                        .stateKeeper = stateKeeper,
                                                        .disk = disk,
                                                        .provider = *provider,
                                                        .window = outputs.first(),
                                                        .clients = engineLink,
                                                        .windows = windowLink,
                                                        .supervisor = supervisor,
                                                        .listensToAudio = options.audio.has_value(),
                                                        .printsRemoteLink = options.remote});
    windows.run();
    engine.get();
}

}  // namespace

int play(const PlayOptions& options, Log& log) {
    refuseWeakerGpu(gpusIn());
    catchStopSignals();
    ignoreHangUp();
    const std::unique_ptr<SupervisorLink> supervisor = SupervisorLink::connect(log);
    if (options.supervise && !supervisor) return supervise(log);
    exitAtTheLatestAfter(kExitSeconds);
    returnLargeBlocks();
    perform(options, supervisor.get(), log);
    return 0;
}

}  // namespace pvj
