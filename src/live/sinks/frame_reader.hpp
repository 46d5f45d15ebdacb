#pragma once

#include "gl/readback.hpp"
#include "live/sinks/frame_sink.hpp"
#include "picture/lent_frame.hpp"

namespace pvj {

/// Gives a sink the pixels of frames: scaled, opaque and top row first. It never waits. While the sink's readers hold
/// all four buffers, frames are dropped. It must outlive the frames that it has lent. Engine thread only.
class FrameReader {
public:
    /// The picture is fitted into `size`, on black. Returns false if the frame was dropped.
    bool start(const FinishedFrame& frame, Size size, LentFrame::Order order = LentFrame::Order::Rgba);
    /// The frames that have arrived since the last call, oldest first.
    std::vector<LentFrame> collect();

private:
    void copyUpright(const FinishedFrame& frame, Size size);

    gl::Readback readback_{4};
    std::unique_ptr<gl::RenderTarget> upright_;
};

}  // namespace pvj
