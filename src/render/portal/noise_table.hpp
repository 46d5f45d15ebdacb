#pragma once

#include <deque>
#include <limits>

#include "gl/readback.hpp"
#include "render/portal/noise_bounds.hpp"
#include "render/program_cache.hpp"

namespace pvj {

/// One period of the noise in one texture, which every portal shares. The running driver fills it a page at a time,
/// as pages are first needed. A period is 256x128 units, at 32 texels a unit.
/// Drawing calls change the bound framebuffer and need blending off.
class NoiseTable {
public:
    explicit NoiseTable(ProgramCache& programs);

    /// What noise.glsl needs to be told.
    static std::string defines();

    /// Fills the pages under `box`, in texels, as far as this frame's allowance goes. Returns whether all are there.
    bool require(const Box& box);
    /// Fills every page and learns its bounds, waiting for the GPU. This is for before the first frame.
    void fillAll();
    /// Fills one page that nothing needs yet, so that a later leap of the noise scale finds it there. It also limits
    /// the coming frame to `pageAllowance` more. Without this call there is no limit.
    void workAhead(int pageAllowance);
    /// Once a frame: moves finished pages towards `bounds`, without waiting for the GPU.
    void collectBounds();

    const gl::Texture& texture() const { return table_.texture(); }
    const NoiseBounds& bounds() const { return bounds_; }

private:
    bool fill(int page);
    void forgetPagesIfEdited();

    const CachedProgram& sample_;
    const CachedProgram& sharpen_;
    int programRevisions_ = 0;  ///< Their sum, when the pages were filled.
    gl::RenderTarget table_;
    gl::RenderTarget samples_;
    std::vector<bool> filled_;
    int firstUnfilled_ = 0;
    int allowance_ = std::numeric_limits<int>::max();
    std::deque<int> unread_;
    gl::Readback readback_;
    NoiseBounds bounds_;
};

}  // namespace pvj
