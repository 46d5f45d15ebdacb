#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "media/clips/clip.hpp"

namespace pvj {

/// Opens clips on the graphics card, and knows for which formats the card can be trusted. All streams share one, from
/// their own threads.
///
/// The first clip of a format is decoded by the card and by the processor, until several frames that are not plain
/// have been the same in every sample. A format that has differed once is refused from then on.
class HardwareDecoders {
public:
    /// It may block, and throws Failure with the cause.
    using Opener = std::function<std::unique_ptr<Clip>(const SourceSpec&)>;

    /// With this machine's card, which is opened when the first clip is.
    HardwareDecoders();
    HardwareDecoders(Opener onCard, Opener inSoftware)
        : onCard_(std::move(onCard)), inSoftware_(std::move(inSoftware)) {}

    /// `format` is the clip's `hardwareFormat`. The call may block, and throws Failure with the cause.
    std::unique_ptr<Clip> open(const SourceSpec& source, const std::string& format);
    /// Holds one frame of the card's against software's. Returns whether the format is trusted now.
    bool compare(const std::string& format, const VideoFrame& onCard, const VideoFrame& inSoftware);
    /// Empty unless the format is distrusted.
    std::string refusalOf(const std::string& format) const;

private:
    struct Record {
        int tellingMatches = 0;
        bool hasDiffered = false;

        bool isTrusted() const;
    };

    Record recordOf(const std::string& format) const;
    void compareFirstFrames(Clip& onCard, const SourceSpec& source, const std::string& format);

    const Opener onCard_, inSoftware_;
    std::mutex trialMutex_;     ///< Held during a comparison, so that clips of one format share it.
    mutable std::mutex mutex_;  ///< For the records.
    std::map<std::string, Record> records_;
};

}  // namespace pvj
