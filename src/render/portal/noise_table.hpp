#pragma once

#include <deque>

#include "gl/readback.hpp"
#include "render/portal/noise_bounds.hpp"
#include "render/shader_library.hpp"

namespace pvj {

/// One period of the noise in one texture, which every portal shares. The running driver fills it a page at a time,
/// as pages are first needed. Drawing calls change the bound framebuffer and need blending off.
class NoiseTable {
public:
    explicit NoiseTable(const ShaderFiles& files);

    /// What noise.glsl needs to be told.
    static std::string defines();

    /// Fills the pages under `box`, in texels.
    void require(const Box& box);
    /// Fills one page that nothing needs yet, so that a later leap of the noise scale finds it there.
    void workAhead();
    /// Once a frame: moves finished pages towards `bounds`, without waiting for the GPU.
    void collectBounds();

    const gl::Texture& texture() const { return table_.texture(); }
    const NoiseBounds& bounds() const { return bounds_; }

private:
    void fill(int page);

    gl::Program sample_;
    gl::Program sharpen_;
    gl::RenderTarget table_;
    gl::RenderTarget samples_;
    std::vector<bool> filled_;
    int firstUnfilled_ = 0;
    std::deque<int> unread_;
    std::deque<std::pair<int, gl::Readback>> reading_;
    NoiseBounds bounds_;
};

}  // namespace pvj
