#include "media/pipewire/node_reader.hpp"

#include "base/diagnostics.hpp"
#include "base/system/signals.hpp"
#include "base/system/system.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "media/clips/frame_planes.hpp"
#include "media/pipewire/stream.hpp"

extern "C" {
#include <libavutil/imgutils.h>
}

namespace pvj {
namespace {

constexpr double kFirstFrameSeconds = 3;
constexpr std::uint32_t kLongestNodeSide = 8192;

/// The formats that have one plane, the cheapest first. Programs give the first four, and webcams the last two.
constexpr std::array<std::pair<spa_video_format, AVPixelFormat>, 8> kNodeFormats{{
    {SPA_VIDEO_FORMAT_RGBA, AV_PIX_FMT_RGBA},
    {SPA_VIDEO_FORMAT_BGRA, AV_PIX_FMT_BGRA},
    {SPA_VIDEO_FORMAT_RGBx, AV_PIX_FMT_RGB0},
    {SPA_VIDEO_FORMAT_BGRx, AV_PIX_FMT_BGR0},
    {SPA_VIDEO_FORMAT_RGB, AV_PIX_FMT_RGB24},
    {SPA_VIDEO_FORMAT_BGR, AV_PIX_FMT_BGR24},
    {SPA_VIDEO_FORMAT_YUY2, AV_PIX_FMT_YUYV422},
    {SPA_VIDEO_FORMAT_UYVY, AV_PIX_FMT_UYVY422},
}};

struct NodeLayout {
    AVPixelFormat pixels = AV_PIX_FMT_NONE;
    Size size;
    int rowBytes = 0;

    /// GStreamer names no stride, and pads its rows to four bytes.
    int usualStride() const { return (rowBytes + 3) / 4 * 4; }
};

/// Nothing for a format that was not asked for, or that is too large.
std::optional<NodeLayout> layoutOfNode(const spa_video_info_raw& format) {
    const auto* known = std::ranges::find(kNodeFormats, format.format, &decltype(kNodeFormats)::value_type::first);
    const auto [width, height] = format.size;
    if (known == kNodeFormats.end() || std::min(width, height) == 0 || std::max(width, height) > kLongestNodeSide)
        return std::nullopt;
    const Size size{static_cast<int>(width), static_cast<int>(height)};
    return NodeLayout{
        .pixels = known->second, .size = size, .rowBytes = av_image_get_linesize(known->second, size.width, 0)};
}

/// Null unless the buffer holds a whole frame.
av::Frame copyOfBuffer(const spa_data& buffer, const NodeLayout& layout) {
    av::Frame frame(av_frame_alloc());
    frame->format = layout.pixels;
    frame->width = layout.size.width;
    frame->height = layout.size.height;

    // The other program can still write these, so they are read once.
    const spa_chunk chunk = *buffer.chunk;
    const int rowBytes = layout.rowBytes;
    const int stride = chunk.stride > 0 ? chunk.stride : layout.usualStride();
    const std::int64_t bytes = std::int64_t{stride} * (frame->height - 1) + rowBytes;
    const bool isWhole = stride >= rowBytes && chunk.size >= bytes && chunk.offset + bytes <= buffer.maxsize;
    if (!isWhole || (chunk.flags & SPA_CHUNK_FLAG_CORRUPTED) != 0 || av_frame_get_buffer(frame.get(), 0) < 0)
        return nullptr;
    av_image_copy_plane(frame->data[0], frame->linesize[0],
                        static_cast<const std::uint8_t*>(buffer.data) + chunk.offset, stride, rowBytes, frame->height);
    return frame;
}

/// Where no matrix is named, programs choose one by the size, as players do. USB cameras are BT.601 at every size.
ColorCoding codingOfNode(const spa_video_info_raw& format, bool isDevice) {
    if (format.format != SPA_VIDEO_FORMAT_YUY2 && format.format != SPA_VIDEO_FORMAT_UYVY)
        return {.matrix = ColorCoding::Matrix::Gbr, .fullRange = true};
    ColorCoding coding{.fullRange = format.color_range == SPA_VIDEO_COLOR_RANGE_0_255};
    if (format.color_matrix == SPA_VIDEO_COLOR_MATRIX_BT709) coding.weights = kBt709Weights;
    if (!isDevice && format.color_matrix != SPA_VIDEO_COLOR_MATRIX_BT601)
        coding.usualWeights =
            usualWeightsAt({static_cast<int>(format.size.width), static_cast<int>(format.size.height)});
    return coding;
}

/// By its name, or failing that by its name or description in any letter case.
std::optional<pipewire::VideoNode> nodeCalled(const std::vector<pipewire::VideoNode>& nodes, const std::string& name) {
    auto found = std::ranges::find(nodes, name, &pipewire::VideoNode::name);
    if (found == nodes.end()) {
        found = std::ranges::find_if(nodes, [&name](const pipewire::VideoNode& node) {
            return sameName(node.name, name) || sameName(node.description, name);
        });
    }
    return found != nodes.end() && !name.empty() ? std::optional(*found) : std::nullopt;
}

/// A link to one node, for as long as that lasts.
class NodeLink {
public:
    NodeLink(pipewire::Connection& connection, pipewire::VideoNode node) : node_(std::move(node)) {
        pipewire::Descriptions formats;
        for (const auto& format : kNodeFormats) formats.addFormat(format.first);
        const std::map<std::string, std::string> properties{{PW_KEY_MEDIA_CATEGORY, "Capture"},
                                                            {PW_KEY_NODE_NAME, "portalvj-input"},
                                                            {PW_KEY_TARGET_OBJECT, node_.serial},
                                                            {"node.dont-fallback", "true"}};
        stream_.emplace(connection, properties, PW_DIRECTION_INPUT, formats,
                        pipewire::Stream::Handlers{.onFormat = [this](const auto& agreed) { agreeOn(agreed); },
                                                   .onBuffer = [this](spa_buffer& buffer) { read(buffer.datas[0]); }});
    }

    const std::string& serial() const { return node_.serial; }
    bool hasEnded() const { return stream_->hasEnded(); }
    /// Null unless a new one has come.
    std::shared_ptr<VideoFrame> takeFrame() {
        if (!copied_) return nullptr;
        std::shared_ptr<VideoFrame> frame = planes_.take(std::move(copied_), codingOfNode(format_, node_.isDevice));
        frame->time = steadySeconds();
        return frame;
    }

private:
    void agreeOn(const spa_video_info_raw& agreed) {
        format_ = agreed;
        copied_.reset();
        layout_ = layoutOfNode(agreed);
        if (!layout_) return;
        // GStreamer says how large its buffers must be only after it has appeared. Given empty ones, it crashes.
        pipewire::Descriptions buffers;
        buffers.addBuffersToRead(layout_->rowBytes * layout_->size.height,
                                 layout_->usualStride() * layout_->size.height);
        stream_->describe(buffers);
    }
    void read(const spa_data& buffer) {
        if (layout_) copied_ = copyOfBuffer(buffer, *layout_);
    }

    pipewire::VideoNode node_;
    spa_video_info_raw format_{};
    std::optional<NodeLayout> layout_;
    av::Frame copied_;
    FramePlanes planes_;
    std::optional<pipewire::Stream> stream_;
};

}  // namespace

NodeReader::NodeReader(std::string name) : name_(std::move(name)) {
    thread_ = std::jthread([this](const std::stop_token& stop) {
        lowerThreadPriority();
        while (!stop.stop_requested()) {
            try {
                follow(stop);
            } catch (const std::exception& error) {
                publish({.problem = error.what()});
            }
            sleepUnlessStopped(1, stop);
        }
    });
}

void NodeReader::follow(const std::stop_token& stop) {
    constexpr double kPollSeconds = 0.05;
    pipewire::Connection connection;
    std::optional<NodeLink> link;
    while (!stop.stop_requested()) {
        connection.run(kPollSeconds);
        if (!connection.hasListed()) continue;
        const std::optional<pipewire::VideoNode> node = nodeCalled(connection.videoSources(), name_);
        if (!node) {
            link.reset();
            publish({.problem = "PipeWire has no video source of that name; it shows when there is one"});
        } else if (!isInUse()) {
            link.reset();
            publish({});
        } else if (!link || link->serial() != node->serial) {
            link.emplace(connection, *node);
            publish({});
        } else if (link->hasEnded()) {
            throw Failure("PipeWire has ended the link to it, as it does unless the source offers RGB, YUY2 or UYVY");
        } else if (std::shared_ptr<VideoFrame> frame = link->takeFrame()) {
            publish({.frame = std::move(frame)});
        }
    }
}

void NodeReader::publish(State state) {
    const std::scoped_lock lock(mutex_);
    std::swap(state_, state);
    // The show asks for a broken source only now and then. A link before its next try would be dropped unused, and some
    // sources serve only one link.
    if (!state_.problem.empty()) use_ = {};
    changed_.notify_all();
}

bool NodeReader::isInUse() {
    const std::scoped_lock lock(mutex_);
    return use_.lastsAt(steadySeconds());
}

NodeReader::State NodeReader::newest() {
    const std::scoped_lock lock(mutex_);
    if (state_.problem.empty()) use_.noteUse(steadySeconds());
    return state_;
}

std::string NodeReader::problem() {
    const std::scoped_lock lock(mutex_);
    return state_.problem;
}

std::shared_ptr<const VideoFrame> NodeReader::awaitFrame() {
    std::unique_lock lock(mutex_);
    const double deadline = steadySeconds() + kFirstFrameSeconds;
    if (state_.problem.empty()) use_.noteUse(steadySeconds());
    while (!state_.frame && state_.problem.empty()) {
        if (steadySeconds() > deadline || stopRequested())
            throw Failure(
                "it sends no frames; a GStreamer pipeline may need `identity drop-allocation=true` before its "
                "pipewiresink on Debian 12, and must not have that on Debian 13");
        use_.noteUse(steadySeconds());
        changed_.wait_for(lock, std::chrono::milliseconds(50));
    }
    if (!state_.frame) throw Failure(state_.problem);
    return state_.frame;
}

}  // namespace pvj
