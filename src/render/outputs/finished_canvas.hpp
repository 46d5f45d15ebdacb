#pragma once

#include "render/frame_renderer.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// A frame as the audience is to see it, with its level and after the flash limiter, before any output's projection.
/// It is drawn once, for all the outputs and for whatever else takes the picture.
class FinishedCanvas {
public:
    struct Format {
        Size size;
        bool hasMipmaps = false;  ///< For an output that shows it much smaller.
        bool limitsFlashes = false;
        double seconds = 0;  ///< Since the last frame.
        double renderScale = 1;
    };

    void draw(FrameRenderer& renderer, TexturedPlan frame, const Format& format);

    /// These are for after the first `draw`.
    const gl::RenderTarget& target() const { return *target_; }
    double level() const { return level_; }
    bool hasMipmaps() const { return hasMipmaps_; }

private:
    std::unique_ptr<gl::RenderTarget> target_;
    double level_ = 1;
    bool hasMipmaps_ = false;
};

}  // namespace pvj
