#pragma once

#include "base/fault_guard.hpp"
#include "render/look_mixer.hpp"
#include "render/portal/portal_pass.hpp"
#include "render/post/bloom.hpp"
#include "render/post/trails.hpp"
#include "render/shaders/master_effects.hpp"

namespace pvj {

struct CanvasFormat {
    Size size;
    double renderScale = 1;  ///< Below 1, portals are drawn with fewer pixels.
    bool keepsAlpha = false;

    /// Portals mix with more than 8 bits, or dark fog would band before the dither could help.
    GLenum texelFormat() const { return keepsAlpha ? GL_RGBA16 : GL_RGB10_A2; }
};

/// Draws one look: a plan to a canvas, once a frame, however many outputs then show it. It remembers that look's trail,
/// and the buffers of its shaders.
class SceneRenderer {
public:
    /// All looks share one `portals`, which holds the noise table and remembers nothing of a look.
    SceneRenderer(ProgramCache& programs, PortalPass& portals, Log& log);

    /// First of all in each frame: puts the results of generators, effects and transitions in among the textures.
    void runPictureShaders(TexturedPlan& frame, const CanvasFormat& format);
    /// All but the overlays. The canvas holds until the next call. Throws Failure if the driver cannot draw at that
    /// size.
    Canvas draw(const TexturedPlan& frame, const CanvasFormat& format);
    /// In place of `draw`, for a plan that has parts. The plan's effects run over their mix.
    Canvas mix(const TexturedPlan& frame, std::span<const LookMixer::Part> parts, const CanvasFormat& format);
    /// That canvas with the overlays on it, at its full size.
    Canvas withOverlays(const Canvas& canvas, const TexturedPlan& frame, const CanvasFormat& format);
    /// That canvas as a part of a mix: with its overlays, bloom, grade and palette worked in.
    Canvas finished(const Canvas& canvas, const TexturedPlan& frame, const CanvasFormat& format);
    /// The overlays straight onto a finished frame. For one plain output, that spares a pass over every pixel.
    void drawOverlays(const TexturedPlan& frame, GLuint framebuffer, Size size);

    /// Whether the plan has nothing that needs the whole canvas.
    static bool canDrawDirectly(const FramePlan& plan) {
        if (!plan.parts.empty()) {
            const auto shows = [](const FramePlan& part) { return part.entrance.progress > 0; };
            return std::ranges::count_if(plan.parts, shows) > 1 && plan.effects.empty() && plan.palette.shares.empty();
        }
        if (PortalPass::isCrowd(plan) && plan.effects.empty()) return false;
        return plan.trailSeconds <= 0 && plan.grade == Grade{} && plan.palette.shares.empty() &&
               plan.mirror == Mirror::None && !Bloom::isWanted(plan);
    }
    /// The finished frame, with its overlays, straight into a framebuffer. That too spares a pass.
    void drawDirectly(const TexturedPlan& frame, GLuint framebuffer, Size size);

    /// The same for a plan that has parts.
    void mixDirectly(const TexturedPlan& frame, std::span<const LookMixer::Part> parts, GLuint framebuffer, Size size);

    void forgetTrail() { trails_.clear(); }

private:
    Canvas drawPortals(const TexturedPlan& frame, const CanvasFormat& format);
    Canvas withEffects(Canvas canvas, const TexturedPlan& frame, const CanvasFormat& format);
    Canvas flattened(const Canvas& canvas, const TexturedPlan& frame, Size size);

    Log& log_;
    ShaderRunner shaders_;
    MasterEffects effects_;
    LookMixer mixer_;
    PortalPass& portals_;
    Trails trails_;
    Bloom bloom_;
    PaletteTexture palette_;
    CanvasReader flatten_;
    FaultGuard effectsGuard_, trailsGuard_, bloomGuard_;
    gl::VertexArray noAttributes_;
    std::unique_ptr<gl::RenderTarget> scene_, flat_;
};

}  // namespace pvj
