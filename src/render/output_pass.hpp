#pragma once

#include "base/fault_guard.hpp"
#include "render/canvas.hpp"
#include "render/post/flash_limiter.hpp"
#include "show/plan/frame_plan.hpp"
#include "venue/projection.hpp"

namespace pvj {

/// Where a frame goes, and how it is to get there.
struct Output {
    GLuint framebuffer = 0;  ///< 0 is the window.
    Size size;
    Projection projection{};
    bool keepsAlpha = false;
    bool testCard = false;
    bool limitsFlashes = false;
    double seconds = 0;  ///< Since the last frame, frozen or not; the flash limiter counts in these.

    /// Whether it shows the canvas pixel for pixel.
    bool isPlain() const { return projection == Projection{} && !testCard && !keepsAlpha; }
};

/// As a shader takes a matrix.
std::array<float, 9> byColumns(const Matrix3& rows);
/// Those of projection.glsl.
void setProjectionUniforms(const gl::Program& program, const Projection& projection, double canvasAspect);

/// Takes a canvas to one framebuffer: bloom, grade, palette, level, a projection with no mesh, dither and the flash
/// limiter.
class OutputPass {
public:
    OutputPass(ProgramCache& programs, Log& log);

    /// Starts a frame. Returns the framebuffer that its finished pixels must be drawn into, by `project` or otherwise.
    GLuint begin(const Output& output);
    void project(const Canvas& canvas, double level, const Output& output) const;
    /// Passes them on to the output, if they are not there already.
    void end(const Output& output);

private:
    const CachedProgram& programFor(const Canvas& canvas, const Output& output) const;

    CanvasReader plain_, projected_;
    const CachedProgram& testCard_;
    FlashLimiter limiter_;
    FaultGuard limiterGuard_;
    GLuint destination_ = 0;
    gl::VertexArray noAttributes_;
};

}  // namespace pvj
