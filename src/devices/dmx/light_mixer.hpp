#pragma once

#include "base/shared.hpp"
#include "devices/dmx/universe_streams.hpp"
#include "venue/light_colors.hpp"

namespace pvj {

/// All that the lights need of one frame.
struct LightFrame {
    Shared<std::vector<StageLight>> lights{};
    SpotColors spots{};
    double level = 1;       ///< Of all the lights.
    std::string flashed{};  ///< The light that is being looked for.
    bool isFlashOn = false;
    ArtNetNodes nodes{};
};

/// Turns frames into the levels of universes. It has no clock and no network.
class LightMixer {
public:
    struct Mix {
        Universes universes{};             ///< Of the lights that send.
        std::vector<LightState> states{};  ///< Of every light, without its route.
    };
    Mix mix(const LightFrame& frame);

private:
    LightColors colors_;
};

}  // namespace pvj
