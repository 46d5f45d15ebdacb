#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/color.hpp"
#include "venue/crop.hpp"

namespace pvj {

enum class DmxProtocol { ArtNet, Sacn };
inline constexpr std::string_view kDmxProtocolNames = "artnet sacn";
inline constexpr int kDmxChannels = 512;

/// Art-Net counts its universes from 0, and sACN from 1.
inline Range universesOf(DmxProtocol protocol) {
    return protocol == DmxProtocol::ArtNet ? Range{0, 32767} : Range{1, 63999};
}
/// As people write it: "Art-Net" or "sACN".
inline std::string titleOf(DmxProtocol protocol) {
    return protocol == DmxProtocol::ArtNet ? "Art-Net" : "sACN";
}

/// What one DMX channel of a fixture is given.
struct LightChannel {
    enum class Use { Red, Green, Blue, White, Dimmer, Fixed };
    Use use = Use::Fixed;
    std::uint8_t fixedValue = 0;  ///< Such as the one that opens a shutter.
    bool operator==(const LightChannel&) const = default;
};
using LightChannels = std::vector<LightChannel>;

/// Reads "grb", "rgbw", or "dimmer r g b 0 255". Throws Failure.
LightChannels parseLightChannels(std::string_view text);
std::string toText(const LightChannels& channels);

/// Where a strip's pixels lie, in shares of the canvas from its top left.
struct LightLine {
    Point from{0, 0.5}, to{1, 0.5};
    int pixels = 1;
    bool operator==(const LightLine&) const = default;
};

/// A fixture that takes its colours from the canvas: a strip from along a line, or a wash from an area.
struct StageLight {
    static constexpr std::size_t kMost = 256, kMostChannels = 64, kMostUniverses = 128;
    static constexpr int kMostPixels = 8192;
    static constexpr Range kGammas{0.2, 5};

    std::string name{};
    DmxProtocol protocol = DmxProtocol::Sacn;
    std::optional<std::uint32_t> to{};  ///< Unset: sACN is multicast, and Art-Net goes to the nodes that answer a poll.
    int universe = 1;
    int address = 1;                                     ///< Of its first channel, from 1.
    LightChannels channels = parseLightChannels("rgb");  ///< Of each pixel.
    std::variant<Crop, LightLine> place{};
    double gamma = 1;
    double level = 1;
    bool sends = true;
    bool operator==(const StageLight&) const = default;

    const LightLine* line() const { return std::get_if<LightLine>(&place); }
    int pixels() const { return line() != nullptr ? line()->pixels : 1; }
};

/// The values of a fixture's channels for one pixel of that colour, which has every level in it already.
std::vector<std::uint8_t> channelValuesOf(const StageLight& light, Color color);

/// The lighting desk that the show listens to.
struct DeskSettings {
    DmxProtocol protocol = DmxProtocol::Sacn;
    int universe = 1;
    int address = 1;  ///< The desk's channel that the bindings call 1.
    bool operator==(const DeskSettings&) const = default;
};

}  // namespace pvj
