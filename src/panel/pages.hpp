#pragma once

#include "panel/perform/perform_page.hpp"
#include "panel/tabs/venue_tab.hpp"

namespace pvj {

/// All between the top bar and the status line: the tabs, and the page of the one that is chosen. Perform has the whole
/// width, and the editing pages stand beside the layers. While the cue is on, the page has a frame in the colour of the
/// look that it edits.
class Pages {
public:
    explicit Pages(Log& log) : performPage_(log) {}

    void draw(const PanelFrame& frame, const std::vector<std::string>& warnings);
    /// While the panel is closed or minimised. Nothing may stay held then.
    void rest(EngineClient& engine) { performPage_.rest(engine); }
    /// A set is opened. On the Pictures page all else joins the selected layer's playlist. Elsewhere a folder becomes
    /// an act, and files make a new layer.
    void takeDrops(const PanelFrame& frame, const std::vector<Path>& dropped) const;
    bool takesArrows() const { return venueTab_.takesArrows(); }

private:
    enum class Page { Perform, Layer, Pictures, Effects, Master, Motion, Macros, Bindings, Devices, Venue };

    void drawTabs(const PanelFrame& frame);
    void drawPage(const PanelFrame& frame, const std::vector<std::string>& warnings);

    Page page_ = Page::Perform;
    PerformPage performPage_;
    VenueTab venueTab_;
};

}  // namespace pvj
