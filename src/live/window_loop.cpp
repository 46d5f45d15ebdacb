#include "live/window_loop.hpp"

#include "base/system/signals.hpp"

namespace pvj {

WindowLoop::WindowLoop(const Parts& parts) : parts_(parts), engine_(parts.engine) {
    publishOutputs();
}

void WindowLoop::run() {
    // A key reaches the engine this much later at most.
    constexpr double kPollSeconds = 0.004;
    while (!stopRequested()) {
        attempt(parts_.log, "the windows failed: ", [this] { step(steadySeconds()); });
        sleepSeconds(kPollSeconds);
    }
    // They go at once, even if the rest of the exit has to wait for a disk.
    parts_.outputs.hideAll();
    if (panel_) panel_->close();
}

void WindowLoop::publishOutputs() {
    OutputStates states;
    for (const OutputWindows::Output& output : parts_.outputs.outputs()) {
        const Monitor& monitor = output.window->placement().monitor;
        states.push_back({.name = output.wanted.name,
                          .window = &output.window->window(),
                          .size = output.window->window().size(),
                          .isVisible = output.window->visible(),
                          .hasMonitorsSize = output.window->hasMonitorsSize(),
                          .refreshRate = monitor.refreshRate,
                          .pixelDensity = monitor.pixelDensity()});
    }
    parts_.windows.outputs.set(std::move(states));
}

void WindowLoop::step(double now) {
    parts_.desktop.poll(now);
    // The list is empty until the engine's first frame.
    const std::vector<WantedOutput> wanted = parts_.windows.wantedOutputs.get();
    if (!wanted.empty() && parts_.outputs.want(wanted) && panel_) panel_->takeContextBack();
    parts_.outputs.follow(now);
    for (const OutputWindows::Output& output : parts_.outputs.outputs()) {
        for (const WindowEvent& event : output.window->window().events(now)) handle(event, output);
    }
    publishOutputs();
    takeReplies();
    if (!panel_) return;
    for (const WindowEvent& shortcut : panel_->takeInput(now)) runShortcut(shortcut);
    if (const std::optional<double> seconds = panel_->drawIfDue(now)) {
        panelCost_ = {.frames = panelCost_.frames + 1, .lastSeconds = *seconds};
        parts_.windows.panel.set(panelCost_);
    }
}

void WindowLoop::openPanel(Panel::FirstPage page) {
    if (panel_) return panel_->reopen();
    attempt(parts_.log, "the show goes on without its panel: ", [this, page] {
        panel_ = std::make_unique<Panel>(Panel::Parts{.desktop = parts_.desktop,
                                                      .outputs = parts_.outputs,
                                                      .engine = parts_.engine,
                                                      .provider = parts_.provider,
                                                      .watcher = parts_.watcher,
                                                      .log = parts_.log},
                                         page);
    });
}

/// With nobody to ask, unsaved work is kept as a draft.
void WindowLoop::quit() {
    if (!panel_ || !panel_->isInView() || !panel_->askToQuit()) requestStop();
}

void WindowLoop::save() {
    if (panel_ && panel_->isInView()) return panel_->save();
    engine_.post(request::Save{.hasConsent = std::exchange(hasAskedToSave_, false)});
}

/// With no panel in view, a question goes to the log, and the same key answers it.
void WindowLoop::takeReplies() {
    for (const Reply& reply : engine_.takeReplies()) {
        if (reply.outcome == Reply::Outcome::NeedsFile) parts_.log.warn(reply.reason + "; Ctrl+P opens the panel");
        if (reply.outcome != Reply::Outcome::NeedsConsent) continue;
        parts_.log.warn(reply.reason + " Press Ctrl+S again to do that.");
        hasAskedToSave_ = true;
    }
}

void WindowLoop::runShortcut(const WindowEvent& event) {
    const std::string& key = event.key.name;
    if (key == "q") quit();
    if (key == "s") save();
    if (key == "b") engine_.post(request::ToggleBlackout{});
    if (key == "p") openPanel();
    if (key == "z" && !event.withShift) engine_.post(request::Undo{});
    if (key == "y" || (key == "z" && event.withShift)) engine_.post(request::Redo{});
    if (key == "f12") engine_.post(request::Screenshot{});
}

void WindowLoop::handle(const WindowEvent& event, const OutputWindows::Output& output) {
    if (isShortcut(event)) return runShortcut(event);
    const Size size = output.window->window().size();
    switch (event.type) {
        case WindowEvent::Type::Close: quit(); break;
        case WindowEvent::Type::Key:
            if (!event.withCtrl || event.key.action == KeyEvent::Action::Release)
                engine_.post(request::PressKey{event.key});
            break;
        case WindowEvent::Type::PointerMoved: {
            const Point onCanvas = output.wanted.crop.onCanvas({event.x / size.width, event.y / size.height});
            pointAt(2 * onCanvas.x - 1, 1 - 2 * onCanvas.y);
            break;
        }
        case WindowEvent::Type::PointerLeft: pointAt(0, 0); break;
        default: break;
    }
}

void WindowLoop::pointAt(double x, double y) {
    for (const request::SetValue& move : pointerRequests(x, y)) engine_.post(move);
}

}  // namespace pvj
