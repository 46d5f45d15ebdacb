#include "show/layers/text_room.hpp"

namespace pvj {

double widestTextAspect(double outputAspect, double scale) {
    constexpr double kShareOfWidth = 0.92;
    return kShareOfWidth * outputAspect / std::clamp(scale, 0.01, 1.0);
}

// With no window and only texts, the portal's width cannot be seen. It is then wide enough for every text in it, and
// no letter changes its size during a fade. A window or a picture would show a jump, so there the width follows the
// fade.
void makeRoomForTexts(Portal& portal, double widest, PictureLoader& loader) {
    const auto isText = [](const PictureShare& share) { return share.source.isText(); };
    if (std::ranges::none_of(portal.pictures, isText)) return;
    const double before = portal.values["aspect"];
    double mostAdded = 0;
    double meanAdded = 0;
    for (const PictureShare& share : portal.pictures) {
        if (!isText(share)) continue;
        const double wanted = std::min(loader.request(share.source, PictureLoader::Need::Now).aspect, widest);
        const double added = std::max(wanted - before, 0.0);
        mostAdded = std::max(mostAdded, added);
        meanAdded += share.weight * added;
    }
    const bool isUnseen = portal.values.shape() == WindowShape::None && std::ranges::all_of(portal.pictures, isText);
    portal.values["aspect"] += isUnseen ? mostAdded : meanAdded;
    // The pan is a share of the width, and has to stay the same distance.
    portal.values["pan_x"] *= before / portal.values["aspect"];
}

}  // namespace pvj
