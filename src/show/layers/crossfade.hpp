#pragma once

#include <vector>

#include "picture/picture_loader.hpp"

namespace pvj {

/// The pictures in one portal. A new target starts from whatever mix is showing, so an interruption never pops.
struct Crossfade {
    struct Share {
        SourceSpec source;
        double weight = 0;
        bool operator==(const Share&) const = default;
    };

    /// The weights add up to 1. The last is the target.
    std::vector<Share> shares{};
    /// Rises from 0 when the first picture came late, so that the portal does not snap into view.
    double presence = 1;

    /// Moves `step` (a fraction of a whole fade) towards `target`, which must be ready to draw.
    void fadeTo(const SourceSpec& target, double step, double seconds);
    /// While the wanted picture loads: finishes the fade that is under way.
    void wait(double step, double seconds);
    /// Asks for every picture in the mix, and forgets those that can no longer be drawn.
    void keep(PictureLoader& loader);
    bool isHeadingFor(const SourceSpec& source) const { return !shares.empty() && shares.back().source == source; }
    bool operator==(const Crossfade&) const = default;

private:
    void advance(double step, double seconds);
    /// The others are scaled to make up the rest.
    void setWeight(std::size_t index, double weight);
};

}  // namespace pvj
