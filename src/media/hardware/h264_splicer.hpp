#pragma once

#include "media/demuxer.hpp"

namespace pvj::av {

/// Feeds an H.264 decoder so that loops and seeks look to the decoder like one stream that goes on.
///
/// FFmpeg 5 to 7 make a graphics card's H.264 decoder anew after every flush, and a decoder that has been told of the
/// file's end has to be flushed. That takes NVDEC 60 ms, and longer where several clips go round at once. But an IDR
/// frame leans on nothing before it, so a stream may go on from any place with any IDR frame. Only the frames that the
/// decoder holds back for reordering are in the way. Copies of the last IDR frame push those out, and are marked so
/// that they never come out themselves. A seek that lands on another kind of key frame still needs the flush.
///
/// The decoder must have one thread, since more threads hold back more frames.
class H264Splicer {
public:
    explicit H264Splicer(const AVCodecParameters& stream);

    /// Sends the decoder one packet. Returns as `avcodec_send_packet` does, and AVERROR_EOF once every frame is out.
    int feed(AVCodecContext& decoder, Demuxer& demuxer);
    /// After a seek, in place of `avcodec_flush_buffers`.
    void restart(AVCodecContext& decoder);

private:
    bool isIdrFrame(const AVPacket& packet) const;
    void keepAsFiller(const AVPacket& idrFrame);
    /// Returns AVERROR_EOF if the decoder holds nothing but fillers.
    int sendFiller(AVCodecContext& decoder);

    std::size_t lengthBytes_ = 0;  ///< Before each unit of a packet. 0 where start codes part the units.
    Packet filler_;                ///< Null until there has been an IDR frame.
    int fillersInARow_ = 0;
    bool isAfterSeek_ = false;  ///< The next packet does not follow from the last one.
};

}  // namespace pvj::av
