#pragma once

#include <vector>

#include "gl/fence.hpp"
#include "live/sinks/frame_sink.hpp"

namespace pvj {

/// Makes the small copy of the output that the panel shows. It draws only into a texture that no view holds, so the
/// panel can read its own for as long as it likes.
class Preview : public FrameSink {
public:
    /// With more than one level its copies have mipmaps, for a picture that the panel shows much smaller.
    explicit Preview(int levels = 1) : levels_(levels) {}

    /// Small enough to cost next to nothing.
    static Size sizeFor(Size output) { return shrunkTo(output, 720); }

    /// Asks for a copy of the next frame.
    void want() { isWanted_ = true; }
    bool isWanted() const { return isWanted_; }
    Need need() const override { return isWanted_ ? Need::EveryFrame : Need::DrawnFrames; }
    void take(const FinishedFrame& frame) override {
        if (std::exchange(isWanted_, false)) copy(frame.framebuffer, frame.size);
    }
    void report(ShowView& view) override { view.preview = newest_; }

    /// Makes a copy now. The panel's other small pictures are handed over through this.
    void copy(GLuint framebuffer, Size size);
    /// Null before the first copy.
    std::shared_ptr<const gl::FencedTexture> newest() const { return newest_; }

private:
    int levels_ = 1;
    bool isWanted_ = false;
    std::uint64_t copies_ = 0;
    std::vector<std::shared_ptr<gl::FencedTexture>> textures_;
    std::shared_ptr<gl::FencedTexture> newest_;
    gl::Framebuffer framebuffer_;
};

}  // namespace pvj
