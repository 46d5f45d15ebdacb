#pragma once

#include "panel/perform/title_menu.hpp"
#include "panel/widgets/pad.hpp"

namespace pvj {

/// The line-up: a pad for each title, a field for a name that is typed on the spot, and the logo's switch. They are the
/// show's, whichever deck is being edited.
class TitlePads {
public:
    explicit TitlePads(Log& log) : menu_(log) {}

    void draw(const PanelFrame& frame);

private:
    void drawPad(const PanelFrame& frame, std::size_t index, Pad pad);

    TitleMenu menu_;
};

}  // namespace pvj
