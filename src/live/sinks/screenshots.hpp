#pragma once

#include "gl/readback.hpp"
#include "live/files/disk.hpp"
#include "live/sinks/frame_sink.hpp"

namespace pvj {

/// Saves a frame as a PNG on request. The pixels arrive some frames later, and a worker writes the file.
class Screenshots : public FrameSink {
public:
    explicit Screenshots(Disk& disk) : disk_(disk) {}

    void want() { isWanted_ = true; }
    Need need() const override { return Need::DrawnFrames; }
    void take(const FinishedFrame& frame) override;

private:
    Disk& disk_;
    bool isWanted_ = false;
    gl::Readback readback_{1};
};

}  // namespace pvj
