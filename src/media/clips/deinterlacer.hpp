#pragma once

#include "media/ffmpeg.hpp"

extern "C" {
#include <libavfilter/avfilter.h>
}

namespace pvj {

/// Makes a whole frame of each field, through FFmpeg's bwdif, so that motion keeps its 50 or 60 steps a second. It is
/// one frame behind. Frames that are not interlaced pass through. Stamps are in microseconds. Throws Failure.
class Deinterlacer {
public:
    /// For frames of that one's size and format.
    explicit Deinterlacer(const AVFrame& model);

    bool accepts(const AVFrame& frame) const;
    /// Null says that no more will come.
    void add(av::Frame frame);
    /// Null if it needs another frame, or has given its last.
    av::Frame take();
    bool hasEnded() const { return hasEnded_; }

private:
    std::unique_ptr<AVFilterGraph, av::Deleter<AVFilterGraph, avfilter_graph_free>> graph_;
    AVFilterContext* source_ = nullptr;
    AVFilterContext* sink_ = nullptr;
    int width_, height_, format_;
    bool hasEnded_ = false;
};

}  // namespace pvj
