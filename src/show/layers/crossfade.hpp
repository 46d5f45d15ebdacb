#pragma once

#include <string>
#include <vector>

#include "picture/picture.hpp"

namespace pvj {

/// The pictures in one portal. A new target starts from whatever mix is showing, so an interruption never pops.
class Crossfade {
public:
    struct Share {
        std::string path;
        double weight = 0;
        PictureId id = 0;  ///< As of the last `keep`.
    };

    /// Moves `step` (a fraction of a whole fade) towards `target`, which must be ready to draw.
    void fadeTo(const std::string& target, double step, double seconds);
    /// While the wanted picture loads: finishes the fade that is under way.
    void wait(double step, double seconds);
    /// Asks for every picture in the mix, and forgets those that can no longer be drawn.
    void keep(PictureLoader& loader);
    bool isHeadingFor(const std::string& path) const { return !shares_.empty() && shares_.back().path == path; }

    /// The weights add up to 1. The last is the target.
    const std::vector<Share>& shares() const { return shares_; }
    /// Rises from 0 when the first picture came late, so that the portal does not snap into view.
    double presence() const { return presence_; }

private:
    void advance(double step, double seconds);
    void setWeight(std::size_t index, double weight);

    std::vector<Share> shares_;
    double presence_ = 1;
};

}  // namespace pvj
