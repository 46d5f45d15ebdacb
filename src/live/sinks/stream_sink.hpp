#pragma once

#include "base/threads/background_object.hpp"
#include "live/sinks/frame_reader.hpp"
#include "live/sinks/settled_size.hpp"
#include "media/stream/stream_sender.hpp"

namespace pvj {

/// Sends the canvas and the sound to an SRT or RTMP receiver. The sender opens and closes on a worker.
class StreamSink : public FrameSink {
public:
    explicit StreamSink(Log& log) : log_(log), stream_(log) {}

    void follow(const SinkInput& input) override {
        useAddress(input.sending.streams ? input.sending.streamAddress : "");
        if (StreamSender* stream = stream_.get()) {
            for (const SoundBlock& block : input.sound) stream->add(block);
        }
    }
    Need need() const override { return stream_.isWanted() ? Need::WholeCanvas : Need::Nothing; }
    void take(const FinishedFrame& frame) override {
        const Size size = size_.follow(frame.size, frame.time);
        std::vector<LentFrame> arrived = reader_.collect();
        StreamSender* stream = stream_.get();
        if (stream == nullptr || !stream->isConnected()) return;
        for (LentFrame& lent : arrived) stream->add(std::move(lent));
        const std::int64_t number = floorToInt(frame.time * kStreamFramesASecond);
        if (number != lastFrameNumber_ && reader_.start(frame, streamSizeFor(size))) lastFrameNumber_ = number;
    }
    void report(ShowView& view) override {
        const StreamSender* stream = stream_.get();
        if (stream == nullptr) return;
        view.sendingStatus.stream = stream->status();
        view.sendingStatus.isStreaming = stream->isConnected();
    }

private:
    /// An empty address ends the stream.
    void useAddress(const std::string& address) {
        if (std::exchange(address_, address) == address) return;
        if (address.empty()) return stream_.close();
        size_ = {};
        stream_.open([address, &log = log_] { return std::make_shared<StreamSender>(streamTargetOf(address), log); });
    }

    Log& log_;
    std::string address_;
    SettledSize size_;
    std::int64_t lastFrameNumber_ = -1;  ///< At the stream's frame rate, which may be lower than the show's.
    FrameReader reader_;                 ///< Before `stream_`, so that it outlives the frames that the sender holds.
    BackgroundObject<StreamSender> stream_;
};

}  // namespace pvj
