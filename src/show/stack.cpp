#include "show/stack.hpp"

namespace pvj {
namespace {
constexpr double kNearest = 0.2;
constexpr double kNearestUnfaded = 0.5;
}  // namespace

std::vector<StackPlace> stackPlaces(const LayerValues& values) {
    std::vector<StackPlace> places;
    const auto copies = static_cast<std::int64_t>(values["copies"]);
    for (std::int64_t serial = 0; serial < copies; ++serial) places.push_back({serial, static_cast<double>(serial), 1});
    return places;
}

Portal placePortal(const LayerValues& values, const StackPlace& place, const Camera& camera, double layerTime) {
    const auto serial = static_cast<double>(place.serial);
    Portal portal{values};
    LayerValues& own = portal.values;
    own["x"] += place.rank * values["x_step"];
    own["y"] += place.rank * values["y_step"];
    own["scale"] += place.rank * values["scale_step"];
    own["rotation"] = wrap(own["rotation"] + serial * values["rotation_step"], 360);
    portal.time = layerTime + values["time_offset"] + serial * values["time_step"];

    portal.distance = (1 + values["depth"]) * std::pow(values["depth_ratio"], place.rank) - camera.z;
    own["opacity"] *= place.presence * smoothstep(kNearest, kNearestUnfaded, portal.distance);
    if (own["scale"] <= 0 || !values.isOn("visible")) own["opacity"] = 0;
    if (own["opacity"] <= 0) return portal;
    portal.centerX = (own["x"] - camera.x) / portal.distance;
    portal.centerY = (own["y"] - camera.y) / portal.distance;
    portal.halfHeight = own["scale"] / portal.distance;
    return portal;
}

}  // namespace pvj
