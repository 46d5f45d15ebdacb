#pragma once

#include <span>

#include "gl/objects.hpp"
#include "input/sound_block.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// What the sinks are told in each frame, before it is drawn.
struct SinkInput {
    const Venue& venue;
    const Sending& sending;
    std::span<const SoundBlock> sound;  ///< What the audio input has heard since the last frame.
    double lightLevel = 1;
    ArtNetNodes artNetNodes{};
};

/// A frame that has been drawn: the whole canvas or, if no sink needs that, possibly the one output's window.
struct FinishedFrame {
    GLuint framebuffer = 0;
    Size size;
    double time = 0;  ///< On the clock of `steadySeconds`.
    double framesASecond = 60;
    double masterLevel = 1;  ///< The frame has it in it already.
};

/// Takes finished frames, as the share and the screenshots do. Engine thread only, and no call may wait.
class FrameSink {
public:
    /// In rising order of what the presenter has to do for the sink.
    enum class Need {
        Nothing,        ///< The sink is switched off, and `take` is not called.
        DrawnFrames,    ///< It takes the frames that are drawn anyway.
        EveryFrame,     ///< Frames must be drawn even while no output is visible.
        CanvasPicture,  ///< The same, and each frame must show the canvas with no crop or warp, at any size.
        WholeCanvas,    ///< The same, and each frame must be the canvas itself.
    };

    virtual ~FrameSink() = default;
    /// Once a frame, even while the sink is off. This is the place to open and close connections.
    virtual void follow(const SinkInput& /*input*/) {}
    virtual Need need() const = 0;
    /// It may leave any framebuffer bound.
    virtual void take(const FinishedFrame& frame) = 0;
    /// Adds what the panel shows of this sink.
    virtual void report(ShowView& /*view*/) {}
};

}  // namespace pvj
