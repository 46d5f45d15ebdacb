#pragma once

#include "picture/source_spec.hpp"

namespace pvj {

/// A still or a clip that may be launched at any moment, and then has to be there at once.
struct ClipAtHand {
    SourceSpec source;
    double startShare = 0;       ///< Of the clip, where its run starts.
    bool runsBackwards = false;  ///< It then starts on the last frame before that share.
    bool operator==(const ClipAtHand&) const = default;
};

}  // namespace pvj
