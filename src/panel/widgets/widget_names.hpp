#pragma once

#include <string>

#include <imgui.h>
#include "base/files.hpp"

namespace pvj {

/// Lets a test or a script find the panel's widgets by name. If the variable PORTALVJ_WIDGETS names a file, that lists
/// the widgets in view, one a line: left, top, width and height in pixels, and then the name. Main thread only.
class WidgetNames {
public:
    WidgetNames();

    /// For the item just drawn.
    void add(const std::string& name);
    void add(const std::string& name, ImVec2 low, ImVec2 high);
    /// After each frame. It writes the file if anything has changed.
    void finishFrame();

private:
    Path file_;
    std::string lines_, written_;
};

}  // namespace pvj
