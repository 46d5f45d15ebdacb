#include "media/hardware/h264_splicer.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace pvj::av {
namespace {

using PacketBytes = std::span<const std::uint8_t>;

/// Whether the unit that starts with these bytes is a slice of an IDR frame.
bool isIdrSlice(PacketBytes unit) {
    constexpr unsigned kTypeMask = 0x1F, kIdrType = 5;
    return !unit.empty() && (unit.front() & kTypeMask) == kIdrType;
}

bool hasIdrSliceAfterStartCode(PacketBytes rest) {
    constexpr std::array<std::uint8_t, 3> kStartCode{0, 0, 1};
    for (;;) {
        const auto found = std::search(rest.begin(), rest.end(), kStartCode.begin(), kStartCode.end());
        if (found == rest.end()) return false;
        rest = {found + kStartCode.size(), rest.end()};
        if (isIdrSlice(rest)) return true;
    }
}

bool hasIdrSliceAfterLength(PacketBytes rest, std::size_t lengthBytes) {
    while (rest.size() > lengthBytes) {
        std::size_t length = 0;
        for (const std::uint8_t byte : rest.first(lengthBytes)) length = length << 8U | byte;
        rest = rest.subspan(lengthBytes);
        if (length > rest.size()) return false;
        if (isIdrSlice(rest.first(length))) return true;
        rest = rest.subspan(length);
    }
    return false;
}

}  // namespace

// The header that MP4 and Matroska keep starts with 1. Two bits of its fifth byte say how long the lengths are.
H264Splicer::H264Splicer(const AVCodecParameters& stream) {
    const PacketBytes header(stream.extradata, static_cast<std::size_t>(stream.extradata_size));
    if (header.size() > 4 && header[0] == 1) lengthBytes_ = (header[4] & 3U) + 1;
}

bool H264Splicer::isIdrFrame(const AVPacket& packet) const {
    if ((packet.flags & AV_PKT_FLAG_KEY) == 0) return false;
    const PacketBytes bytes(packet.data, static_cast<std::size_t>(packet.size));
    return lengthBytes_ > 0 ? hasIdrSliceAfterLength(bytes, lengthBytes_) : hasIdrSliceAfterStartCode(bytes);
}

// Where a container has no times of showing, a frame gets the stamp of the packet that pushes it out. So a filler has
// no stamp, as the end of a file has none.
void H264Splicer::keepAsFiller(const AVPacket& idrFrame) {
    filler_.reset(av_packet_clone(&idrFrame));
    check(filler_ ? 0 : AVERROR(ENOMEM), "its key frame cannot be kept");
    filler_->flags |= AV_PKT_FLAG_DISCARD;
    filler_->pts = AV_NOPTS_VALUE;
    filler_->dts = AV_NOPTS_VALUE;
}

int H264Splicer::sendFiller(AVCodecContext& decoder) {
    const int framesHeldBack = decoder.has_b_frames;
    if (fillersInARow_ >= framesHeldBack) return AVERROR_EOF;
    ++fillersInARow_;
    return avcodec_send_packet(&decoder, filler_.get());
}

int H264Splicer::feed(AVCodecContext& decoder, Demuxer& demuxer) {
    const Packet packet = demuxer.next();
    if (!packet) return filler_ ? sendFiller(decoder) : avcodec_send_packet(&decoder, nullptr);
    const bool startsAfresh = isIdrFrame(*packet);
    if (std::exchange(isAfterSeek_, false) && !startsAfresh) avcodec_flush_buffers(&decoder);
    if (startsAfresh) keepAsFiller(*packet);
    fillersInARow_ = 0;
    return avcodec_send_packet(&decoder, packet.get());
}

void H264Splicer::restart(AVCodecContext& decoder) {
    if (!filler_) return avcodec_flush_buffers(&decoder);
    const Frame unwanted(av_frame_alloc());
    for (int sent = sendFiller(decoder); sent != AVERROR_EOF; sent = sendFiller(decoder)) {
        check(sent, "its decoder turns this clip down");
        avcodec_receive_frame(&decoder, unwanted.get());
    }
    isAfterSeek_ = true;
}

}  // namespace pvj::av
