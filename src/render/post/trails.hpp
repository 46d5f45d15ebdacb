#pragma once

#include "render/canvas.hpp"
#include "render/program_cache.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

/// Lets what has passed linger. Each frame mixes the new scene with the last result, which fades and grows with time.
class Trails {
public:
    explicit Trails(ProgramCache& programs);

    /// The scene with its trail. Needs any vertex array bound.
    Canvas add(const Canvas& scene, const FramePlan& plan);
    /// The next trail starts from nothing.
    void clear() { trail_.reset(); }

private:
    const CachedProgram& program_;
    std::unique_ptr<gl::RenderTarget> trail_, spare_;
    double roundingPhase_ = 0;  ///< Steps by the golden ratio, which spreads any run of frames evenly.
};

}  // namespace pvj
