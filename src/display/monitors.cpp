#include "display/monitors.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace pvj {
namespace {

int rightEdge(const ScreenRect& rect) {
    return rect.x + rect.size.width;
}

/// The desktop rounds a fractional scale, so the two may differ by a few pixels.
bool isSamePlace(const ScreenRect& inX, const ScreenRect& inWayland, double factor) {
    const auto near = [factor](int a, int b) { return std::abs(a - b * factor) <= 2 * factor; };
    return near(inX.x, inWayland.x) && near(inX.y, inWayland.y) && near(inX.size.width, inWayland.size.width) &&
           near(inX.size.height, inWayland.size.height);
}

}  // namespace

bool overlap(const ScreenRect& a, const ScreenRect& b) {
    return a.x < rightEdge(b) && b.x < rightEdge(a) && a.y < b.y + b.size.height && b.y < a.y + a.size.height;
}

double Monitor::pixelDensity() const {
    // The longer sides are compared, since the monitor may be rotated.
    const int real = std::max(pixels.width, pixels.height);
    return real > 0 ? 1.0 * real / std::max({rect.size.width, rect.size.height, 1}) : 1.0;
}

bool isTemporaryName(const std::string& name) {
    return foldCase(name).starts_with("xwayland");
}

const Monitor* findMonitor(const std::vector<Monitor>& monitors, const std::string& nameOrNumber) {
    for (std::size_t index = 0; index < monitors.size(); ++index) {
        const Monitor& monitor = monitors[index];
        if (sameName(monitor.name, nameOrNumber) || sameName(monitor.label(), nameOrNumber) ||
            std::to_string(index + 1) == nameOrNumber)
            return &monitor;
    }
    return nullptr;
}

std::string lastingName(const std::vector<Monitor>& monitors, std::size_t index) {
    const std::string& label = monitors[index].label();
    return isTemporaryName(label) ? std::to_string(index + 1) : label;
}

const Monitor& homeMonitor(const std::vector<Monitor>& monitors) {
    const auto primary = std::ranges::find_if(monitors, &Monitor::primary);
    return primary != monitors.end() ? *primary : monitors.front();
}

bool overlapsAny(const Monitor& monitor, const std::vector<Monitor>& others) {
    return std::ranges::any_of(others, [&monitor](const Monitor& other) { return overlap(other.rect, monitor.rect); });
}

const Monitor& panelMonitor(const std::vector<Monitor>& monitors, const std::vector<Monitor>& covered) {
    const Monitor& home = homeMonitor(monitors);
    const auto free =
        std::ranges::find_if(monitors, [&](const Monitor& other) { return !overlapsAny(other, covered); });
    return overlapsAny(home, covered) && free != monitors.end() ? *free : home;
}

std::string scalingProblem(const Monitor& monitor) {
    if (std::abs(monitor.pixelDensity() - 1) < 0.01) return "";
    return fmt::format(
        "{} has {} pixels, but the desktop scales a window of {} to it, which softens the picture; "
        "set {} to 100% in the display settings",
        monitor.label(), toText(monitor.pixels), toText(monitor.rect.size),
        monitor.pixelDensity() > 1 ? "its scale" : "the scale of every monitor");
}

// The two lists share no name before Xwayland 23.1, so they are paired by place. X's coordinates are the desktop's
// times one factor, which is 1 unless GNOME's native scaling for Xwayland is on.
bool addWaylandFacts(std::vector<Monitor>& monitors, std::vector<WaylandOutput> outputs) {
    if (outputs.size() != monitors.size()) return false;
    int widthInX = 1;
    int widthInWayland = 1;
    for (const Monitor& monitor : monitors) widthInX = std::max(widthInX, rightEdge(monitor.rect));
    for (const WaylandOutput& output : outputs) widthInWayland = std::max(widthInWayland, rightEdge(output.rect));
    const double factor = 1.0 * widthInX / widthInWayland;

    std::vector<Monitor> described = monitors;
    for (Monitor& monitor : described) {
        // Mirrored monitors share a place. There the name decides, if Xwayland passes it on.
        auto output = std::ranges::find(outputs, monitor.name, &WaylandOutput::connector);
        if (output == outputs.end()) {
            output = std::ranges::find_if(
                outputs, [&](const WaylandOutput& one) { return isSamePlace(monitor.rect, one.rect, factor); });
        }
        if (output == outputs.end()) return false;
        monitor.connector = output->connector;
        monitor.model = output->model;
        monitor.pixels = output->pixels;
        if (output->refreshRate > 0) monitor.refreshRate = output->refreshRate;
        outputs.erase(output);
    }
    monitors = std::move(described);
    return true;
}

}  // namespace pvj
