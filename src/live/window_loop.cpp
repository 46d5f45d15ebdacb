#include "live/window_loop.hpp"

#include "base/signals.hpp"

namespace pvj {

WindowLoop::WindowLoop(const Parts& parts, std::string monitor) : parts_(parts), monitor_(std::move(monitor)) {
    parts_.windows.wantedMonitor.set(monitor_);
    publishOutput();
}

void WindowLoop::run() {
    // A key reaches the engine this much later at most.
    constexpr double kPollSeconds = 0.004;
    while (!stopRequested()) {
        attempt(parts_.log, "the windows failed: ", [this] { step(steadySeconds()); });
        sleepSeconds(kPollSeconds);
    }
    // They go at once, even if the rest of the exit has to wait for a disk.
    parts_.desktop.hide(parts_.output.window().id());
    if (panel_) panel_->close();
}

void WindowLoop::publishOutput() {
    const Monitor& monitor = parts_.output.placement().monitor;
    parts_.windows.output.set({.size = parts_.output.window().size(),
                               .isVisible = parts_.output.visible(),
                               .refreshRate = monitor.refreshRate,
                               .pixelDensity = monitor.pixelDensity()});
}

void WindowLoop::step(double now) {
    if (const std::string wanted = parts_.windows.wantedMonitor.get(); wanted != monitor_) {
        monitor_ = wanted;
        parts_.output.choose(MonitorChoice::monitor(monitor_));
    }
    parts_.desktop.poll(now);
    parts_.output.follow(now);
    for (const WindowEvent& event : parts_.output.window().events(now)) handle(event);
    publishOutput();
    if (!panel_) return;
    for (const WindowEvent& shortcut : panel_->takeInput(now)) runShortcut(shortcut);
    if (const std::optional<double> seconds = panel_->drawIfDue(now)) {
        panelCost_ = {.frames = panelCost_.frames + 1, .lastSeconds = *seconds};
        parts_.windows.panel.set(panelCost_);
    }
}

void WindowLoop::openPanel() {
    if (panel_) return panel_->reopen();
    attempt(parts_.log, "the show goes on without its panel: ", [this] {
        panel_ = std::make_unique<Panel>(Panel::Parts{.desktop = parts_.desktop,
                                                      .output = parts_.output,
                                                      .engine = parts_.engine,
                                                      .provider = parts_.provider,
                                                      .watcher = parts_.watcher,
                                                      .log = parts_.log});
    });
}

/// With nobody to ask, unsaved work is kept as a draft.
void WindowLoop::quit() {
    if (!panel_ || !panel_->isInView() || !panel_->askToQuit()) requestStop();
}

void WindowLoop::save() {
    if (panel_ && panel_->isInView()) return panel_->save();
    parts_.engine.post(request::Save{});
}

void WindowLoop::runShortcut(const WindowEvent& event) {
    const std::string& key = event.key.name;
    if (key == "q") quit();
    if (key == "s") save();
    if (key == "b") parts_.engine.post(request::ToggleBlackout{});
    if (key == "p") openPanel();
    if (key == "z" && !event.withShift) parts_.engine.post(request::Undo{});
    if (key == "y" || (key == "z" && event.withShift)) parts_.engine.post(request::Redo{});
    if (key == "f12") parts_.engine.post(request::Screenshot{});
}

void WindowLoop::handle(const WindowEvent& event) {
    if (isShortcut(event)) return runShortcut(event);
    const Size size = parts_.output.window().size();
    switch (event.type) {
        case WindowEvent::Type::Close: quit(); break;
        case WindowEvent::Type::Key:
            if (!event.withCtrl || event.key.action == KeyEvent::Action::Release)
                parts_.engine.post(request::PressKey{event.key});
            break;
        case WindowEvent::Type::PointerMoved:
            pointAt(2 * event.x / size.width - 1, 1 - 2 * event.y / size.height);
            break;
        case WindowEvent::Type::PointerLeft: pointAt(0, 0); break;
        default: break;
    }
}

void WindowLoop::pointAt(double x, double y) {
    for (const request::SetValue& move : pointerRequests(x, y)) parts_.engine.post(move);
}

}  // namespace pvj
