#include "display/output_window.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/text.hpp"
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

OutputWindow::OutputWindow(Desktop& desktop, Setup setup, MonitorChoice::Placement placement, Log& log)
    : desktop_(desktop),
      log_(log),
      setup_(std::move(setup)),
      placement_(std::move(placement)),
      window_(desktop, "portalvj " + label(), wantedRect(), style(setup_.number == 0)),
      hasMonitorsSize_(isFullscreen()),
      checkAt_(steadySeconds() + 1) {
    window_.setVsync(true);
    window_.setCursorVisible(!isFullscreen());
    desktop_.stayAwake();
    if (placement_.mode == Mode::Hidden) hide(0);
    announce();
}

ScreenRect OutputWindow::wantedRect() const {
    constexpr int kTitleBarRoom = 40;
    const ScreenRect& screen = placement_.monitor.rect;
    if (isFullscreen()) return screen;
    const Size size = setup_.windowSize;
    const int down = std::min(setup_.number * (size.height + kTitleBarRoom), screen.size.height - size.height);
    return {screen.x + std::max(screen.size.width - size.width, 0), screen.y + std::max(down, 0), size};
}

Desktop::Style OutputWindow::style(bool takesKeyboard) const {
    // On the panel's own screen, staying above everything on every workspace would lock the performer out.
    return {.fullscreen = isFullscreen(),
            .staysInView = isFullscreen() && !placement_.sharesWithPanel,
            .takesKeyboard = takesKeyboard};
}

void OutputWindow::rename(const std::string& name) {
    if (std::exchange(setup_.name, name) != name) desktop_.setTitle(window_.id(), "portalvj " + label());
}

void OutputWindow::retire() {
    hide(0);
    hasMonitorsSize_ = false;
    isAnnounced_ = false;
}

void OutputWindow::announce() {
    const Monitor& monitor = placement_.monitor;
    if (placement_.mode == Mode::Hidden) {
        const bool isThere = findMonitor(desktop_.monitors(), placement_.waitsFor) != nullptr;
        log_.warn(fmt::format(
            "{}: its monitor {}; the show runs on, and returns with {} or when the Venue tab chooses "
            "another",
            label(), isThere ? "is another output's or mirrors another" : "is not there", placement_.waitsFor));
    }
    if (placement_.mode == Mode::Window) log_.info(fmt::format("{}: a {} window", label(), toText(setup_.windowSize)));
    if (!isFullscreen()) return;
    log_.info(fmt::format("{}: fullscreen on {}, {} at {:.0f} Hz", label(), monitor.label(), toText(monitor.rect.size),
                          monitor.refreshRate));
    if (const std::string problem = scalingProblem(monitor); !problem.empty()) log_.warnOnce(label() + ": " + problem);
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
    Desktop::Style wanted = style(hadKeyboard_ || (isAlone && isFullscreen()));
    wanted.bypassesManager = corrections_ > kManagedCorrections;
    desktop_.show(window_.id(), wantedRect(), wanted);
    hasMonitorsSize_ = isFullscreen();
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
    // With no other monitor free, the performer has put it away to reach something else.
    const bool isAlone = placement_.sharesWithPanel;
    if (hasLanded_ || (!place && isAlone)) {
        corrections_ = 0;
    } else if (corrections_ < kManagedCorrections + (isAlone ? 0 : 1)) {
        ++corrections_;
        hide(now + kRemapSeconds);
    } else {
        log_.warnOnce(
            fmt::format("{0}: the desktop does not let it cover {1}; move the window \"portalvj {0}\" there "
                        "yourself, or give the desktop a window rule that does",
                        label(), placement_.monitor.label()));
    }
}

void OutputWindow::follow(const MonitorChoice::Placement& next, double now) {
    const bool mustLetPanelOut = next.sharesWithPanel && !placement_.sharesWithPanel;
    const bool hasNewPlace = isFullscreen() && next.monitor.rect != placement_.monitor.rect;
    // A desktop shifts the other monitors when one goes. It usually takes their windows along, with no blink.
    const bool isOnlyShifted = isShown_ && next.monitor.label() == placement_.monitor.label() &&
                               next.monitor.rect.size == placement_.monitor.rect.size;
    const bool moved = next.mode != placement_.mode || mustLetPanelOut || (hasNewPlace && !isOnlyShifted);
    placement_ = next;
    if (hasNewPlace) checkAt_ = now + kRemapSeconds;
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
