#pragma once

#include <map>
#include <span>

#include "venue/lights.hpp"

// From the picture to the colours of the lights. The GPU takes the mean of each spot, and the rest is done here.
namespace pvj {

/// For each light in turn: a spot round each pixel of a strip, or a grid of spots over a wash's area.
std::vector<Crop> spotsOf(std::span<const StageLight> lights, Size canvas);

/// The colours of a frame's spots, and what the wash filter needs to know of that frame.
struct SpotColors {
    std::vector<std::uint8_t> rgba{};  ///< Four bytes a spot.
    double masterLevel = 1;            ///< They have it in them already.
    double time = 0;
    bool limitsFlashes = false;
};

/// Finds a wash's colour, frame after frame.
class WashFilter {
public:
    Color follow(std::span<const Color> cells, const SpotColors& frame);

private:
    Color strongColorOf(std::span<const Color> cells);

    std::optional<std::size_t> hue_;  ///< The twelfth of the colour wheel that has won.
    std::optional<Color> steady_;     ///< At full level.
    double haste_ = 0;                ///< From 0 for slow to 1 for quick.
    double time_ = 0;
};

/// Remembers each wash by its name, so that editing the list makes none of them jump.
class LightColors {
public:
    /// A colour for each pixel of each light, before the light's own level.
    std::vector<std::vector<Color>> follow(std::span<const StageLight> lights, const SpotColors& frame);

private:
    std::map<std::string, WashFilter> washes_;
};

}  // namespace pvj
