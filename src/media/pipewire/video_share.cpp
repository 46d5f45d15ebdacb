#include "media/pipewire/video_share.hpp"

#include <cstring>

#include "base/diagnostics.hpp"
#include "base/system/system.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "media/pipewire/stream.hpp"

namespace pvj {
namespace {

/// Each once, in their order. An empty one is left out.
template <typename Item>
std::vector<Item> withoutRepeats(std::initializer_list<Item> items) {
    std::vector<Item> kept;
    for (const Item& item : items) {
        if (item != Item{} && std::ranges::find(kept, item) == kept.end()) kept.push_back(item);
    }
    return kept;
}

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
                                                   .onBuffer = [this](spa_buffer& buffer) { fill(buffer); }});
    }

    const pipewire::Stream& stream() const { return *stream_; }
    VideoShare::Wanted agreed() const { return agreed_; }

    /// A new offer makes PipeWire agree on a format again, and that can end GStreamer's reader. So an offer waits until
    /// the last reader has been gone for a moment. A further reader would share the agreed format in any case.
    void offer(VideoShare::Format format, double now) {
        constexpr double kGoneSeconds = 1;
        if (stream_->isFlowing()) readUntil_ = now + kGoneSeconds;
        if (format == format_ || now < readUntil_) return;
        format_ = format;
        pipewire::Descriptions formats;
        describeFormats(formats);
        stream_->describe(formats);
    }

    /// A frame that was asked for before the format changed is dropped.
    void send(LentFrame frame) {
        if (frame.size != agreed_.size || frame.order != agreed_.order) return;
        frame_ = std::move(frame);
        stream_->sendFrame();
    }
    /// The next reader must not get a picture from long ago.
    void forgetFrame() { frame_.reset(); }

private:
    /// OBS lists only the fixed ones. What has been agreed stays among them.
    void describeFormats(pipewire::Descriptions& formats) const {
        const VideoShare::Format agreed{.size = agreed_.size,
                                        .framesASecond = static_cast<int>(std::lround(agreed_.framesASecond))};
        // To try it: gst-launch-1.0 pipewiresrc target-object=portalvj ! videoconvert ! autovideosink
        const auto sizes = withoutRepeats<Size>({format_.size, agreed.size, {1920, 1080}, {1280, 720}});
        const auto rates = withoutRepeats({format_.framesASecond, agreed.framesASecond, 60, 50, 30});
        const std::initializer_list<spa_video_format> allPixels{SPA_VIDEO_FORMAT_RGBA, SPA_VIDEO_FORMAT_BGRx};
        for (const spa_video_format pixels : allPixels) {
            for (const Size size : sizes) {
                for (const int rate : rates) formats.addFormat(pixels, size, rate);
            }
        }
        formats.addAnySizeAndRate(allPixels, format_.size, format_.framesASecond);
    }

    void agreeOn(const spa_video_info_raw& agreed) {
        const spa_fraction rate = agreed.framerate;
        agreed_ = {.size = {static_cast<int>(agreed.size.width), static_cast<int>(agreed.size.height)},
                   .framesASecond = rate.denom > 0 ? static_cast<double>(rate.num) / rate.denom : 0,
                   .order = agreed.format == SPA_VIDEO_FORMAT_RGBA ? LentFrame::Order::Rgba : LentFrame::Order::Bgra};
        frame_.reset();
        pipewire::Descriptions buffers;
        buffers.addBuffersToFill(agreed_.size);
        buffers.addHeader();
        stream_->describe(buffers);
    }

    void fill(spa_buffer& buffer) {
        spa_data& plane = buffer.datas[0];
        const std::size_t bytes = agreed_.size.area() * 4;
        const bool isFilled = frame_ && bytes <= plane.maxsize;
        if (isFilled) std::memcpy(plane.data, frame_->bytes.get(), bytes);
        plane.chunk->offset = 0;
        plane.chunk->size = isFilled ? static_cast<std::uint32_t>(bytes) : 0;
        plane.chunk->stride = agreed_.size.width * 4;
        stamp(buffer);
    }

    /// In nanoseconds on the monotonic clock, as a camera's stamps are. They always rise, even if a frame goes twice.
    void stamp(spa_buffer& buffer) {
        auto* header =
            static_cast<spa_meta_header*>(spa_buffer_find_meta_data(&buffer, SPA_META_Header, sizeof(spa_meta_header)));
        if (header == nullptr) return;
        const std::int64_t drawnAt = floorToInt((frame_ ? frame_->time : steadySeconds()) * 1e9);
        lastStamp_ = std::max(drawnAt, lastStamp_ + 1);
        *header = {.flags = 0, .offset = 0, .pts = lastStamp_, .dts_offset = 0, .seq = buffersSent_++};
    }

    VideoShare::Format format_;
    VideoShare::Wanted agreed_;
    double readUntil_ = 0;
    std::int64_t lastStamp_ = 0;
    std::uint64_t buffersSent_ = 0;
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
            wanted_.set({});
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
        wanted_.set(isRead ? std::optional(node.agreed()) : std::nullopt);
        status_.set(isRead ? toText(node.agreed().size) + ", being read"
                           : toText(offered_.get().size) + ", nobody is reading");
        node.offer(offered_.get(), steadySeconds());
        std::optional<LentFrame> frame = next_.take();
        if (frame && isRead) node.send(std::move(*frame));
        if (!isRead) node.forgetFrame();
        connection.run(isRead ? kFlowingSeconds : kIdleSeconds);
        if (node.stream().hasEnded()) throw Failure("PipeWire has closed the source");
    }
}

}  // namespace pvj
