#pragma once

#include "render/canvas.hpp"

namespace pvj {

/// Makes the light that bloom and rays add to a scene.
class Bloom {
public:
    explicit Bloom(ProgramCache& programs);

    static bool isWanted(const FramePlan& plan) { return plan.bloom > 0 || plan.rays > 0; }
    /// A small texture of linear light, which holds until the next call. Needs any vertex array bound.
    const gl::Texture& lightFor(const Canvas& scene, const FramePlan& plan);

private:
    /// The values are those of STEP in bloom.frag.
    enum class Step { Extract, Shrink, Grow, Streak, Finish };
    using Target = std::unique_ptr<gl::RenderTarget>;
    static constexpr std::size_t kSizes = 6;

    /// Makes the step's program and its target current.
    const CachedProgram& begin(Step step, Target& target, Size size) const;
    const gl::Texture& spread(Size size);
    const gl::Texture& streak(Size size, const FramePlan& plan);

    std::vector<const CachedProgram*> programs_;  ///< By Step.
    std::array<Target, kSizes> shrunk_, grown_;   ///< Each half the size of the one before.
    std::array<Target, 2> streaks_;
    Target light_;
};

}  // namespace pvj
