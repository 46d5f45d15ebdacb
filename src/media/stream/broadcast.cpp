#include "media/stream/broadcast.hpp"

#include <fmt/core.h>

#include "base/diagnostics.hpp"
#include "media/stream/stream_sender.hpp"

namespace pvj {
namespace {

/// A key frame a second lets a viewer join quickly.
constexpr int kKeyFrameEvery = kStreamFramesASecond;

/// The rate is what streaming services ask for at 1080p, and less for fewer pixels. `nal-hrd=cbr` pads a plain picture
/// to that rate, and `force-cfr=0` makes x264 count time by the frames' stamps.
av::Recipe streamRecipe(Size size) {
    const double share = std::pow(static_cast<double>(size.area()) / (1920 * 1080), 0.75);
    const auto bitsASecond = static_cast<int>(6e6 * std::clamp(share, 0.15, 1.0));
    return {.video = "libx264",
            .videoOptions = fmt::format("preset=veryfast:tune=zerolatency:g={0}:sc_threshold=0:forced-idr=1:"
                                        "b={1}:maxrate={1}:bufsize={1}:nal-hrd=cbr:x264-params=force-cfr=0",
                                        kKeyFrameEvery, bitsASecond),
            .pixels = AV_PIX_FMT_YUV420P,
            .scaling = SWS_BILINEAR,
            .sound = "aac",
            .soundOptions = "b=160000",
            .samples = AV_SAMPLE_FMT_FLTP};
}

}  // namespace

Broadcast::Broadcast(AVFormatContext& container, const LentFrame& first)
    : size_(first.size),
      numberOfStart_(floorToInt(first.time * kStreamFramesASecond)),
      muxer_(container, streamRecipe(size_), {.size = size_, .fps = kStreamFramesASecond, .withSound = true},
             "the connection broke"),
      sound_(first.time) {}

std::int64_t Broadcast::numberAt(double time) const {
    return floorToInt(time * kStreamFramesASecond) - numberOfStart_;
}

void Broadcast::hear(const SoundBlock& block) {
    sound_.add(block);
    muxer_.addSound(sound_.take());
}

void Broadcast::send(LentFrame frame) {
    av::Frame converted = muxer_.convert(frame.bytes.get());
    frame.bytes.reset();
    const std::int64_t number = numberAt(frame.time);
    repeatKeyFramesBefore(number);
    picture_ = std::move(converted);
    // A frame whose moment a repeat has taken goes out with the next repeat.
    if (number > lastNumber_) encodeAs(number);
}

void Broadcast::keepGoing(double now) {
    // A frame takes a while from the GPU to here, so its moment is left free for that long.
    constexpr double kLatestFrameSeconds = 0.3;
    constexpr int kRepeatEvery = 3;
    const std::int64_t number = numberAt(now - kLatestFrameSeconds);
    if (number < lastNumber_ + kRepeatEvery) return;
    repeatKeyFramesBefore(number);
    encodeAs(number);
}

void Broadcast::repeatKeyFramesBefore(std::int64_t number) {
    // No receiver waits that long, and the padding for such a gap would be huge.
    constexpr int kLongestGap = 8 * kStreamFramesASecond;
    if (!picture_) return;
    if (number - lastNumber_ > kLongestGap) throw Failure("the stream fell too far behind");
    for (std::int64_t key = (lastNumber_ / kKeyFrameEvery + 1) * kKeyFrameEvery; key < number; key += kKeyFrameEvery)
        encodeAs(key);
}

void Broadcast::encodeAs(std::int64_t number) {
    sound_.keepUpWith(static_cast<double>(numberOfStart_ + number) / kStreamFramesASecond);
    muxer_.addSound(sound_.take());
    picture_->pict_type = number % kKeyFrameEvery == 0 ? AV_PICTURE_TYPE_I : AV_PICTURE_TYPE_NONE;
    muxer_.addFrame(*picture_, number);
    lastNumber_ = number;
}

}  // namespace pvj
