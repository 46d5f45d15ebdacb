#include "show/plan/layer_boxes.hpp"

namespace pvj {
namespace {

LayerBox boxOf(const Portal& portal) {
    const LayerValues& values = portal.values;
    const bool hasWindow = values.shape() != WindowShape::None;
    const double halfHeight = portal.halfHeight * (hasWindow ? std::clamp(values["size"], 0.1, 1.0) : 1);
    const bool isContained = static_cast<PictureFit>(values["fit"]) == PictureFit::Contain;
    return {.centre = {portal.centerX, portal.centerY},
            .reach = {halfHeight * values["aspect"], halfHeight},
            .degrees = values["rotation"],
            .distance = portal.distance,
            .wholePicture = isContained && !hasWindow ? std::optional(portal.pictures.back().source) : std::nullopt};
}

bool isBetterHandle(const LayerBox& box, const LayerBox& other) {
    constexpr double kLargestThatFits = 1.01;
    if (other.reach.y > kLargestThatFits) return box.reach.y < other.reach.y;
    return box.reach.y <= kLargestThatFits && box.reach.y >= other.reach.y;
}

}  // namespace

std::map<std::string, LayerBox> layerBoxesOf(const FramePlan& plan) {
    std::map<std::string, LayerBox> boxes;
    for (const Portal& portal : plan.portals) {
        if (portal.layer.empty()) continue;
        const LayerBox box = boxOf(portal);
        const auto [known, isNew] = boxes.try_emplace(portal.layer, box);
        if (!isNew && isBetterHandle(box, known->second)) known->second = box;
    }
    for (const FramePlan& part : plan.parts) boxes.merge(layerBoxesOf(part));
    return boxes;
}

}  // namespace pvj
