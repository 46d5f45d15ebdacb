#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "media/ffmpeg.hpp"
#include "picture/source_spec.hpp"

namespace pvj::av {

/// Whether FFmpeg takes a file that starts so for an animated PNG.
bool isAnimatedPng(std::string_view fileStart);

/// The packets of one stream in a local file or a camera. Playlists and references to URLs are refused. Every call may
/// block and throw Failure.
class Demuxer {
public:
    Demuxer(const SourceSpec& source, AVMediaType kind);

    /// Null at the end.
    Packet next();
    /// `next` then gives the very first packet.
    void rewind();
    /// `next` then gives a key frame from about that stamp, or null if it finds none by then. Where a container has no
    /// index, that frame may be shown later than the stamp.
    void seek(std::int64_t stamp);

    AVFormatContext& container() const { return *container_; }
    AVStream& stream() const { return *container_->streams[index_]; }
    /// Seconds from one stamp to the next.
    double tick() const { return av_q2d(stream().time_base); }
    /// The usual seconds from one frame to the next.
    double frameSeconds() const;
    /// The part of a frame of that size which the container wants shown. Nothing for all of it.
    std::optional<PixelBox> cropOf(Size frame) const { return frame == croppedFrom_ ? crop_ : std::nullopt; }
    const std::string& path() const { return path_; }
    bool isCamera() const { return isCamera_; }
    /// A file of one picture, such as a BMP.
    bool isStill() const;
    /// As MOV and MP4 do. A seek then always finds the last key frame before its stamp.
    bool listsEveryFrame() const;

private:
    /// Returns FFmpeg's result. Throws Failure for a camera that has stalled.
    int read(AVPacket& packet);
    void keepPalette(AVPacket& packet);
    void dropFalseShowTime(AVPacket& packet);
    void prepareSeek();

    std::unique_ptr<AVFormatContext, Deleter<AVFormatContext, avformat_close_input>> container_;
    int index_ = 0;
    std::string path_;
    bool isCamera_;
    std::optional<PixelBox> crop_;
    Size croppedFrom_;
    std::optional<std::int64_t> keyWantedBy_;  ///< The stamp of a seek, until a key frame has come.
    bool hasRead_ = false;
    std::vector<std::uint8_t> palette_;
    bool hasFalseShowTimes_ = false;
};

}  // namespace pvj::av
