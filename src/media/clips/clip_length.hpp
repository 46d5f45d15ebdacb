#pragma once

#include "media/demuxer.hpp"

namespace pvj {

/// Where a clip ends. The header's length may be the sound's, or rounded, and a loop has to end exactly where its last
/// frame does. So this reads the packets of the last ten seconds, or if a seek finds none there, all of them. In an
/// MP4 or a MOV it first tries those from the last key frame on.
class ClipLength {
public:
    /// Leaves the demuxer rewound. Throws Failure for a file that is cut short.
    explicit ClipLength(av::Demuxer& demuxer);

    /// In seconds, given the time at which its first frame is shown.
    double from(double firstFrameSeconds) const;

private:
    void readToEnd(av::Demuxer& demuxer);
    void add(const AVPacket& packet, double tick);

    // All times are in seconds, on the clip's own clock.
    double frameSeconds_;
    double firstDecoded_ = 0;
    std::optional<double> lastDecoded_;
    double decodedEnd_ = 0;
    std::optional<double> shownEnd_;
    double anyStreamsEnd_ = 0;
    /// AVI and MPEG program streams say when a frame is decoded, but not always when it is shown.
    bool lacksShowTimes_ = false;
};

}  // namespace pvj
