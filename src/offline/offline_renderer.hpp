#pragma once

#include "offline/headless_context.hpp"
#include "render/portal/reference_renderer.hpp"
#include "show/show.hpp"

namespace pvj {

/// A show drawn with no display and no clock, as `render` and the benchmark need it. Every frame waits for its
/// pictures, so the same calls give the same pixels.
class OfflineRenderer {
public:
    OfflineRenderer(ShowDescription description, Size size, const PictureSource& source, Log& log);

    Show& show() { return show_; }
    /// Moves the show on without drawing, and reads no more of a picture than its header.
    void skip(double seconds);
    /// The same, for one frame.
    const FramePlan& pass(FrameInput input);
    /// Moves the show on by `seconds` and draws it, with `reference` if one is given.
    void draw(FrameInput input, const ReferenceRenderer* reference = nullptr);
    void draw(double seconds, const ReferenceRenderer* reference = nullptr) { draw(FrameInput{seconds}, reference); }
    /// The last frame drawn, with straight alpha.
    Image pixels() const;

    Projection projection;
    bool limitsFlashes = false;
    /// Whether a transparent background stays so; otherwise it is shown over black.
    bool keepsAlpha = true;

private:
    HeadlessContext context_;
    std::unique_ptr<PictureLoader> headers_;
    Show show_;
    PictureCache pictures_;
    Renderer renderer_;
    gl::RenderTarget target_;
    double undrawnSeconds_ = 0;
};

}  // namespace pvj
