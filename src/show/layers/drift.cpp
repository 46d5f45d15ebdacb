#include "show/layers/drift.hpp"

namespace pvj {

// Three sines whose periods share no factor, so the path takes hours to repeat. The picture is always enlarged, and
// pans by no more than that leaves over, so the drift never brings its edge into view.
void addDrift(LayerValues& values, double seconds, std::uint64_t seed) {
    if (values["drift"] <= 0) return;
    const auto wave = [seconds, seed](std::uint64_t period) {
        const double phase = static_cast<double>(randomAt(seed, period) % 1000) / 1000;
        return std::sin(kTurn * wrap(seconds / static_cast<double>(period) + phase, 1));
    };
    const double excess = values["drift"] * (0.3 + 0.15 * wave(23));
    values["pan_x"] += excess * wave(31);
    values["pan_y"] += excess * wave(41);
    values["zoom"] *= 1 + excess;
}

}  // namespace pvj
