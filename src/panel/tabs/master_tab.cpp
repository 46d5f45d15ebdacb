#include "panel/tabs/tabs.hpp"

namespace pvj {

void drawMasterTab(const PanelFrame& frame) {
    frame.widgets.groups({"Master", "Atmosphere", "Camera", "Tempo", "Autopilot"},
                         {.first = 0, .end = kGlobalTable.size()});
    ui::text("Beat: " + frame.show.devices.tempo, ui::kQuiet);
}

}  // namespace pvj
