#pragma once

#include "panel/tabs/venue_tab.hpp"

namespace pvj {

/// All between the top bar and the status line: the tabs, and the page of the one that is chosen. Perform has the whole
/// width, and the editing pages stand beside the layers. While the cue is on, the page has a frame in the colour of the
/// look that it edits.
class Pages {
public:
    void draw(const PanelFrame& frame, const std::vector<std::string>& warnings);
    /// A set is opened. Pictures join the selected layer's playlist on the Pictures page, and elsewhere make new
    /// layers.
    void takeDrops(const PanelFrame& frame, const std::vector<Path>& dropped) const;
    bool takesArrows() const { return venueTab_.takesArrows(); }

private:
    enum class Page { Perform, Layer, Pictures, Effects, Master, Motion, Macros, Bindings, Devices, Venue };

    void drawTabs(const PanelFrame& frame);
    void drawPage(const PanelFrame& frame, const std::vector<std::string>& warnings);

    Page page_ = Page::Perform;
    VenueTab venueTab_;
};

}  // namespace pvj
