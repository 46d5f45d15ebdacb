#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/math.hpp"

namespace pvj {

struct ScreenRect {
    int x = 0, y = 0;
    Size size;
    bool operator==(const ScreenRect&) const = default;
};

bool overlap(const ScreenRect& a, const ScreenRect& b);

struct Monitor {
    std::string name;  ///< The X server's.
    ScreenRect rect;
    double refreshRate = 60;
    bool primary = false;

    // Each of these is empty or 0 where it is not known.
    std::string connector{};  ///< A Wayland desktop's name for its socket, such as HDMI-1.
    std::string model{};
    Size millimetres{0, 0};
    Size pixels{0, 0};  ///< Its real ones. They differ from `rect` where a Wayland desktop scales the monitor.

    bool operator==(const Monitor&) const = default;

    /// The name that the performer knows it by.
    const std::string& label() const { return connector.empty() ? name : connector; }
    /// Real pixels for each pixel of a window on it.
    double pixelDensity() const;
};

/// Xwayland before 23.1 numbers the monitors as they appear, so that such a name is gone after a replug or a login.
bool isTemporaryName(const std::string& name);
/// By either name, in any letter case, or by number from 1.
const Monitor* findMonitor(const std::vector<Monitor>& monitors, const std::string& nameOrNumber);
/// What a venue should call that monitor: a name that lasts, or else its number.
std::string lastingName(const std::vector<Monitor>& monitors, std::size_t index);
/// The performer's own screen: the primary, or with none marked, the first. `monitors` must not be empty.
const Monitor& homeMonitor(const std::vector<Monitor>& monitors);
/// Whether it is one of those, or the desktop shows the same on both.
bool overlapsAny(const Monitor& monitor, const std::vector<Monitor>& others);
/// The home monitor, unless an output covers that and another one is free.
const Monitor& panelMonitor(const std::vector<Monitor>& monitors, const std::vector<Monitor>& covered);

/// What a desktop's scaling does to the picture on that monitor, with the cure. Empty where it does nothing.
std::string scalingProblem(const Monitor& monitor);

/// A monitor as a Wayland desktop describes it.
struct WaylandOutput {
    std::string connector, model;
    ScreenRect rect;  ///< In the desktop's own units.
    Size pixels{0, 0};
    double refreshRate = 0;
};

/// Adds what the desktop knows to what Xwayland passes on. If the two layouts disagree, as they do for a moment after a
/// change, it changes nothing and returns false.
bool addWaylandFacts(std::vector<Monitor>& monitors, std::vector<WaylandOutput> outputs);

}  // namespace pvj
