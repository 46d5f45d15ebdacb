#include "show/layers/anchor.hpp"

#include <cmath>

namespace pvj {
namespace {

/// -1, 0 or 1 each way, with y up.
Point directionOf(Anchor anchor) {
    switch (anchor) {
        case Anchor::Top: return {0, 1};
        case Anchor::Bottom: return {0, -1};
        case Anchor::Left: return {-1, 0};
        case Anchor::Right: return {1, 0};
        case Anchor::TopLeft: return {-1, 1};
        case Anchor::TopRight: return {1, 1};
        case Anchor::BottomLeft: return {-1, -1};
        case Anchor::BottomRight: return {1, -1};
        default: return {0, 0};
    }
}

/// Half the width and height of what is seen, in half heights of the portal. A picture that is shown whole may not
/// fill its portal. In a crossfade each picture counts by its weight, so that nothing jumps.
Point reachOfPictures(const Portal& portal, PictureLoader& loader) {
    const double aspect = portal.values["aspect"];
    const bool isContained = static_cast<PictureFit>(portal.values["fit"]) == PictureFit::Contain;
    Point reach;
    for (const PictureShare& share : portal.pictures) {
        const bool keepsItsShape = (isContained || share.source.isText()) && !share.source.isShader();
        const double own = keepsItsShape ? loader.request(share.source, PictureLoader::Need::Now).aspect : aspect;
        reach.x += share.weight * std::min(own, aspect);
        reach.y += share.weight * std::min(aspect / own, 1.0);
    }
    const Point across = turned({reach.x, 0}, portal.values["rotation"]);
    const Point up = turned({0, reach.y}, portal.values["rotation"]);
    return {std::abs(across.x) + std::abs(up.x), std::abs(across.y) + std::abs(up.y)};
}

}  // namespace

double anchoredScale(double outputAspect) {
    return std::min(outputAspect, 1.0);
}

double anchorMargin(double outputAspect) {
    constexpr double kShareOfShorterSide = 1.0 / 20;
    return kShareOfShorterSide * 2 * anchoredScale(outputAspect);
}

void anchorPortal(Portal& portal, double outputAspect, PictureLoader& loader) {
    const auto anchor = static_cast<Anchor>(portal.values["anchor"]);
    if (anchor == Anchor::Centre || !portal.isOverlay()) return;
    const Point room{outputAspect - anchorMargin(outputAspect), 1 - anchorMargin(outputAspect)};
    const Point reach = reachOfPictures(portal, loader);
    for (double* length : {&portal.halfHeight, &portal.centerX, &portal.centerY})
        *length *= anchoredScale(outputAspect);
    portal.halfHeight = std::min({portal.halfHeight, room.x / reach.x, room.y / reach.y});
    const Point direction = directionOf(anchor);

    portal.centerX += direction.x * (room.x - reach.x * portal.halfHeight);
    portal.centerY += direction.y * (room.y - reach.y * portal.halfHeight);
}

}  // namespace pvj
