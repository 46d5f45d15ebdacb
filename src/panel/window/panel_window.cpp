#include "panel/window/panel_window.hpp"

namespace pvj {
namespace {

/// Fits a 1366x768 screen with a title bar and a task bar.
constexpr Size kPanelSize{1280, 690};

constexpr Size kSmallestScreen{1366, 768};

/// The letters grow more slowly than the screen, so a larger one also shows more pads.
double scaleOfScreen(Size screen) {
    if (screen.height >= 2000) return 2;
    if (screen.height >= 1400) return 1.5;
    return screen.height >= 1000 ? 1.2 : 1;
}

float scaleFor(const Desktop& desktop, Size screen) {
    const double wanted = std::max(desktop.textScale(), scaleOfScreen(screen));
    const double fitting = std::min(1.0 * screen.width / kPanelSize.width, screen.height / 768.0);
    return static_cast<float>(std::max(std::min(wanted, fitting), 0.6));
}

}  // namespace

PanelWindow::PanelWindow(Desktop& desktop, const OutputWindows& outputs)
    : desktop_(desktop),
      outputs_(outputs),
      scale_(scaleFor(desktop, freeMonitor().rect.size)),
      window_(desktop, "portalvj panel", placeOn(freeMonitor()), {}),
      seenMonitors_(desktop.monitors()),
      seenCovered_(outputs.coveredMonitors()) {
    window_.setVsync(false);
}

Monitor PanelWindow::freeMonitor() const {
    // After a restart, every monitor may be off.
    if (desktop_.monitors().empty()) return {.name = "", .rect = {.size = kSmallestScreen}};
    return panelMonitor(desktop_.monitors(), outputs_.coveredMonitors());
}

ScreenRect PanelWindow::placeOn(const Monitor& monitor) const {
    // With the outputs on other screens, the panel takes its own but for the desktop's bars. Otherwise it leaves room.
    const bool hasScreenToItself = !outputs_.coveredMonitors().empty();
    const auto fit = [&](int least, int onSmallestScreen, int room) {
        const auto scaled = [this](int length) { return static_cast<int>(length * double{scale_}); };
        const int filling = hasScreenToItself ? room - scaled(onSmallestScreen - least) : 0;
        return std::min(std::max(scaled(least), filling), room);
    };
    const Size room = monitor.rect.size;
    return {.x = monitor.rect.x,
            .y = monitor.rect.y,
            .size = {fit(kPanelSize.width, kSmallestScreen.width, room.width),
                     fit(kPanelSize.height, kSmallestScreen.height, room.height)}};
}

void PanelWindow::makeWayForTheOutputs(const std::optional<ScreenRect>& place) {
    if (isClosed_ || !place) return;
    const std::vector<Monitor> covered = outputs_.coveredMonitors();
    const Monitor free = freeMonitor();
    if (overlapsAny({.name = "", .rect = *place}, covered) && !overlapsAny(free, covered))
        desktop_.show(window_.id(), placeOn(free), {});
}

bool PanelWindow::follow(double now) {
    constexpr double kCheckSeconds = 0.25;
    // A window manager may itself move windows for a moment after the monitors have changed.
    constexpr double kLayoutSettleSeconds = 2;
    if (now - checkedAt_ > kCheckSeconds) {
        checkedAt_ = now;
        if (seenMonitors_ != desktop_.monitors() || seenCovered_ != outputs_.coveredMonitors()) layoutChangedAt_ = now;
        seenMonitors_ = desktop_.monitors();
        seenCovered_ = outputs_.coveredMonitors();
        const std::optional<ScreenRect> place = desktop_.placeOf(window_.id());
        isViewable_ = place.has_value();
        if (now - layoutChangedAt_ < kLayoutSettleSeconds) makeWayForTheOutputs(place);
    }
    return isInView();
}

void PanelWindow::close() {
    isClosed_ = true;
    desktop_.hide(window_.id());
}

void PanelWindow::reopen() {
    isClosed_ = false;
    desktop_.show(window_.id(), placeOn(freeMonitor()), {});
    desktop_.activate(window_.id());
}

}  // namespace pvj
