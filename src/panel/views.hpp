#pragma once

#include "panel/file_browser.hpp"
#include "panel/parameter_widgets.hpp"

namespace pvj {

/// What each part of the panel draws with, for one frame.
struct View {
    Desk& desk;
    const DeskStatus& status;
    ParameterWidgets& widgets;
    FileBrowser& browser;

    const Show& show() const { return desk.show(); }
    const ParameterStore& store() const { return desk.show().store(); }
    /// From 0; nothing in a set without layers.
    std::optional<std::size_t> selected() const {
        return store().layerCount() == 0
                   ? std::nullopt
                   : std::optional(static_cast<std::size_t>(store().number("/selection/slot")) - 1);
    }
};

/// Draws the preview to fit `room`, at the cursor, and returns its size.
ImVec2 drawPreviewImage(const DeskStatus& status, ImVec2 corner, ImVec2 room);

// Always in view.
void drawTopBar(const View& view);
void drawPreview(const View& view);
void drawLayerList(const View& view);

// The tabs.
void drawLayerTab(const View& view);
void drawMasterTab(const View& view);
void drawPicturesTab(const View& view);
void drawScenesTab(const View& view);
void drawMotionTab(const View& view);
void drawDevicesTab(const View& view, const std::vector<std::string>& warnings);

class VenueTab {
public:
    void draw(const View& view);
    /// Whether the arrow keys nudge a corner, and so must not play.
    bool takesArrows() const { return ImGui::GetFrameCount() == drawnAt_; }

private:
    void drawCorners(const View& view, Projection& projection);

    std::size_t corner_ = 0;
    int drawnAt_ = -1;
};

}  // namespace pvj
