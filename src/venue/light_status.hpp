#pragma once

#include <map>
#include <string>
#include <vector>

#include <cstdint>
#include "base/color.hpp"

// What the network has to say of a venue's lights and its desk.
namespace pvj {

struct LightState {
    std::string name;
    std::vector<Color> colors{};         ///< For each pixel, with every level.
    std::vector<std::uint8_t> values{};  ///< Of the first pixel's channels.
    std::string route{};                 ///< Where it goes, or why it goes nowhere, for people to read.
    bool isSent = false;
};

struct DeskStatus {
    std::string words{};  ///< For people to read.
    bool isHeard = false;
};

/// The hosts that have answered a poll, by the Art-Net universe that they put out.
using ArtNetNodes = std::map<int, std::vector<std::uint32_t>>;

}  // namespace pvj
