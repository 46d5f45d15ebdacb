#include "render/portal/noise_bounds.hpp"

namespace pvj {

NoiseBounds::NoiseBounds() {
    for (unsigned level = 0; level < kLevels; ++level)
        levels_[level].resize(noise::kTexels.area() >> 2 * (kFinestShift + level));
}

std::size_t NoiseBounds::indexOf(unsigned level, int x, int y) {
    const int columns = noise::kTexels.width >> (kFinestShift + level);
    const int rows = noise::kTexels.height >> (kFinestShift + level);
    return static_cast<std::size_t>(y & (rows - 1)) * static_cast<std::size_t>(columns) +
           static_cast<std::size_t>(x & (columns - 1));
}

// The bounds are a pyramid. A cell of the finest level holds the least and greatest high byte of its texels, and a cell
// of each further level those of the four cells under it.
void NoiseBounds::learnPage(int pageX, int pageY, const std::uint8_t* texels) {
    for (unsigned level = 0; level < kLevels; ++level) {
        const int cells = noise::kPageTexels >> (kFinestShift + level);
        const int parts = level == 0 ? 1 << kFinestShift : 2;
        for (int cell = 0; cell < cells * cells; ++cell) {
            Cell bounds{255, 0};
            for (int part = 0; part < parts * parts; ++part) {
                const int x = cell % cells * parts + part % parts;
                const int y = cell / cells * parts + part / parts;
                if (level == 0) {
                    const std::uint8_t highByte = texels[static_cast<std::size_t>(y * noise::kPageTexels + x) * 2 + 1];
                    bounds.include({highByte, highByte});
                } else {
                    bounds.include(
                        levels_[level - 1][indexOf(level - 1, pageX * cells * 2 + x, pageY * cells * 2 + y)]);
                }
            }
            levels_[level][indexOf(level, pageX * cells + cell % cells, pageY * cells + cell / cells)] = bounds;
        }
    }
}

// It takes the finest level at which the box spans only a few cells, and joins the bounds of every cell that it
// touches.
Interval NoiseBounds::over(const Box& box) const {
    constexpr float kMaxCellsAcross = 3;
    const float across = 2 * std::max(box.halfWidth, box.halfHeight);
    unsigned level = 0;
    while (level < kLevels && across > kMaxCellsAcross * static_cast<float>(1U << (kFinestShift + level))) ++level;
    constexpr float kFarthest = 1 << 20;
    if (level == kLevels || std::abs(box.x) + std::abs(box.y) > kFarthest / 2) return {};

    // Adding whole periods makes the cast round down. Half a texel more takes in all that a bilinear lookup touches.
    const unsigned shift = kFinestShift + level;
    const auto cellAt = [shift](float texel) { return static_cast<int>(texel + kFarthest) >> shift; };
    const int left = cellAt(box.x - box.halfWidth - 0.5F);
    const int right = cellAt(box.x + box.halfWidth + 0.5F);
    const int top = cellAt(box.y + box.halfHeight + 0.5F);
    Cell bounds{255, 0};
    for (int y = cellAt(box.y - box.halfHeight - 0.5F); y <= top; ++y) {
        for (int x = left; x <= right; ++x) bounds.include(levels_[level][indexOf(level, x, y)]);
    }
    return {static_cast<float>(bounds.low) / 256, static_cast<float>(bounds.high + 1) / 256};
}

}  // namespace pvj
