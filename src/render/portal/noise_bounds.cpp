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
    constexpr int kSide = 1 << kFinestShift;
    int cells = noise::kPageTexels / kSide;
    for (int row = 0; row < cells; ++row) {
        Cell* finest = &levels_[0][indexOf(0, pageX * cells, pageY * cells + row)];
        std::fill_n(finest, cells, Cell{255, 0});
        for (int y = row * kSide; y < (row + 1) * kSide; ++y) {
            const std::uint8_t* highBytes = texels + std::ptrdiff_t{2} * y * noise::kPageTexels + 1;
            for (std::ptrdiff_t x = 0; x < noise::kPageTexels; ++x)
                finest[x / kSide].include({highBytes[2 * x], highBytes[2 * x]});
        }
    }
    for (unsigned level = 1; level < kLevels; ++level) {
        cells /= 2;
        for (int y = pageY * cells; y < (pageY + 1) * cells; ++y) {
            for (int x = pageX * cells; x < (pageX + 1) * cells; ++x) {
                Cell bounds{255, 0};
                for (int part = 0; part < 4; ++part)
                    bounds.include(levels_[level - 1][indexOf(level - 1, 2 * x + part % 2, 2 * y + part / 2)]);
                levels_[level][indexOf(level, x, y)] = bounds;
            }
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
