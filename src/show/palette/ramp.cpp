#include "show/palette/ramp.hpp"

#include <algorithm>

namespace pvj {

Ramp::Ramp(const std::vector<Color>& colors) {
    // Two colours that are equally light still need some way between them, or a picture would get hard edges.
    constexpr double kShortestStep = 0.06;
    for (const Color& color : colors) stops_.push_back({.color = toOklab(color)});
    std::ranges::stable_sort(stops_, {}, [](const Stop& stop) { return stop.color.lightness; });
    for (std::size_t index = 1; index < stops_.size(); ++index) {
        const Stop& before = stops_[index - 1];
        stops_[index].place =
            before.place + std::max(stops_[index].color.lightness - before.color.lightness, kShortestStep);
    }
    const double length = std::max(stops_.back().place, kShortestStep);
    for (Stop& stop : stops_) stop.place /= length;
}

Oklab Ramp::at(double lightness) const {
    for (std::size_t index = 1; index < stops_.size(); ++index) {
        const Stop& from = stops_[index - 1];
        const Stop& to = stops_[index];
        if (lightness <= to.place) return mix(from.color, to.color, (lightness - from.place) / (to.place - from.place));
    }
    return stops_.back().color;
}

}  // namespace pvj
