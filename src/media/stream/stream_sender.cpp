#include "media/stream/stream_sender.hpp"

#include <fmt/core.h>

#include "base/diagnostics.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "media/muxer.hpp"
#include "media/stream/stream_sound.hpp"

namespace pvj {
namespace {

/// A receiver that answers nothing or takes nothing for this long has gone.
constexpr double kPatienceSeconds = 8;
constexpr double kRetrySeconds = 1;
/// About ten seconds. Frames need no limit here, since only a few can be lent.
constexpr std::size_t kMostWaitingSamples = 1'000'000;

/// The rate is what streaming services ask for at 1080p, and less for fewer pixels. A key frame a second lets a viewer
/// join quickly.
av::Recipe streamRecipe(Size size) {
    const double share = std::pow(static_cast<double>(size.area()) / (1920 * 1080), 0.75);
    const auto bitsASecond = static_cast<int>(6e6 * std::clamp(share, 0.15, 1.0));
    return {.video = "libx264",
            .videoOptions = fmt::format("preset=veryfast:tune=zerolatency:g={0}:b={1}:maxrate={1}:bufsize={1}",
                                        kStreamFramesASecond, bitsASecond),
            .pixels = AV_PIX_FMT_YUV420P,
            .scaling = SWS_BILINEAR,
            .sound = "aac",
            .soundOptions = "b=160000",
            .samples = AV_SAMPLE_FMT_FLTP};
}

/// One unbroken stream, at the size of its first frame.
class Broadcast {
public:
    Broadcast(AVFormatContext& container, const LentFrame& first)
        : size_(first.size),
          firstNumber_(floorToInt(first.time * kStreamFramesASecond)),
          muxer_(container, streamRecipe(size_), {.size = size_, .fps = kStreamFramesASecond, .withSound = true},
                 "the connection broke"),
          sound_(first.time) {}

    Size size() const { return size_; }
    void hear(const SoundBlock& block) {
        sound_.add(block);
        muxer_.addSound(sound_.take());
    }
    void send(LentFrame frame) {
        sound_.keepUpWith(frame.time);
        const av::Frame converted = muxer_.convert(frame.bytes.get());
        frame.bytes.reset();
        muxer_.addSound(sound_.take());
        muxer_.addFrame(*converted, floorToInt(frame.time * kStreamFramesASecond) - firstNumber_);
    }
    void finish() { muxer_.finish(); }

private:
    Size size_;
    std::int64_t firstNumber_;
    av::Muxer muxer_;
    StreamSound sound_;
};

}  // namespace

Size streamSizeFor(Size canvas) {
    const Size size = shrunkTo(canvas, 1920);
    return {std::max(size.width / 2 * 2, 16), std::max(size.height / 2 * 2, 16)};
}

StreamSender::StreamSender(std::string address, std::string receiver, Log& log)
    : address_(std::move(address)), receiver_(std::move(receiver)), log_(log), inbox_(kMostWaitingSamples) {
    status_.set("connecting to " + receiver_);
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void StreamSender::add(SoundBlock block) {
    const std::size_t samples = block.samples.size();
    if (isConnected_) inbox_.post(std::move(block), samples);
}

/// A retry that ends as the last one did says nothing.
void StreamSender::say(const std::string& status, bool isWarning) {
    if (status_.get() == status) return;
    status_.set(status);
    if (isWarning) return log_.warn("stream: " + status);
    log_.info("stream: " + status);
}

bool StreamSender::mustGiveUp() const {
    return stop_.stop_requested() || steadySeconds() > deadline_;
}

void StreamSender::allowTime() {
    deadline_ = steadySeconds() + kPatienceSeconds;
}

void StreamSender::run(const std::stop_token& stop) {
    // The encoder's threads inherit the low priority.
    lowerThreadPriority();
    setThreadName("portalvj-stream");
    stop_ = stop;
    while (!stop.stop_requested()) {
        try {
            connectAndSend(stop);
        } catch (const std::exception& error) {
            const std::string cause = steadySeconds() > deadline_ ? "it does not answer" : error.what();
            if (!stop.stop_requested()) say(fmt::format("{}: {}; trying again", receiver_, cause), true);
        }
        isConnected_ = false;
        sleepUnlessStopped(kRetrySeconds, stop);
        inbox_.collect();
    }
    log_.info("stream: ended");
}

void StreamSender::connectAndSend(const std::stop_token& stop) {
    constexpr double kPollSeconds = 0.005;
    const av::Container container = av::makeContainer(address_.starts_with("srt") ? "mpegts" : "flv");
    container->interrupt_callback = {[](void* self) { return static_cast<StreamSender*>(self)->mustGiveUp() ? 1 : 0; },
                                     this};
    // MPEG-TS stamps each frame this far ahead of its clock, which leaves a hardware decoder time to decode it.
    constexpr int kDecodingMicroseconds = 200'000;
    container->max_delay = kDecodingMicroseconds;
    allowTime();
    av::Dictionary options("protocol_whitelist=srt,rtmp,tcp");
    av::check(avio_open2(&container->pb, address_.c_str(), AVIO_FLAG_WRITE, &container->interrupt_callback,
                         options.address()),
              "no connection");
    isConnected_ = true;

    std::optional<Broadcast> broadcast;
    for (; !stop.stop_requested(); sleepSeconds(kPollSeconds)) {
        for (auto& item : inbox_.collect().items) {
            allowTime();
            auto* frame = std::get_if<LentFrame>(&item);
            if (frame == nullptr) {
                if (broadcast) broadcast->hear(std::get<SoundBlock>(item));
                continue;
            }
            if (!broadcast) {
                broadcast.emplace(*container, *frame);
                say(fmt::format("sending {} to {}", toText(frame->size), receiver_), false);
            }
            if (frame->size != broadcast->size()) return broadcast->finish();
            broadcast->send(std::move(*frame));
        }
    }
}

}  // namespace pvj
