#include "display/output_window.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/time.hpp"
#include "display/sway.hpp"

namespace pvj {
namespace {

using Mode = MonitorChoice::Mode;
/// Time for a window manager to let go of a window before it is mapped again.
constexpr double kRemapSeconds = 0.1;
/// A desktop changes its monitors in several steps, and marks the primary last.
constexpr double kLayoutSeconds = 0.4;
constexpr double kCheckSeconds = 0.5;
/// The window manager is asked this often. Then the window goes past it, and if that fails too it is left where it is,
/// so that the picture does not blink for ever.
constexpr int kManagedCorrections = 3;

}  // namespace

OutputWindow::OutputWindow(Desktop& desktop, MonitorChoice choice, Size windowSize, const std::string& title, Log& log)
    : desktop_(desktop),
      log_(log),
      choice_(std::move(choice)),
      placement_(choice_.place(desktop.monitors())),
      windowSize_(windowSize),
      window_(desktop, title, wantedRect(), isFullscreen()),
      checkAt_(steadySeconds() + 1) {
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
    if (!isFullscreen()) return;
    log_.info(fmt::format("output: fullscreen on {}, {}x{} at {:.0f} Hz", monitor.label(), monitor.rect.size.width,
                          monitor.rect.size.height, monitor.refreshRate));
    if (const std::string problem = scalingProblem(monitor); !problem.empty()) log_.warnOnce("output: " + problem);
}

void OutputWindow::hide(double until) {
    if (isShown_) hadKeyboard_ = desktop_.hasKeyboard(window_.id());
    desktop_.hide(window_.id());
    isShown_ = false;
    hasLanded_ = false;
    showAt_ = until;
}

void OutputWindow::show(double now) {
    // On a single monitor, a window that does not take the keyboard would open behind the panel.
    const bool isAlone = desktop_.monitors().size() == 1;
    desktop_.show(window_.id(), wantedRect(),
                  {.fullscreen = isFullscreen(),
                   .takesKeyboard = hadKeyboard_ || (isAlone && isFullscreen()),
                   .bypassesManager = corrections_ > kManagedCorrections});
    window_.setCursorVisible(!isFullscreen());
    isShown_ = true;
    isPutAway_ = false;
    waitsForSway_ = true;
    checkAt_ = now + kCheckSeconds;
}

// "Show desktop" minimises the window, a quick replug can leave it on the laptop's screen, and some window managers
// put every new window there.
void OutputWindow::checkPlace(double now) {
    checkAt_ = now + kCheckSeconds;
    isPutAway_ = desktop_.isPutAway(window_.id());
    if (!isFullscreen()) return;
    const std::optional<ScreenRect> place = desktop_.placeOf(window_.id());
    hasLanded_ = place == wantedRect();
    // On a single monitor, the performer has put it away to reach something else.
    const bool isAlone = desktop_.monitors().size() == 1;
    if (hasLanded_ || (!place && isAlone)) {
        corrections_ = 0;
    } else if (corrections_ < kManagedCorrections + (isAlone ? 0 : 1)) {
        ++corrections_;
        hide(now + kRemapSeconds);
    } else {
        log_.warnOnce(
            fmt::format("output: the desktop does not let it cover {}; move the window \"portalvj output\" there "
                        "yourself, or give the desktop a window rule that does",
                        placement_.monitor.label()));
    }
}

void OutputWindow::follow(double now) {
    const MonitorChoice::Placement next = choice_.place(desktop_.monitors());
    const bool moved = next.mode != placement_.mode || (isFullscreen() && next.monitor.rect != placement_.monitor.rect);
    placement_ = next;
    if (moved) {
        corrections_ = 0;
        hide(now + kLayoutSeconds);
        isAnnounced_ = false;
    } else if (!isShown_) {
        // A layout that lasts only a moment is not worth a line.
        if (now >= showAt_ && !std::exchange(isAnnounced_, true)) announce();
        if (placement_.mode != Mode::Hidden && now >= showAt_) show(now);
    } else if (waitsForSway_ && isFullscreen() && desktop_.placeOf(window_.id())) {
        waitsForSway_ = false;
        if (desktop_.monitors().size() > 1 && askSwayToPlace(window_.id(), placement_.monitor.label()))
            checkAt_ = now + 2 * kCheckSeconds;
    } else if (now >= checkAt_) {
        checkPlace(now);
    }
}

}  // namespace pvj
