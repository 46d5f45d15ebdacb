#pragma once

#include <array>
#include <vector>

#include "base/math.hpp"

namespace pvj {

/// The layout of the noise table. Lengths are in lattice cells of the first octave unless named otherwise.
namespace noise {
inline constexpr int kTexelsPerUnit = 32;
inline constexpr Size kTexels{8192, 4096};
inline constexpr Size kPeriod{kTexels.width / kTexelsPerUnit, kTexels.height / kTexelsPerUnit};
/// From here, for one period, the noise is the plain five-octave sum. That covers the first 90 s either side of time
/// 0, at noise scales up to 2, over every pad and aspect that the knobs reach.
inline constexpr int kOriginX = -96, kOriginY = -56;
inline constexpr int kPageTexels = 128;
inline constexpr Size kPages{kTexels.width / kPageTexels, kTexels.height / kPageTexels};
}  // namespace noise

/// An upright rectangle by its centre and half size.
struct Box {
    float x = 0, y = 0, halfWidth = 0, halfHeight = 0;
};

struct Interval {
    float low = 0, high = 1;
};

/// The least and greatest noise over any rectangle. Where a page is not known yet the answer is 0 to 1, which is
/// slower to draw but never wrong.
class NoiseBounds {
public:
    NoiseBounds();

    /// `texels` are one page's 16-bit values, bottom row first.
    void learnPage(int pageX, int pageY, const std::uint8_t* texels);
    /// `box` is in texels, and wraps.
    Interval over(const Box& box) const;

private:
    struct Cell {
        std::uint8_t low = 0, high = 255;
        void include(Cell other) {
            low = std::min(low, other.low);
            high = std::max(high, other.high);
        }
    };
    static constexpr unsigned kFinestShift = 2;  ///< The finest cells are 4 texels wide.
    static constexpr unsigned kLevels = 4;

    static std::size_t indexOf(unsigned level, int x, int y);

    std::array<std::vector<Cell>, kLevels> levels_;
};

}  // namespace pvj
