#include "display/monitors.hpp"

#include "base/text.hpp"

namespace pvj {

bool overlap(const ScreenRect& a, const ScreenRect& b) {
    return a.x < b.x + b.size.width && b.x < a.x + a.size.width && a.y < b.y + b.size.height &&
           b.y < a.y + a.size.height;
}

const Monitor* findMonitor(const std::vector<Monitor>& monitors, const std::string& nameOrNumber) {
    for (std::size_t index = 0; index < monitors.size(); ++index) {
        if (sameName(monitors[index].name, nameOrNumber) || std::to_string(index + 1) == nameOrNumber)
            return &monitors[index];
    }
    return nullptr;
}

const Monitor& homeMonitor(const std::vector<Monitor>& monitors) {
    const auto primary = std::ranges::find_if(monitors, &Monitor::primary);
    return primary != monitors.end() ? *primary : monitors.front();
}

const Monitor& panelMonitor(const std::vector<Monitor>& monitors, const std::string& outputMonitor) {
    const Monitor& home = homeMonitor(monitors);
    const auto free =
        std::ranges::find_if(monitors, [&home](const Monitor& other) { return !overlap(other.rect, home.rect); });
    return home.name == outputMonitor && free != monitors.end() ? *free : home;
}

// The chosen monitor is followed by name. While it is gone the output hides, so that the show never lands on the
// performer's own screen. An automatic choice takes any monitor that it has not yet seen beside the projector.
MonitorChoice::Placement MonitorChoice::place(const std::vector<Monitor>& monitors) {
    if (monitors.empty()) return {Mode::Hidden, {}};
    const Monitor& home = homeMonitor(monitors);
    if (windowed_) return {Mode::Window, home};

    const Monitor* chosen = findMonitor(monitors, name_);
    if (chosen == nullptr && automatic_) {
        // The projector may come back on another socket, but a desk monitor must not inherit the show.
        if (others_.empty()) others_.push_back(home.name);
        const auto newcomer = std::ranges::find_if(monitors, [&](const Monitor& monitor) {
            return std::ranges::count(others_, monitor.name) == 0 &&
                   (&monitor == &home ? monitors.size() > 1 : !overlap(monitor.rect, home.rect));
        });
        if (newcomer != monitors.end()) chosen = &*newcomer;
    }
    if (chosen == nullptr) return {name_.empty() ? Mode::Window : Mode::Hidden, home};

    name_ = chosen->name;
    bool mirrored = false;
    for (const Monitor& other : monitors) {
        if (&other == chosen) continue;
        if (std::ranges::count(others_, other.name) == 0) others_.push_back(other.name);
        mirrored = mirrored || overlap(other.rect, chosen->rect);
    }
    // Desktops often bring a replugged projector back as a mirror of the laptop for a moment.
    if (mirrored && stoodApart_) return {Mode::Hidden, home};
    stoodApart_ = !mirrored;
    return {Mode::Fullscreen, *chosen};
}

}  // namespace pvj
