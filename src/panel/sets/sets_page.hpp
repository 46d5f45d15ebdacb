#pragma once

#include <optional>
#include <string>
#include "base/system/child_process.hpp"
#include "formats/state/recent_paths.hpp"
#include "panel/files/recent_list.hpp"
#include "panel/panel_frame.hpp"

namespace pvj {

/// Opens the dialog, and then the set or folder that is chosen in it.
void askForSet(const PanelFrame& frame, const std::string& title);

/// Where a night starts: a new set, a folder, the recent sets, unsaved work and the demo. It also packs the set.
class SetsPage {
public:
    explicit SetsPage(Log& log) : recent_(kRecentSets, log) {}

    /// In every panel frame, whichever page is shown.
    void follow(const PanelFrame& frame);
    void draw(const PanelFrame& frame);

private:
    void drawNewSet(const PanelFrame& frame);
    void drawRecentSets(const PanelFrame& frame) const;
    void drawPacking(const PanelFrame& frame);
    void pack(const Path& set, const Path& place);

    RecentList recent_;
    Path notedSet_;
    std::string name_ = "My night";
    bool hasShippedLooks_ = true;
    std::optional<ChildProcess> packing_;
    Path packFolder_;
};

}  // namespace pvj
