#pragma once

#include <optional>
#include <string>
#include "panel/panel_frame.hpp"

namespace pvj {

/// Selects, moves, sizes and turns a layer in the preview. A click takes the smallest layer under the pointer.
class LayerHandles {
public:
    /// The last item must be the button over `picture`. Returns whether a layer has just been clicked.
    bool draw(const PanelFrame& frame, const ScreenBox& picture);

private:
    enum class Grip { Move, Size, Turn };
    /// All as it was when the button went down.
    struct Drag {
        Grip grip = Grip::Move;
        std::string layer;
        LayerBox box;
        Point pointer;
        double x = 0, y = 0, scale = 1, rotation = 0;
        bool isOverlay = false, isClean = false, isAnchored = false;
        bool hasMoved = false;
    };

    void begin(const PanelFrame& frame, Grip grip, std::size_t layer, const LayerBox& box, Point pointer);
    void follow(const PanelFrame& frame, Point pointer);
    void anchorAtNearestEdge(const PanelFrame& frame, Point pointer) const;
    void send(const PanelFrame& frame, LayerKey key, double value, double glide) const;

    std::optional<Drag> drag_;
};

}  // namespace pvj
