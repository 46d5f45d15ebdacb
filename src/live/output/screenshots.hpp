#pragma once

#include "gl/readback.hpp"
#include "live/files/disk.hpp"
#include "live/output/frame_sink.hpp"

namespace pvj {

/// Reads a frame back over the next ones, and saves it on a worker.
class Screenshots : public FrameSink {
public:
    explicit Screenshots(Disk& disk) : disk_(disk) {}

    void want() { isWanted_ = true; }
    void take(GLuint framebuffer, Size size) override;

private:
    Disk& disk_;
    bool isWanted_ = false;
    std::optional<gl::Readback> readback_;
};

}  // namespace pvj
