#pragma once

#include <string>
#include "panel/panel_frame.hpp"

namespace pvj {

/// One line that says which venue is in force, chooses another, and makes new ones.
class VenueChoice {
public:
    void draw(const PanelFrame& frame);

private:
    void drawNaming(const PanelFrame& frame, const char* label, bool isBlank);

    std::string name_;
};

}  // namespace pvj
