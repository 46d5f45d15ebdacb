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
    std::string name;
    ScreenRect rect;
    double refreshRate = 60;
    bool primary = false;
    bool operator==(const Monitor&) const = default;
};

/// By name, in any letter case, or by number from 1.
const Monitor* findMonitor(const std::vector<Monitor>& monitors, const std::string& nameOrNumber);
/// The performer's own screen: the primary, or with none marked, the first. `monitors` must not be empty.
const Monitor& homeMonitor(const std::vector<Monitor>& monitors);

/// The home monitor, unless the output is fullscreen there and another one is free.
const Monitor& panelMonitor(const std::vector<Monitor>& monitors, const std::string& outputMonitor);

/// Decides where the output belongs as monitors come and go. A monitor is followed by its name, as numbers change.
class MonitorChoice {
public:
    enum class Mode { Window, Fullscreen, Hidden };
    struct Placement {
        Mode mode = Mode::Window;
        Monitor monitor;
        bool operator==(const Placement&) const = default;
    };

    static MonitorChoice window() { return {true, ""}; }
    /// With an empty name: the first monitor that is not the performer's own, and a window until there is one.
    static MonitorChoice monitor(std::string nameOrNumber) { return {false, std::move(nameOrNumber)}; }

    Placement place(const std::vector<Monitor>& monitors);
    const std::string& name() const { return name_; }

private:
    MonitorChoice(bool windowed, std::string name)
        : windowed_(windowed), automatic_(name.empty()), name_(std::move(name)) {}

    bool windowed_;
    bool automatic_;
    std::string name_;
    std::vector<std::string> others_;  ///< Monitors that were there beside the projector, and so are not it.
    bool stoodApart_ = false;
};

}  // namespace pvj
