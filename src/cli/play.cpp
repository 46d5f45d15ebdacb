#include <fmt/core.h>

#include "base/system.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "live/live_desk.hpp"
#include "live/signals.hpp"
#include "live/supervisor.hpp"
#include "media/media_source.hpp"
#include "panel/panel.hpp"

namespace pvj {
namespace {

constexpr double kPointerGlide = 0.25;

/// A monitor named on the command line must be there. One that the venue names may come later.
MonitorChoice chooseMonitor(const PlayOptions& options, const Venue& venue, const Desktop& desktop) {
    if (options.window) return MonitorChoice::window();
    if (!options.monitor.empty() && findMonitor(desktop.monitors(), options.monitor) == nullptr) {
        std::vector<std::string> names;
        for (const Monitor& monitor : desktop.monitors())
            names.push_back(fmt::format("{} ({})", monitor.name, names.size() + 1));
        throw Failure(fmt::format("there is no monitor '{}'; choose from {}", options.monitor, join(names, ", ")));
    }
    return MonitorChoice::monitor(venue.monitor);
}

class FrameLoop {
public:
    FrameLoop(const PlayOptions& options, Log& log)
        : log_(log),
          performance_(options, log),
          monitor_(performance_.venue().monitor),
          live_(desktop_, chooseMonitor(options, performance_.venue(), desktop_),
                options.window.value_or(Size{960, 540}), source_, log),
          desk_(performance_, live_, desktop_, source_, log) {
        if (!options.noPanel) openPanel();
    }
    ~FrameLoop() {
        panel_.reset();
        live_.output().window().makeCurrent();
    }
    FrameLoop(const FrameLoop&) = delete;
    FrameLoop& operator=(const FrameLoop&) = delete;

    void run() {
        log_.printOnly("Ctrl+Q in a window, or Ctrl+C here, ends the show.");
        while (!stopSignalled() && !quitting_) frame();
        performance_.finish();
        log_.info(fmt::format("{} frames, {} late", pacer_.frames(), pacer_.lateFrames()));
    }

private:
    void frame() {
        const double now = steadySeconds();
        const double seconds = pacer_.startFrame(now, live_.output().placement().monitor.refreshRate);
        source_.heartbeat(now);
        followDesktop(now);
        reportStatus();

        const double aspect = performance_.venue().projection.canvasSize(live_.size()).aspect();
        const FramePlan& plan = performance_.advance(now, {seconds, aspect}, live_.pictures());
        const bool drawsPanel = panel_ && panel_->isDue(now);
        if (drawsPanel) desk_.updateThumbnails();
        live_.draw(plan, performance_.venue(), drawsPanel, pacer_.period(), seconds);
        if (drawsPanel) {
            panel_->draw(now);
            ++panelFrames_;
            live_.output().window().makeCurrent();
        }
        sleepSeconds(pacer_.restAfter(steadySeconds()));
    }

    void followDesktop(double now) {
        if (monitor_ != performance_.venue().monitor) {
            monitor_ = performance_.venue().monitor;
            live_.output().choose(MonitorChoice::monitor(monitor_));
        }
        desktop_.poll(now);
        live_.output().follow(now);
        for (const WindowEvent& event : live_.output().window().events(now)) handle(event);
        if (!panel_) return;
        for (const WindowEvent& event : panel_->takeInput(now)) handle(event);
    }

    void openPanel() {
        if (panel_) return panel_->reopen();
        panel_ = std::make_unique<Panel>(desktop_, desk_, log_);
        live_.output().window().makeCurrent();
    }

    void shortcut(const WindowEvent& event) {
        const std::string& key = event.key.name;
        if (key == "q") quitting_ = true;
        if (key == "p") openPanel();
        if (key == "z" || key == "y")
            desk_.request(key == "y" || event.withShift ? Desk::Request::Redo : Desk::Request::Undo);
        if (key == "f12") desk_.request(Desk::Request::Screenshot);
    }

    void handle(const WindowEvent& event) {
        if (isShortcut(event)) return shortcut(event);
        switch (event.type) {
            case WindowEvent::Type::Close: quitting_ = true; break;
            case WindowEvent::Type::Key:
                if (!event.withCtrl || event.key.action == KeyEvent::Action::Release) desk_.press(event.key);
                break;
            case WindowEvent::Type::PointerMoved:
                point(2 * event.x / live_.size().width - 1, 1 - 2 * event.y / live_.size().height);
                break;
            case WindowEvent::Type::PointerLeft: point(0, 0); break;
            default: break;
        }
    }

    void point(double x, double y) {
        performance_.apply({.target = {GlobalKey("/camera/mouse_x").index}, .value = x, .glide = kPointerGlide});
        performance_.apply({.target = {GlobalKey("/camera/mouse_y").index}, .value = y, .glide = kPointerGlide});
    }

    void reportStatus() {
        Show& show = performance_.session().show();
        show.report("/status/frames", static_cast<double>(pacer_.frames()));
        show.report("/status/late_frames", static_cast<double>(pacer_.lateFrames()));
        show.report("/status/fps", pacer_.fps());
        show.report("/status/render_scale", live_.renderScale());
        show.report("/status/panel_ms", panel_ ? panel_->lastCost() * 1000 : 0);
        show.report("/status/panel_frames", panelFrames_);
        show.report("/status/gl_objects", gl::liveObjects());
    }

    Log& log_;
    Performance performance_;
    std::string monitor_;
    Desktop desktop_;
    MediaSource media_;
    SupervisedSource source_{media_};
    LiveOutput live_;
    LiveDesk desk_;
    std::unique_ptr<Panel> panel_;
    FramePacer pacer_;
    double panelFrames_ = 0;
    bool quitting_ = false;
};

}  // namespace

int play(const PlayOptions& options, Log& log) {
    catchStopSignals();
    if (options.supervise && !SupervisedSource::hasSupervisor()) return supervise(log);
    returnLargeBlocks();
    FrameLoop(options, log).run();
    return 0;
}

}  // namespace pvj
