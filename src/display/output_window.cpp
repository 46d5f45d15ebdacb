#include "display/output_window.hpp"

#include <fmt/core.h>

#include "base/time.hpp"

namespace pvj {
namespace {

using Mode = MonitorChoice::Mode;
/// Time for a window manager to let go of a window before it is mapped again.
constexpr double kSettleSeconds = 0.1;
constexpr double kCheckSeconds = 0.5;
/// A window manager that insists on another place wins in the end, so that the picture does not blink for ever.
constexpr int kMaxCorrections = 3;

}  // namespace

OutputWindow::OutputWindow(Desktop& desktop, MonitorChoice choice, Size windowSize, const std::string& title, Log& log)
    : desktop_(desktop),
      log_(log),
      choice_(std::move(choice)),
      placement_(choice_.place(desktop.monitors())),
      windowSize_(windowSize),
      window_(desktop, title, wantedRect(), isFullscreen()),
      checkedAt_(steadySeconds() + 1) {
    window_.setVsync(true);
    window_.setCursorVisible(!isFullscreen());
    desktop_.stayAwake();
    if (placement_.mode == Mode::Hidden) hide(0);
    announce();
}

ScreenRect OutputWindow::wantedRect() const {
    const ScreenRect& screen = placement_.monitor.rect;
    if (isFullscreen()) return screen;
    return {screen.x + std::max(screen.size.width - windowSize_.width, 0), screen.y, windowSize_};
}

void OutputWindow::announce() {
    const Monitor& monitor = placement_.monitor;
    if (placement_.mode == Mode::Hidden)
        log_.warn(
            fmt::format("output: its monitor is not there; the show runs on, and returns with {} or when the Venue tab "
                        "chooses another",
                        choice_.name()));
    if (placement_.mode == Mode::Window)
        log_.info(fmt::format("output: a {}x{} window", windowSize_.width, windowSize_.height));
    if (isFullscreen()) {
        log_.info(fmt::format("output: fullscreen on {}, {}x{} at {:.0f} Hz", monitor.name, monitor.rect.size.width,
                              monitor.rect.size.height, monitor.refreshRate));
    }
}

void OutputWindow::hide(double now) {
    desktop_.hide(window_.id());
    shown_ = false;
    changedAt_ = now;
}

void OutputWindow::follow(double now) {
    const MonitorChoice::Placement next = choice_.place(desktop_.monitors());
    const bool moved = next.mode != placement_.mode || (isFullscreen() && next.monitor.rect != placement_.monitor.rect);
    placement_ = next;
    if (moved) {
        corrections_ = 0;
        hide(now);
        announce();
    } else if (!shown_ && placement_.mode != Mode::Hidden && now - changedAt_ > kSettleSeconds) {
        desktop_.show(window_.id(), wantedRect(), isFullscreen());
        window_.setCursorVisible(!isFullscreen());
        shown_ = true;
        checkedAt_ = now;
    } else if (shown_ && isFullscreen() && now - checkedAt_ > kCheckSeconds) {
        // "Show desktop" minimises it, and a quick replug can leave it on the laptop's screen.
        checkedAt_ = now;
        const std::optional<ScreenRect> place = desktop_.placeOf(window_.id());
        if (place == wantedRect() || (!place && desktop_.monitors().size() == 1)) {
            corrections_ = 0;
        } else if (corrections_++ < kMaxCorrections) {
            hide(now);
        }
    }
}

}  // namespace pvj
