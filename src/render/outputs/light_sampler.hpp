#pragma once

#include "base/shared.hpp"
#include "gl/readback.hpp"
#include "render/program_cache.hpp"
#include "venue/light_colors.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// Brings back from the GPU the few pixels that the lights need, and never waits for them.
class LightSampler {
public:
    /// The whole canvas, at any size.
    struct Frame {
        GLuint framebuffer = 0;
        Size size;
        double masterLevel = 1;
        double time = 0;  ///< It must rise from frame to frame.
    };
    struct Sampled {
        Shared<std::vector<StageLight>> lights;  ///< As they were when the frame was drawn.
        SpotColors spots;
    };

    explicit LightSampler(ProgramCache& programs)
        : program_(programs.add({.fragment = "spots.frag", .samplers = {{"uSpots", 1}}})) {}

    /// The frame is left out if the GPU is several frames behind.
    void start(const Frame& frame, const Venue& venue);
    /// The newest frame that has arrived since the last call.
    std::optional<Sampled> collect();
    /// Drops the frames that are under way.
    void forget() {
        readback_.clear();
        underWay_.clear();
    }

private:
    void useLights(const std::vector<StageLight>& lights, Size canvas);

    const CachedProgram& program_;
    Shared<std::vector<StageLight>> lights_;
    Size canvas_;
    std::optional<gl::Texture> spots_;
    std::unique_ptr<gl::RenderTarget> picture_, colors_;
    gl::VertexArray noAttributes_;
    gl::Readback readback_{4};
    std::deque<Sampled> underWay_;  ///< Each still lacks its colours.
};

}  // namespace pvj
