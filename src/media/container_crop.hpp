#pragma once

#include <map>
#include <optional>

#include "media/ffmpeg_messages.hpp"
#include "picture/video_frame.hpp"

struct AVFormatContext;
struct AVStream;

namespace pvj {

/// Finds the crop that a container asks for: a MOV's or MP4's clean aperture, or Matroska's PixelCrop.
///
/// FFmpeg before 7.1 passes over both. There, libmatroska reads the second, and FFmpeg's log tells where it met the box
/// of the first. So one of these must live on the thread that opens the file, while the file opens.
class ContainerCrop {
public:
    ContainerCrop();

    /// Nothing if the file asks for no crop. A file's size for display means the part that is kept. Where FFmpeg has
    /// fitted that size to the whole frame, this also corrects the shape of the stream's pixels.
    std::optional<PixelBox> find(const std::string& path, AVFormatContext& container, AVStream& stream) const;

private:
    struct TrackBoxes {
        std::optional<std::int64_t> apertureAt;  ///< The place in the file of the box's content.
        bool hasPixelShape = false;
    };

    void hear(const av::Message& message);

    std::map<int, TrackBoxes> tracks_;  ///< By the stream's index.
    av::MessageListener listener_;
};

}  // namespace pvj
