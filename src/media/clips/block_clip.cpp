#include "media/clips/block_clip.hpp"

#include "media/clips/clip_length.hpp"
#include "media/clips/dxv_frame.hpp"
#include "media/clips/hap_frame.hpp"
#include "media/clips/stream_tags.hpp"
#include "media/limits.hpp"
#include "picture/video_stream.hpp"

namespace pvj {
namespace {

std::span<const std::uint8_t> bytesOf(const AVPacket& packet) {
    return {packet.data, static_cast<std::size_t>(packet.size)};
}

/// FFmpeg does not know the tags of the newer kinds, which start as the others do.
bool isHap(const AVCodecParameters& video) {
    return video.codec_id == AV_CODEC_ID_HAP || (video.codec_tag & 0xFFFFFFU) == MKTAG('H', 'a', 'p', 0);
}

/// An edit in the container can leave out frames at the start.
av::Packet nextShownPacket(av::Demuxer& demuxer) {
    av::Packet packet = demuxer.next();
    while (packet && (packet->flags & AV_PKT_FLAG_DISCARD) != 0) packet = demuxer.next();
    return packet;
}

double containerTime(const AVPacket& packet, const av::Demuxer& demuxer) {
    return static_cast<double>(packet.pts != AV_NOPTS_VALUE ? packet.pts : packet.dts) * demuxer.tick();
}

}  // namespace

bool BlockClip::recognises(av::Demuxer& demuxer) {
    const AVCodecParameters& video = *demuxer.stream().codecpar;
    if (video.codec_id != AV_CODEC_ID_DXV) return isHap(video);
    const av::Packet first = demuxer.next();
    demuxer.rewind();
    return first && isDxvWithAlpha(bytesOf(*first));
}

BlockClip::BlockClip(av::Demuxer demuxer)
    : demuxer_(std::move(demuxer)),
      isHap_(isHap(*demuxer_.stream().codecpar)),
      size_{demuxer_.stream().codecpar->width, demuxer_.stream().codecpar->height} {
    checkVideoSize(size_);
    pool_.reset(av_buffer_pool_init(isHap_ ? hapRoom(size_) : dxvRoom(size_), nullptr));
    orientation_ = orientationOf(av::displayMatrix(demuxer_.stream()), facts_.flaws);

    const ClipLength length(demuxer_);
    const av::Packet first = nextShownPacket(demuxer_);
    if (!first) throw Failure("it has no frames");
    unpack(*first);  // If this one cannot be read, the cause is the clip's.
    startSeconds_ = containerTime(*first, demuxer_);
    demuxer_.rewind();

    facts_.aspect = aspectOf(demuxer_, size_, orientation_);
    facts_.duration = length.from(startSeconds_);
    facts_.framesASecond = 1 / demuxer_.frameSeconds();
    facts_.codec = isHap_ ? "hap" : "dxv";
    facts_.isIntraOnly = true;
}

std::shared_ptr<VideoFrame> BlockClip::unpack(const AVPacket& packet) {
    const std::shared_ptr<AVBufferRef> buffer(av_buffer_pool_get(pool_.get()),
                                              av::Deleter<AVBufferRef, av_buffer_unref>());
    if (!buffer) throw std::bad_alloc();
    const std::span<std::uint8_t> room(buffer->data, buffer->size);
    auto frame = std::make_shared<VideoFrame>(isHap_ ? unpackHap(bytesOf(packet), size_, room)
                                                     : unpackDxv(bytesOf(packet), size_, room));
    if (const std::optional<PixelBox> crop = demuxer_.cropOf(size_)) frame->crop(*crop);
    frame->time = containerTime(packet, demuxer_) - startSeconds_;
    frame->orientation = orientation_;
    frame->storage = buffer;
    return frame;
}

std::shared_ptr<VideoFrame> BlockClip::next() {
    while (const av::Packet packet = nextShownPacket(demuxer_)) {
        try {
            return unpack(*packet);
        } catch (const Failure&) {
            continue;  // A damaged packet costs its own frame and no more.
        }
    }
    return nullptr;
}

void BlockClip::seek(double seconds) {
    const double stamp = (startSeconds_ + seconds + ClipSpan::kStampSlack) / demuxer_.tick();
    demuxer_.seek(floorToInt(std::clamp(stamp, -1e18, 1e18)));
}

}  // namespace pvj
