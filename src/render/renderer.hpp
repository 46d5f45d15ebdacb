#pragma once

#include "render/portal/portal_pass.hpp"
#include "render/post/flash_limiter.hpp"
#include "venue/projection.hpp"

namespace pvj {

/// Where a frame goes.
struct Surface {
    GLuint framebuffer = 0;  ///< 0 is the window.
    Size size;
    double renderScale = 1;  ///< Below 1, portals are drawn with fewer pixels and stretched.
    bool keepsAlpha = false;
    Projection projection{};
    bool testCard = false;
    bool limitsFlashes = false;
    double seconds = 0;  ///< Since the last frame, frozen or not; the flash limiter counts in these.
};

/// Frame plans to pixels. `play`, `render` and the benchmark all draw with it.
class Renderer {
public:
    /// Throws Failure when a shader does not compile.
    explicit Renderer(const ShaderFiles& files = builtInShaders());

    void draw(const FramePlan& plan, const PictureCache& pictures, const Surface& surface);
    /// A little work that later frames may be spared; for a live show, once a frame.
    void workAhead() { portals_.workAhead(); }

private:
    void drawUnlimited(const FramePlan& plan, const PictureCache& pictures, const Surface& surface);
    void finish(const FramePlan& plan, const Surface& surface, Size pixels);
    void addToTrail(const FramePlan& plan, Size pixels);

    PortalPass portals_;
    gl::VertexArray noAttributes_;
    gl::Program trails_, output_, projectedOutput_, testCard_;
    FlashLimiter limiter_;
    std::unique_ptr<gl::RenderTarget> scene_;
    std::unique_ptr<gl::RenderTarget> trail_, spareTrail_;
};

/// The bound framebuffer, as it is stored: premultiplied. Waits for the GPU.
Image readPixels(Size size);

}  // namespace pvj
