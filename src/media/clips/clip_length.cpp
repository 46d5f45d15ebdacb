#include "media/clips/clip_length.hpp"

#include "base/diagnostics.hpp"
#include "base/math.hpp"

namespace pvj {
namespace {

std::optional<double> secondsOf(std::int64_t stamp, double tick) {
    return stamp == AV_NOPTS_VALUE ? std::nullopt : std::optional(static_cast<double>(stamp) * tick);
}

}  // namespace

ClipLength::ClipLength(av::Demuxer& demuxer) : frameSeconds_(demuxer.frameSeconds()) {
    constexpr double kTailSeconds = 10;
    constexpr double kShortTailSeconds = 0.1;
    const double tick = demuxer.tick();
    const double declared = static_cast<double>(demuxer.container().duration) / AV_TIME_BASE;
    const double start = secondsOf(demuxer.stream().start_time, tick).value_or(0);
    demuxer.rewind();
    if (const av::Packet first = demuxer.next()) {
        firstDecoded_ = secondsOf(first->dts, tick).value_or(start);
        lacksShowTimes_ = first->pts == AV_NOPTS_VALUE;
    }

    const auto readTail = [&](double seconds) {
        if (declared <= seconds || shownEnd_ || lastDecoded_) return;
        demuxer.seek(floorToInt(std::clamp((start + declared - seconds) / tick, -1e18, 1e18)));
        readToEnd(demuxer);
    };
    // Ten seconds of Hap are hundreds of megabytes, which a launch would have to wait for.
    if (demuxer.listsEveryFrame()) readTail(kShortTailSeconds);
    readTail(kTailSeconds);
    if (!shownEnd_ && !lastDecoded_) {
        demuxer.rewind();
        readToEnd(demuxer);
    }
    const bool endsEarly = anyStreamsEnd_ - std::min(start, 0.0) < declared * 0.98 - 3 * frameSeconds_;
    if (endsEarly || (!shownEnd_ && !lastDecoded_)) throw Failure("the file is cut short");
    demuxer.rewind();
}

void ClipLength::readToEnd(av::Demuxer& demuxer) {
    AVFormatContext& container = demuxer.container();
    for (const av::Packet packet(av_packet_alloc()); av_read_frame(&container, packet.get()) >= 0;
         av_packet_unref(packet.get())) {
        if ((packet->flags & (AV_PKT_FLAG_CORRUPT | AV_PKT_FLAG_DISCARD)) != 0) continue;
        const double tick = av_q2d(container.streams[packet->stream_index]->time_base);
        if (packet->stream_index == demuxer.stream().index) add(*packet, tick);
        const double length = packet->duration > 0 ? static_cast<double>(packet->duration) * tick : frameSeconds_;
        if (const auto time = secondsOf(std::max(packet->pts, packet->dts), tick))
            anyStreamsEnd_ = std::max(anyStreamsEnd_, *time + length);
    }
}

void ClipLength::add(const AVPacket& packet, double tick) {
    const double length = packet.duration > 0 ? static_cast<double>(packet.duration) * tick : frameSeconds_;
    if (const std::optional<double> shown = secondsOf(packet.pts, tick)) {
        shownEnd_ = std::max(shownEnd_.value_or(*shown), *shown + length);
    } else {
        lacksShowTimes_ = true;
    }
    if (packet.dts == AV_NOPTS_VALUE && !lastDecoded_) return;
    // An AVI may count in steps that are shorter than its frames, so the last frame lasts as the one before it did.
    const double decoded = secondsOf(packet.dts, tick).value_or(decodedEnd_);
    const double longest = std::max(2 * length, frameSeconds_);
    decodedEnd_ = decoded + std::clamp(decoded - lastDecoded_.value_or(decoded), length, longest);
    lastDecoded_ = decoded;
}

double ClipLength::from(double firstFrameSeconds) const {
    const bool countsDecoding = lastDecoded_ && (lacksShowTimes_ || !shownEnd_);
    const double seconds = countsDecoding ? decodedEnd_ - firstDecoded_ : shownEnd_.value_or(0) - firstFrameSeconds;
    // Containers that count in milliseconds round each stamp. At a steady rate the true length is whole frames.
    const double whole = std::round(seconds / frameSeconds_) * frameSeconds_;
    const double length = std::abs(whole - seconds) < 0.002 ? whole : seconds;
    if (length < 1e-3 || length > 1e9) throw Failure("its time stamps are damaged");
    return length;
}

}  // namespace pvj
