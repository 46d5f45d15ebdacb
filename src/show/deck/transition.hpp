#pragma once

#include "base/time.hpp"
#include "picture/picture_loader.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

/// One whole picture on its way in over another: a scene's over the one before it, or the cue's over the live one.
struct Transition {
    std::string shader{};  ///< Its file. Empty for a dissolve.
    double progress = 1;
    double waitedSeconds = 0;  ///< For the pictures of the look that comes in.

    bool isLoading(PictureLoader& loader) const;
    /// Whether it should hold still for this frame. It waits for the new picture to be ready, but not for long.
    bool waitsFor(bool isReady, double seconds);
    /// A shader that cannot run gives a dissolve.
    Entrance plan(const MusicalTime& music, PictureLoader& loader) const;
    bool operator==(const Transition&) const = default;
};

}  // namespace pvj
