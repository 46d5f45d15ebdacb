#pragma once

#include "base/background_object.hpp"
#include "live/sending/readback_ring.hpp"
#include "live/sending/reader_pace.hpp"
#include "live/sending/settled_size.hpp"
#include "media/pipewire/video_share.hpp"
#include "media/stream/stream_sender.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// Passes the finished canvas on to the PipeWire source and to the stream. Each has a thread of its own, and opens and
/// closes on a worker, so no call here waits. Engine thread only.
class Senders {
public:
    explicit Senders(Log& log) : log_(log), share_(log), stream_(log) {}

    /// Once a frame: opens and closes what has been switched.
    void follow(const Sending& wanted);
    /// Whether anything wants the canvas.
    bool isOn() const { return share_.isWanted() || stream_.isWanted(); }
    /// Before the frame of the same moment.
    void addSound(std::vector<SoundBlock> blocks);
    /// `time` is on the clock of `steadySeconds`.
    void take(const gl::RenderTarget& canvas, double time, double framesASecond);
    ShowView::SendingStatus status();

private:
    void feedShare(const gl::RenderTarget& canvas, VideoShare::Format format, double time);
    void feedStream(const gl::RenderTarget& canvas, Size size, double time);

    Log& log_;
    std::string streamAddress_;
    SettledSize size_;
    ReaderPace sharePace_;
    std::int64_t lastStreamFrame_ = -1;
    // The rings come first, so that they outlive those who hold their frames.
    ReadbackRing shareRing_, streamRing_;
    BackgroundObject<VideoShare> share_;
    BackgroundObject<StreamSender> stream_;
};

}  // namespace pvj
