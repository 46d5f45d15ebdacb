#pragma once

#include "show/set/set.hpp"

namespace pvj {

// A set file lists the layers, modulators and master effects of all its looks together. A layer or modulator names its
// look, and a look names its `effects`. In a set in which no look does that, an effect belongs to the looks that give
// its mix.

/// The look that each part names, by the part's name.
struct LooksOfParts {
    std::map<std::string, std::string> layers{}, modulators{};
};

/// Moves those of the set's own layers and modulators to the looks that they name.
void movePartsIntoLooks(Set& set, const LooksOfParts& looks);

/// Gives each master effect to the looks that set it. One that is played outside those looks is the set's own: by a
/// scene, by one of the set's own modulators or macros, by a binding to one of `boundAddresses`, or from the start.
void shareOutEffects(SetWithValues& set, const std::vector<std::string>& boundAddresses);

}  // namespace pvj
