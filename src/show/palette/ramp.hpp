#pragma once

#include <vector>

#include <cmath>
#include "base/oklab.hpp"

namespace pvj {

/// A palette as a way from its darkest colour to its lightest, in straight lines through Oklab.
///
/// Each colour stands as far along the way as it is light. So a picture keeps the order of its tones and their
/// contrast, and with a palette from black to white it keeps their very lightness.
class Ramp {
public:
    /// At least one colour, in any order.
    explicit Ramp(const std::vector<Color>& colors);

    /// What takes the place of a colour of that lightness.
    Oklab at(double lightness) const;
    /// The colour at that share of a swatch, which shows the palette from a picture's shadows to its lights.
    Color swatchAt(double share) const { return toColor(at(std::lerp(0.25, 0.97, share))); }

private:
    struct Stop {
        Oklab color;
        double place = 0;  ///< From 0 to 1.
    };
    std::vector<Stop> stops_;
};

}  // namespace pvj
