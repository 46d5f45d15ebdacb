#include "devices/dmx/light_mixer.hpp"

#include "venue/light_addresses.hpp"

namespace pvj {
namespace {

void writeLight(Universes& universes, const StageLight& light, const std::vector<Color>& colors) {
    const std::vector<std::uint8_t> dark = channelValuesOf(light, {});
    for (const PixelRun& run : runsOf(light)) {
        UniverseLevels& levels = universes[{.protocol = light.protocol, .universe = run.universe, .to = light.to}];
        std::ptrdiff_t channel = run.address - 1;
        for (int pixel = run.firstPixel; pixel < run.firstPixel + run.pixels; ++pixel) {
            std::ranges::copy(channelValuesOf(light, colors[pixel]), levels.now.begin() + channel);
            std::ranges::copy(dark, levels.dark.begin() + channel);
            channel += std::ssize(dark);
        }
    }
}

}  // namespace

LightMixer::Mix LightMixer::mix(const LightFrame& frame) {
    std::vector<std::vector<Color>> colors = colors_.follow(*frame.lights, frame.spots);
    Mix mix;
    for (std::size_t index = 0; index < colors.size(); ++index) {
        const StageLight& light = (*frame.lights)[index];
        const double level = light.level * frame.level;
        // A light's own level holds for the flash too, since it may be what its power supply can bear.
        const double flash = frame.isFlashOn ? light.level : 0;
        for (Color& color : colors[index]) {
            color = light.name == frame.flashed ? Color{flash, flash, flash}
                                                : Color{color.r * level, color.g * level, color.b * level};
        }
        if (light.sends) writeLight(mix.universes, light, colors[index]);
        mix.states.push_back(
            {.name = light.name, .colors = colors[index], .values = channelValuesOf(light, colors[index].front())});
    }
    return mix;
}

}  // namespace pvj
