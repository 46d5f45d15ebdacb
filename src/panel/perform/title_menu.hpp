#pragma once

#include "panel/panel_frame.hpp"
#include "panel/perform/font_families.hpp"

namespace pvj {

/// All that can be changed about one of the live set's titles, under its preview.
class TitleMenu {
public:
    explicit TitleMenu(Log& log) : fonts_(log) {}

    /// Inside an open popup. `show` is the parameter that shows the title, if the edited deck has it.
    void draw(const PanelFrame& frame, std::size_t index, std::optional<Target> show);

private:
    void editFont(const PanelFrame& frame, std::string& font);

    FontFamilies fonts_;
};

}  // namespace pvj
