#pragma once

#include <string>
#include <vector>

#include "picture/clip_load.hpp"
#include "picture/source_spec.hpp"

namespace pvj {

enum class Thoroughness {
    Quick,  ///< A still's header, and a clip's length and first frame.
    Full,   ///< All of a still, and a clip's start, middle and end.
};

/// What `check` finds out about one file. The texts are for the performer, and do not start with the file's name.
struct Inspection {
    std::string whySkipped{};  ///< Empty if it plays.
    std::vector<std::string> flaws{};
    std::string heavyAdvice{};
    std::string backwardsAdvice{};  ///< It matters only if the clip is played backwards.
    bool moves = false;
    ClipLoad load{};
};

/// Any thread may call it.
Inspection inspect(const SourceSpec& source, Thoroughness thoroughness);

}  // namespace pvj
