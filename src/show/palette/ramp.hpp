#pragma once

#include <vector>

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

private:
    struct Stop {
        Oklab color;
        double place = 0;  ///< From 0 to 1.
    };
    std::vector<Stop> stops_;
};

}  // namespace pvj
