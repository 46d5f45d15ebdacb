#pragma once

#include <string>
#include <vector>
#include "panel/edit/edit_page.hpp"
#include "panel/media/media_page.hpp"
#include "panel/parts/remote_menu.hpp"
#include "panel/perform/perform_page.hpp"
#include "panel/sets/sets_page.hpp"
#include "panel/takes/takes_page.hpp"
#include "panel/venue/venue_page.hpp"

namespace pvj {

/// All between the top bar and the status line: the tabs, the page of the one that is chosen, and the media browser
/// beside it. While the cue is on, the page has a frame in the colour of the deck that it edits.
class Pages {
public:
    explicit Pages(Log& log) : sets_(log), takes_(log) {}

    void draw(const PanelFrame& frame, const std::vector<std::string>& warnings);
    /// While the panel is closed or minimised. Nothing may stay held then.
    void rest(EngineClient& engine) { perform_.rest(engine); }
    /// From a file manager. A set is opened. On the Media page all else joins the playlist that is shown. Elsewhere a
    /// folder becomes an act, and files make a new layer.
    void takeDrops(const PanelFrame& frame, const std::vector<Path>& dropped) const;
    bool takesArrows() const { return venue_.takesArrows(); }

private:
    void drawTabs(const PanelFrame& frame);
    void drawPage(const PanelFrame& frame, Page page, const std::vector<std::string>& warnings);

    ShowColumn showColumn_;
    RemoteMenu remote_;
    SetsPage sets_;
    PerformPage perform_;
    EditPage edit_;
    MediaPage media_;
    VenuePage venue_;
    TakesPage takes_;
};

}  // namespace pvj
