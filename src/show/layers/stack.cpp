#include "show/layers/stack.hpp"

#include "show/layers/passage.hpp"

namespace pvj {
namespace {

/// The path leaves the camera straight ahead, and curves more and more behind a distance of 1.
void bend(Portal& portal, const Camera& camera) {
    const double share = std::pow(std::max(1 - 1 / portal.distance, 0.0), 2);
    portal.centerX += camera.bendX * share;
    portal.centerY += camera.bendY * share;
}

/// A mask is steered through by its own shape, so its place changes just as its size does.
void adapt(Portal& portal, const Layout& layout) {
    const Point before{portal.centerX, portal.centerY};
    const bool isMask = portal.values.shape() == WindowShape::Mask;
    const Point centre = isMask ? Point{before.x * layout.size, before.y * layout.size} : layout.place(before);
    portal.centerX = centre.x;
    portal.centerY = centre.y;
    portal.halfHeight *= layout.size;
}

void roll(Portal& portal, const Camera& camera) {
    const Point centre = turned({portal.centerX, portal.centerY}, -camera.roll);
    portal.centerX = centre.x;
    portal.centerY = centre.y;
    portal.values["rotation"] = wrap(portal.values["rotation"] - camera.roll, 360);
}

void reframe(Portal& portal, const Camera& camera) {
    portal.centerX = portal.centerX * camera.zoom + camera.shift.x * camera.outputAspect;
    portal.centerY = portal.centerY * camera.zoom + camera.shift.y;
    portal.halfHeight *= camera.zoom;
}

}  // namespace

std::int64_t itemOfCopy(const LayerValues& values, std::int64_t serial) {
    const auto copies = static_cast<std::int64_t>(values["copies"]);
    const auto itemStep = static_cast<std::int64_t>(values["item_step"]);
    // Without a step, a flight shows the next picture in each lap.
    return itemStep != 0 ? serial * itemStep : (serial - wrapIndex(serial, copies)) / copies;
}

std::vector<StackPlace> stackPlaces(const LayerValues& values, const Camera& camera, const MaskOpenings& mask) {
    const auto copies = static_cast<std::int64_t>(values["copies"]);
    std::vector<StackPlace> places;
    if (!values.isOn("wrap")) {
        for (std::int64_t serial = 0; serial < copies; ++serial)
            places.push_back(
                {.serial = serial, .rank = static_cast<double>(serial), .item = itemOfCopy(values, serial)});
        return places;
    }
    // Before any flight the stack is as written. Copies that leave its front fly on until they pass the camera, while
    // new ones appear at its back, so the tunnel never gets shorter.
    const double nearest = Passage(values, camera, mask).goneAt();
    const double maxPassing = nearest < Passage::kUsuallyGoneAt ? 24 : 12;
    const double front = 1 + values["depth"];
    double toCamera = 0;
    if (values["depth_ratio"] > 1 && front > nearest)
        toCamera = std::log(front / std::max(nearest + camera.z, nearest / 2)) / std::log(values["depth_ratio"]);
    const double frontRank = -std::min({std::max(toCamera, 0.0), camera.distanceFlown, maxPassing});

    // One more than can be seen, so that the next picture is loaded before its copy appears.
    for (std::int64_t serial = floorToInt(camera.flown + frontRank); serial <= floorToInt(camera.flown) + copies + 1;
         ++serial) {
        const double rank = static_cast<double>(serial) - camera.flown;
        const double presence = smoothstep(frontRank - 1, frontRank, rank) *
                                smoothstep(static_cast<double>(copies), static_cast<double>(copies - 1), rank);

        places.push_back({.serial = serial, .rank = rank, .presence = presence, .item = itemOfCopy(values, serial)});
    }
    return places;
}

Portal placePortal(const LayerValues& values, const StackPlace& place, const Camera& camera, const MaskOpenings& mask,
                   double layerTime) {
    const auto serial = static_cast<double>(place.serial);
    Portal portal{values};
    LayerValues& own = portal.values;
    own["x"] += place.rank * values["x_step"];
    own["y"] += place.rank * values["y_step"];
    const Point onOrbit = turned({1, 0}, wrap(values["orbit_angle"] + serial * values["orbit_step"], 360));
    own["x"] += onOrbit.x * values["orbit_x"];
    own["y"] += onOrbit.y * values["orbit_y"];
    own["scale"] += place.rank * values["scale_step"];
    own["rotation"] = wrap(own["rotation"] + serial * values["rotation_step"], 360);
    own["hue"] += wrap(serial * values["hue_step"], 360);
    portal.time = layerTime + values["time_offset"] + serial * values["time_step"];

    portal.distance = (1 + values["depth"]) * std::pow(values["depth_ratio"], place.rank) - camera.z;
    const Passage passage(own, camera, mask);
    own["opacity"] *= place.presence * passage.opacityAt(portal.distance);
    if (own["scale"] <= 0 || !values.isOn("visible")) own["opacity"] = 0;
    if (own["opacity"] <= 0) return portal;
    own["glow_width"] *= passage.lightWidthAt(portal.distance);
    own["shadow_width"] *= passage.lightWidthAt(portal.distance);
    const Point steering = passage.steeringAt(portal.distance);
    portal.centerX = (own["x"] - camera.x - steering.x) / portal.distance;
    portal.centerY = (own["y"] - camera.y - steering.y) / portal.distance;
    portal.halfHeight = own["scale"] / portal.distance;
    bend(portal, camera);
    adapt(portal, camera.layout);
    roll(portal, camera);
    reframe(portal, camera);
    return portal;
}

}  // namespace pvj
