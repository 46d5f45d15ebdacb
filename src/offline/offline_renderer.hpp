#pragma once

#include "formats/state/take_reader.hpp"
#include "offline/headless_context.hpp"
#include "render/outputs/light_sampler.hpp"
#include "render/outputs/projector_pass.hpp"
#include "render/portal/reference_renderer.hpp"
#include "render/textures/plan_textures.hpp"

namespace pvj {

/// A show drawn with no display and no clock, as `render` and the benchmark need it. Every frame waits for its
/// pictures, so the same calls give the same pixels.
class OfflineRenderer {
public:
    OfflineRenderer(const SetWithValues& description, Size size, const SourceProvider& provider, Log& log);

    Show& show() { return show_; }
    double canvasAspect() const { return projection.canvasSize(target_.size()).aspect(); }
    /// From now on each frame is drawn for those of the venue's outputs, all at this renderer's size, and the first of
    /// them is the one that can be read. With none named, a venue of several outputs gives its whole canvas.
    void useVenue(const Venue& venue, std::vector<std::size_t> outputs = {});
    /// From now on this version of a shader runs in place of its file.
    void useShader(const ShaderVersion& version) { textures_.shaders().useVersion(version); }
    /// Moves the show on without drawing, and reads no more of a picture than its header. It stops early when
    /// `isCancelled` says so.
    void skip(double seconds, double framesASecond = 60, const std::function<bool()>& isCancelled = {});
    /// The same, for one frame.
    const FramePlan& advanceUnseen(FrameInput input);
    /// Loads the pictures that so many frames from now on will show, as far as memory allows. The show stays as it is.
    void loadAhead(int frames, double frameSeconds);
    /// Moves the show on and draws it, with `reference` if one is given.
    void draw(FrameInput input, const ReferenceRenderer* reference = nullptr);
    void draw(double seconds, const ReferenceRenderer* reference = nullptr) { draw({.seconds = seconds}, reference); }
    /// The last frame drawn, with straight alpha.
    Image pixels() const;
    const gl::Texture& texture() const { return target_.texture(); }
    /// The newest that the venue's lights have been given, while `feedsLights`.
    const std::optional<LightSampler::Sampled>& lightSamples() const { return lights_.value().newest; }
    /// For a test of what a live show does.
    FrameRenderer& renderer() { return renderer_; }

    Projection projection;
    bool limitsFlashes = false;
    bool showsTestCard = false;
    /// Set before `useVenue`, for a benchmark or a test: the canvas is sampled for its lights, and nothing is sent.
    bool feedsLights = false;
    /// Whether a transparent background stays so; otherwise it is shown over black.
    bool keepsAlpha = true;
    /// Pictures that the show is not to get, because they were not ready when a take was recorded.
    MissingPictures heldBack;

private:
    /// For outputs that need the finished canvas.
    struct Outputs {
        explicit Outputs(ProgramCache& programs) : pass(programs) {}

        Venue venue;
        ProjectorPass pass;
        FinishedCanvas canvas;
        std::vector<std::size_t> drawn;
        std::vector<gl::RenderTarget> furtherTargets;
        gl::VertexArray noAttributes;
    };

    struct Lights {
        Lights(ProgramCache& programs, Venue venueIn) : sampler(programs), venue(std::move(venueIn)) {}

        LightSampler sampler;
        Venue venue;
        std::optional<LightSampler::Sampled> newest;
        double frames = 0;
    };

    void feedLights(const gl::RenderTarget& canvas, double masterLevel);
    void drawOutputs(TexturedPlan frame, double seconds);
    const FramePlan& advance(FrameInput input, PictureLoader& loader);

    const SourceProvider& provider_;
    HeadlessContext context_;
    Show show_;
    ProgramCache programs_;
    PictureCache pictures_;
    PlanTextures textures_;
    std::unique_ptr<PictureLoader> headers_;
    FrameRenderer renderer_;
    gl::RenderTarget target_;
    std::optional<Outputs> outputs_;
    std::optional<Lights> lights_;
    double undrawnSeconds_ = 0;
};

}  // namespace pvj
