#pragma once

#include "panel/panel_frame.hpp"
#include "panel/venue/picture_box.hpp"

namespace pvj {

/// The venue's lights: their places on the picture, what each is sending, and their settings. And the desk.
class LightsEditor {
public:
    void draw(const PanelFrame& frame);

private:
    void drawButtons(const PanelFrame& frame, Venue& venue);
    void drawPlaces(const PanelFrame& frame, std::vector<StageLight>& lights);
    void dragWholeLight(const PictureBox& box, std::vector<StageLight>& lights);
    void drawList(const PanelFrame& frame, std::vector<StageLight>& lights);

    std::size_t chosen_ = 0;
    std::optional<Point> grip_;  ///< From the held light's start to the pointer.
    std::string problem_;        ///< Why the last change was refused.
};

}  // namespace pvj
