#include "media/pipewire/video_share.hpp"

#include <fmt/core.h>

#include "base/diagnostics.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "media/pipewire/stream.hpp"

namespace pvj {
namespace {

/// The source as PipeWire knows it, for as long as one connection lasts.
class SourceNode {
public:
    SourceNode(pipewire::Connection& connection, VideoShare::Format format) : format_(format) {
        pipewire::Descriptions formats;
        describeFormats(formats);
        const std::map<std::string, std::string> properties{{PW_KEY_MEDIA_CLASS, "Video/Source"},
                                                            {PW_KEY_MEDIA_ROLE, "Camera"},
                                                            {PW_KEY_NODE_NAME, "portalvj"},
                                                            {PW_KEY_NODE_DESCRIPTION, "portalvj"}};
        stream_.emplace(connection, properties, PW_DIRECTION_OUTPUT, formats,
                        pipewire::Stream::Handlers{.onFormat = [this](const auto& agreed) { agreeOn(agreed); },
                                                   .onBuffer = [this](spa_data& buffer) { fill(buffer); }});
    }

    const pipewire::Stream& stream() const { return *stream_; }
    VideoShare::Format format() const { return format_; }
    LentFrame::Order order() const { return order_; }

    void offer(VideoShare::Format format) {
        if (std::exchange(format_, format) == format) return;
        pipewire::Descriptions formats;
        describeFormats(formats);
        stream_->describe(formats);
    }

    /// A frame that was asked for before the format changed is dropped.
    void send(LentFrame frame) {
        if (frame.size != agreedSize_ || frame.order != order_) return;
        frame_ = std::move(frame);
        stream_->sendFrame();
    }
    /// The next reader must not get a picture from long ago.
    void forgetFrame() { frame_.reset(); }

private:
    void describeFormats(pipewire::Descriptions& formats) const {
        for (const spa_video_format pixels : {SPA_VIDEO_FORMAT_RGBA, SPA_VIDEO_FORMAT_BGRx})
            formats.addFormat(pixels, format_.size, format_.framesASecond);
    }

    void agreeOn(const spa_video_info_raw& agreed) {
        agreedSize_ = {static_cast<int>(agreed.size.width), static_cast<int>(agreed.size.height)};
        order_ = agreed.format == SPA_VIDEO_FORMAT_RGBA ? LentFrame::Order::Rgba : LentFrame::Order::Bgra;
        frame_.reset();
        pipewire::Descriptions buffers;
        buffers.addBuffersToFill(agreedSize_);
        stream_->describe(buffers);
    }

    void fill(spa_data& buffer) {
        const std::size_t bytes = agreedSize_.area() * 4;
        const bool isFilled = frame_ && bytes <= buffer.maxsize;
        if (isFilled) std::memcpy(buffer.data, frame_->bytes.get(), bytes);
        buffer.chunk->offset = 0;
        buffer.chunk->size = isFilled ? static_cast<std::uint32_t>(bytes) : 0;
        buffer.chunk->stride = agreedSize_.width * 4;
    }

    VideoShare::Format format_;
    Size agreedSize_;
    LentFrame::Order order_ = LentFrame::Order::Rgba;
    std::optional<LentFrame> frame_;  ///< Kept until the next, since PipeWire may ask for a frame by itself.
    std::optional<pipewire::Stream> stream_;
};

}  // namespace

VideoShare::VideoShare(Log& log) : log_(log) {
    thread_ = std::jthread([this](const std::stop_token& stop) {
        setThreadName("portalvj-share");
        while (!stop.stop_requested()) {
            try {
                serve(stop);
            } catch (const std::exception& error) {
                status_.set(std::string(error.what()) + "; trying again");
                log_.warnOnce("share: " + status_.get());
            }
            wantedOrder_.set({});
            next_.set({});
            sleepUnlessStopped(1, stop);
        }
    });
}

void VideoShare::serve(const std::stop_token& stop) {
    // A frame waits this long at most before it is sent.
    constexpr double kFlowingSeconds = 0.002;
    constexpr double kIdleSeconds = 0.05;
    pipewire::Connection connection;
    while (offered_.get() == Format{} || !connection.hasListed()) {
        if (stop.stop_requested()) return;
        connection.run(kIdleSeconds);
    }
    SourceNode node(connection, offered_.get());
    log_.info("share: offering the PipeWire video source 'portalvj'");
    while (!stop.stop_requested()) {
        const bool isRead = node.stream().isFlowing();
        wantedOrder_.set(isRead ? std::optional(node.order()) : std::nullopt);
        status_.set(fmt::format("{}, {}", toText(node.format().size), isRead ? "being read" : "nobody is reading"));
        node.offer(offered_.get());
        std::optional<LentFrame> frame = next_.take();
        if (frame && isRead) node.send(std::move(*frame));
        if (!isRead) node.forgetFrame();
        connection.run(isRead ? kFlowingSeconds : kIdleSeconds);
        if (node.stream().hasEnded()) throw Failure("PipeWire has closed the source");
    }
}

}  // namespace pvj
