#pragma once

#include "base/math.hpp"
#include "panel/widgets/style.hpp"

namespace pvj {

/// A slider for a number that is no parameter of the edited deck, such as a clip's own speed.
struct NumberBar {
    std::string name;  ///< For tests. It is not shown.
    double value = 0;
    Range range{0, 1};
    int decimals = 2;   ///< The value is rounded to as many.
    ImVec2 size{};      ///< A side of 0 is the rest of the line, or the height of a button.
    bool isSet = true;  ///< If not, it has no value yet, and says `wordsIfUnset`.
    std::string wordsIfUnset{};

    struct Drag {
        double value = 0;
        bool hasBegun = false, hasMoved = false, hasEnded = false;  ///< In this frame.
    };
    /// While it is dragged it shows the pointer's value, so the caller may wait for the drag's end.
    Drag draw() const;
};

}  // namespace pvj
