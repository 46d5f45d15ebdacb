#pragma once

#include "render/outputs/finished_canvas.hpp"

namespace pvj {

/// The flash limiter for outputs that have a gamma or a black level. Such a tone can turn a change that was harmless on
/// the finished canvas into a flash. So the canvas is measured again through each tone, and the outputs with that tone
/// are dimmed by what is found. It needs the GL context in which the canvas is drawn.
class TonedFlashes {
public:
    explicit TonedFlashes(ProgramCache& programs) : programs_(programs) {}

    /// Once a frame, with the tone of every output. `seconds` since the last frame.
    void measure(const FinishedCanvas& canvas, const std::vector<Tone>& tones, double seconds);
    /// The alpha of its first texel is what the light is multiplied by. Null for a tone that was not measured. Any
    /// context may read it.
    const gl::Texture* gainOf(Tone tone) const;

private:
    struct Watched {
        Tone tone;
        std::unique_ptr<FlashLimiter> limiter;
    };

    ProgramCache& programs_;
    std::vector<Watched> watched_;
    gl::VertexArray noAttributes_;
};

}  // namespace pvj
