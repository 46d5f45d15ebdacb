#pragma once

#include "media/demuxer.hpp"

namespace pvj::av {

/// Whether WebM keeps an alpha beside this stream's picture. Only libvpx decodes that.
bool hasSideAlpha(const AVStream& stream);

/// FFmpeg's decoder for a demuxer's stream. Every call may block and throw Failure.
class Decoder {
public:
    Decoder(const Demuxer& demuxer, int threads);

    /// Takes as many packets as it needs. Null at the end.
    Frame next(Demuxer& demuxer);
    /// The frame of a key frame's packet, without the later packets that reordering would wait for. Null if it gives
    /// none. The decoder is flushed afterwards.
    Frame alone(const AVPacket& packet);
    /// Forgets what it has read, after a seek.
    void flush() { avcodec_flush_buffers(codec_.get()); }

private:
    Codec codec_;
};

}  // namespace pvj::av
