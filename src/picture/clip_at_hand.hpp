#pragma once

#include "picture/source_spec.hpp"

namespace pvj {

struct ClipAtHand {
    SourceSpec source;
    double startShare = 0;
};

}  // namespace pvj
