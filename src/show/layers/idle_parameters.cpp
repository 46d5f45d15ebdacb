#include "show/layers/idle_parameters.hpp"

namespace pvj {

bool IdleParameters::isIdleInLayer(std::size_t layer, std::size_t row, const LayerContent& content) const {
    const auto isUsed = [&](LayerKey key) { return mayBeNonZero(store_.schema().layerParameter(layer, key)); };
    const auto number = [&](LayerKey key) { return store_.number(Target{store_.schema().layerParameter(layer, key)}); };
    const auto shape = static_cast<WindowShape>(number("shape"));
    const bool hasWindow = shape != WindowShape::None;
    const bool isStack = number("copies") > 1 || isUsed("wrap");
    const bool isOnOrbit = isUsed("orbit_x") || isUsed("orbit_y");

    switch (row) {
        case LayerKey("shape").index:
        case LayerKey("copies").index:
        case LayerKey("wrap").index:
        case LayerKey("orbit_x").index:
        case LayerKey("orbit_y").index: return false;
        case LayerKey("radius").index: return shape != WindowShape::Box;
        case LayerKey("sides").index: return shape != WindowShape::Polygon && shape != WindowShape::Star;
        case LayerKey("star_waist").index: return shape != WindowShape::Star;
        case LayerKey("mask_from").index:
        case LayerKey("mask_text").index: return shape != WindowShape::Mask;
        case LayerKey("drift_as").index: return !isUsed("drift");
        // Shaders run on the layer's time too.
        case LayerKey("speed").index:
        case LayerKey("time_offset").index: return false;
        case LayerKey("glow_color").index: return !hasWindow || !isUsed("glow") || number("glow_auto") == 1;
        case LayerKey("glow_width").index:
        case LayerKey("glow_auto").index: return !hasWindow || !isUsed("glow");
        case LayerKey("shadow_width").index: return !hasWindow || !isUsed("shadow");
        case LayerKey("anchor").index: return !isUsed("overlay");
        case LayerKey("orbit_angle").index: return !isOnOrbit;
        case LayerKey("orbit_step").index: return !isOnOrbit || !isStack;
        case LayerKey("item_step").index: return !isStack || !content.hasPlaylist;
        case LayerKey("item").index:
        case LayerKey("in_order").index:
        case LayerKey("previous").index:
        case LayerKey("next").index:
        case LayerKey("hold_beats").index: return !content.hasPlaylist;
        case LayerKey("font").index: return !content.hasWords && shape != WindowShape::Mask;
        case LayerKey("text_color").index: return !content.hasWords;
        default: break;
    }
    const auto isInGroupOf = [row](LayerKey key) { return kLayerTable.at(row).group == kLayerTable[key.index].group; };
    if (isInGroupOf("size") || isInGroupOf("fog_color") || isInGroupOf("glow")) return !hasWindow;
    if (isInGroupOf("copies")) return !isStack;
    return isInGroupOf("clip_rate") && !content.hasClips;
}

bool IdleParameters::isIdleGlobal(ParamId id) const {
    const auto isUsed = [this](GlobalKey key) { return mayBeNonZero(key.index); };
    switch (id) {
        case GlobalKey("/master/trail_zoom").index: return !isUsed("/master/trails");
        case GlobalKey("/master/haze_color").index: return !isUsed("/master/haze");
        case GlobalKey("/camera/focus").index: return !isUsed("/camera/blur");
        case GlobalKey("/camera/fly_unit").index:
        case GlobalKey("/camera/fly_surge").index: return !isUsed("/camera/fly");
        case GlobalKey("/autopilot/wait").index:
        case GlobalKey("/autopilot/macro").index:
        case GlobalKey("/autopilot/opening").index: return !isUsed("/autopilot/listen");
        case GlobalKey("/autopilot/order").index: return isUsed("/autopilot/listen");
        default: return false;
    }
}

}  // namespace pvj
