#include "control/dmx_decoder.hpp"

namespace pvj {

std::vector<Gesture> DmxDecoder::decode(const DmxEvent& event) {
    const std::size_t count = event.levels.size();
    const bool knowsNothing = levels_.empty();
    // A channel that a short packet has left out so far stands at 0. One more is there as the last one's fine half.
    levels_.resize(std::max(levels_.size(), count + 1));
    const std::vector<std::uint8_t> before = levels_;
    std::ranges::copy(event.levels, levels_.begin());
    const auto hasChanged = [&](std::size_t at) { return knowsNothing || levels_[at] != before[at]; };

    std::vector<Gesture> gestures;
    const auto add = [&](ControlKind kind, std::size_t at, int raw, double highest) {
        gestures.push_back({.source = {.kind = kind, .number = static_cast<int>(at) + 1},
                            .raw = raw,
                            .position = raw / highest,
                            .time = event.time,
                            .isFirstValue = event.isFirst});
    };
    for (std::size_t at = 0; at < count; ++at) {
        if (hasChanged(at)) add(ControlKind::Dmx, at, levels_[at], 255);
        if (hasChanged(at) || hasChanged(at + 1))
            add(ControlKind::Dmx16, at, 256 * levels_[at] + levels_[at + 1], 65535);
    }
    return gestures;
}

}  // namespace pvj
