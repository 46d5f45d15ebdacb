#include "venue/lights.hpp"

#include <fmt/core.h>

#include "base/diagnostics.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

using Use = LightChannel::Use;

/// In the order of LightChannel::Use.
constexpr std::string_view kChannelLetters = "rgbwd";
constexpr std::array<std::string_view, 5> kChannelWords{"red", "green", "blue", "white", "dimmer"};

void addChannels(LightChannels& channels, const std::string& word) {
    if (const std::optional<double> number = parseNumber(word)) {
        if (!Range{0, 255}.contains(*number) || *number != std::floor(*number))
            throw Failure(fmt::format("a fixed channel is a whole number from 0 to 255, and not {}", word));
        return channels.push_back({.fixedValue = static_cast<std::uint8_t>(*number)});
    }
    if (const auto* found = std::ranges::find(kChannelWords, word); found != kChannelWords.end())
        return channels.push_back({.use = static_cast<Use>(found - kChannelWords.begin())});
    if (word.find_first_not_of(kChannelLetters) != std::string::npos) {
        throw Failure(
            fmt::format("'{}' is no channel; write r, g, b, w for white, d for a dimmer, or a fixed value, "
                        "as in grb or d rgbw 0 255",
                        word));
    }
    for (const char letter : word) channels.push_back({.use = static_cast<Use>(kChannelLetters.find(letter))});
}

}  // namespace

LightChannels parseLightChannels(std::string_view text) {
    std::string words = foldCase(text);
    std::ranges::replace(words, ',', ' ');
    LightChannels channels;
    for (const std::string& word : split(words, ' ')) addChannels(channels, word);
    if (channels.empty() || channels.size() > StageLight::kMostChannels)
        throw Failure(fmt::format("a light has 1 to {} channels for each pixel", StageLight::kMostChannels));
    return channels;
}

std::string toText(const LightChannels& channels) {
    std::string text;
    bool followsLetter = false;
    for (const LightChannel& channel : channels) {
        const bool isLetter = channel.use != Use::Fixed;
        if (!text.empty() && !(isLetter && followsLetter)) text += ' ';
        text += isLetter ? std::string(1, kChannelLetters[static_cast<std::size_t>(channel.use)])
                         : std::to_string(channel.fixedValue);
        followsLetter = isLetter;
    }
    return text;
}

// A dimmer takes the brightness and leaves the colours at full, where they have the most steps. White takes what red,
// green and blue have in common. A lamp that has only white follows the brightness.
std::vector<std::uint8_t> channelValuesOf(const StageLight& light, Color color) {
    const auto has = [&light](Use use) { return std::ranges::count(light.channels, use, &LightChannel::use) > 0; };
    std::array colors{color.r, color.g, color.b};
    if (light.gamma != 1) {
        for (double& part : colors) part = std::pow(part, light.gamma);
    }
    const double brightness = std::ranges::max(colors);
    if (has(Use::Dimmer) && brightness > 0) {
        for (double& part : colors) part /= brightness;
    }
    const bool hasColors = has(Use::Red) || has(Use::Green) || has(Use::Blue);
    const double common = hasColors ? std::ranges::min(colors) : std::ranges::max(colors);
    const double white = has(Use::White) ? common : 0;
    const std::array byUse{colors[0] - white, colors[1] - white, colors[2] - white, white, brightness};

    std::vector<std::uint8_t> values;
    values.reserve(light.channels.size());
    for (const auto& [use, fixedValue] : light.channels) {
        const double share = use == Use::Fixed ? fixedValue / 255.0 : byUse.at(static_cast<std::size_t>(use));
        values.push_back(static_cast<std::uint8_t>(std::lround(255 * saturate(share))));
    }
    return values;
}

}  // namespace pvj
