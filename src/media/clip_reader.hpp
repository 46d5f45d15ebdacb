#pragma once

#include "media/ffmpeg.hpp"
#include "picture/source_provider.hpp"

namespace pvj {

/// A clip's frames in order, round and round, or a camera's as they come. Every call may block and throw Failure.
class ClipReader {
public:
    ClipReader(const SourceSpec& source, int threads);

    std::shared_ptr<const VideoFrame> next();
    /// `next` then gives frames from the key frame before that time.
    void seek(double seconds);
    /// The next frame, upright, as a still.
    Picture poster(std::size_t maxPixels);

    /// Of one loop. A camera has none, and gives 0.
    double duration() const { return duration_; }
    /// Upright, with non-square pixels allowed for.
    double aspect() const;

private:
    void measure();
    av::Frame nextDecoded();
    av::Frame toRgba(const AVFrame& frame, Size size);

    av::Decoder decoder_;
    av::Scaler scaler_;
    std::int64_t firstStamp_ = 0, loop_ = 0;
    double duration_ = 0;
    int quarterTurns_ = 0;
};

}  // namespace pvj
