#pragma once

#include <vector>

#include "picture/picture_loader.hpp"

namespace pvj {

/// The pictures in one portal. A new target starts from whatever mix is showing, so an interruption never pops.
///
/// Dissolves only move weights. With a transition the pictures lie over each other, oldest first: each comes in over
/// all that lies under it, where earlier transitions play on to their ends. A picture's progress is then its weight
/// against the sum of its own and those under it.
struct Crossfade {
    struct Share {
        SourceSpec source;
        double weight = 0;
        std::string transition{};  ///< The playlist whose transition brings it in. Empty for a dissolve.
        bool operator==(const Share&) const = default;
    };

    /// The weights add up to 1. The last is the target.
    std::vector<Share> shares{};
    /// Rises from 0 when the first picture came late, so that the portal does not snap into view.
    double presence = 1;

    /// Moves `step` (a fraction of a whole fade) towards `target`, which must be ready to draw.
    void fadeTo(const SourceSpec& target, const std::string& transition, double step, double seconds);
    /// While the wanted picture loads: finishes the fade that is under way.
    void wait(double step, double seconds);
    /// Asks for every picture in the mix, and forgets those that can no longer be drawn.
    void keep(PictureLoader& loader);
    bool isHeadingFor(const SourceSpec& source) const { return !shares.empty() && shares.back().source == source; }
    bool operator==(const Crossfade&) const = default;

private:
    bool hasTransitions() const;
    void dissolveTo(const SourceSpec& target, double seconds);
    void advance(double step, double seconds);
    /// The oldest transition moves by `oldestStep`, and the others by `step`.
    void advanceEach(double oldestStep, double step);
    /// The others are scaled to make up the rest.
    void setWeight(std::size_t index, double weight);
};

}  // namespace pvj
