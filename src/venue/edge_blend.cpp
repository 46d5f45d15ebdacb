#include "venue/edge_blend.hpp"

#include "venue/outputs.hpp"

namespace pvj {
namespace {

/// Files round their numbers. Edges that are nearer than this are the same edge.
constexpr double kSameEdge = 2e-4;

bool contains(const Crop& outer, const Crop& inner) {
    return outer.left < inner.left + kSameEdge && outer.top < inner.top + kSameEdge &&
           outer.right() > inner.right() - kSameEdge && outer.bottom() > inner.bottom() - kSameEdge;
}

bool isSame(const Crop& a, const Crop& b) {
    return contains(a, b) && contains(b, a);
}

Crop overlapOf(const Crop& a, const Crop& b) {
    const double left = std::max(a.left, b.left);
    const double top = std::max(a.top, b.top);
    return {.left = left,
            .top = top,
            .width = std::min(a.right(), b.right()) - left,
            .height = std::min(a.bottom(), b.bottom()) - top};
}

/// A crop that holds all of another is a second view of it, such as the DJ's monitor, and lights another surface.
bool overlapInPart(const Crop& a, const Crop& b) {
    const Crop overlap = overlapOf(a, b);
    return overlap.width > kSameEdge && overlap.height > kSameEdge && !contains(a, b) && !contains(b, a);
}

/// An edge fades only if it lies inside a neighbour, and then across all of the overlap.
EdgeBlend::Part partOf(const Crop& crop, const std::vector<Crop>& all) {
    EdgeBlend::Part part{.crop = crop};
    auto& [left, right, top, bottom] = part.ramps;
    for (const Crop& other : all) {
        if (!overlapInPart(crop, other)) continue;
        const Crop overlap = overlapOf(crop, other);
        if (other.left < crop.left - kSameEdge) left = std::max(left, overlap.width);
        if (other.right() > crop.right() + kSameEdge) right = std::max(right, overlap.width);
        if (other.top < crop.top - kSameEdge) top = std::max(top, overlap.height);
        if (other.bottom() > crop.bottom() + kSameEdge) bottom = std::max(bottom, overlap.height);
    }
    return part;
}

/// The place that most rectangles cover has the left edge of one of them and the top edge of one.
int mostCovering(const std::vector<Crop>& crops) {
    std::ptrdiff_t most = 1;
    for (const Crop& forLeft : crops) {
        for (const Crop& forTop : crops) {
            const Crop speck{forLeft.left + 2 * kSameEdge, forTop.top + 2 * kSameEdge, 0, 0};
            most =
                std::max(most, std::ranges::count_if(crops, [&](const Crop& crop) { return contains(crop, speck); }));
        }
    }
    return static_cast<int>(most);
}

bool mayBlend(const VenueOutput& output) {
    return output.blends && output.slices.empty();
}

/// The crops that take part in a blend. Mirrors count once. One that lies inside a projector's is a second view too.
std::vector<Crop> blendingCrops(const std::vector<VenueOutput>& outputs) {
    std::vector<Crop> overlapping;
    for (const VenueOutput& output : outputs) {
        const auto isNeighbour = [&](const VenueOutput& other) {
            return mayBlend(other) && overlapInPart(output.crop, other.crop);
        };
        const auto isMirror = [&](const Crop& crop) { return isSame(crop, output.crop); };
        if (mayBlend(output) && std::ranges::any_of(outputs, isNeighbour) &&
            std::ranges::none_of(overlapping, isMirror))
            overlapping.push_back(output.crop);
    }
    std::vector<Crop> crops;
    for (const Crop& crop : overlapping) {
        const auto holdsIt = [&](const Crop& other) { return &other != &crop && contains(other, crop); };
        if (std::ranges::none_of(overlapping, holdsIt)) crops.push_back(crop);
    }
    return crops;
}

/// As on a chessboard: it counts the crops before this one in its row and in its column.
bool isOnOddSquare(const Crop& crop, const std::vector<Crop>& all) {
    const auto comesBefore = [&crop](const Crop& other) {
        const Crop overlap = overlapOf(crop, other);
        const bool isToTheLeft = overlap.height > crop.height / 2 && other.left < crop.left - kSameEdge;
        const bool isAbove = overlap.width > crop.width / 2 && other.top < crop.top - kSameEdge;
        return isToTheLeft || isAbove;
    };
    return std::ranges::count_if(all, comesBefore) % 2 == 1;
}

}  // namespace

std::vector<EdgeBlend> edgeBlendsOf(const Venue& venue) {
    const std::vector<VenueOutput> outputs = outputsOf(venue);
    const std::vector<Crop> crops = blendingCrops(outputs);
    const int most = mostCovering(crops);
    std::vector<EdgeBlend> blends;
    for (const VenueOutput& output : outputs) {
        EdgeBlend blend{.mostCovering = most,
                        .gamma = venue.blendGamma,
                        .black = venue.blendBlack,
                        .isMarkedGreen = isOnOddSquare(output.crop, crops)};
        const auto isItsCrop = [&output](const Crop& crop) { return isSame(crop, output.crop); };
        const bool takesPart = mayBlend(output) && std::ranges::any_of(crops, isItsCrop);
        for (const Crop& other : crops) {
            if (takesPart && overlapInPart(output.crop, other)) blend.parts.push_back(partOf(other, crops));
        }
        if (!blend.parts.empty()) blend.parts.insert(blend.parts.begin(), partOf(output.crop, crops));
        blends.push_back(std::move(blend));
    }
    return blends;
}

}  // namespace pvj
