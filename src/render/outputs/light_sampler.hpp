#pragma once

#include "base/shared.hpp"
#include "gl/readback.hpp"
#include "render/outputs/finished_canvas.hpp"
#include "venue/light_colors.hpp"

namespace pvj {

/// Brings back from the GPU the few pixels that the lights need, and never waits for them.
class LightSampler {
public:
    struct Sampled {
        Shared<std::vector<StageLight>> lights;  ///< As they were when the frame was drawn.
        SpotColors spots;
    };

    explicit LightSampler(ProgramCache& programs)
        : program_(programs.add({.fragment = "spots.frag", .samplers = {{"uSpots", 1}}})) {}

    /// `time` must rise from call to call. The frame is left out if the GPU is several frames behind.
    void start(const FinishedCanvas& canvas, const Venue& venue, double time);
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
    std::unique_ptr<gl::RenderTarget> colors_;
    gl::VertexArray noAttributes_;
    gl::Readback readback_{4};
    std::deque<Sampled> underWay_;  ///< Each still lacks its colours.
};

}  // namespace pvj
