#pragma once

#include <map>
#include <string>

#include "show/plan/frame_plan.hpp"

namespace pvj {

/// Where a layer stands in the picture. Lengths are in half heights of the canvas, from its centre, with y up.
struct LayerBox {
    Point centre;
    Point reach;          ///< Half its width and half its height, before it is turned.
    double degrees = 0;   ///< Anticlockwise.
    double distance = 1;  ///< A change of `x` or `y` moves it by that change over this.
    /// Set if its picture is shown whole, so that it may fill only a part of the box.
    std::optional<SourceSpec> wholePicture{};
};

/// By the layer's name, for those that the plan shows. Of a stack, it is the largest copy that fits the canvas.
std::map<std::string, LayerBox> layerBoxesOf(const FramePlan& plan);

}  // namespace pvj
