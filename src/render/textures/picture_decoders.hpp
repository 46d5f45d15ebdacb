#pragma once

#include <map>
#include <optional>

#include "base/files.hpp"
#include "base/threads/mailbox.hpp"
#include "base/threads/worker_pool.hpp"
#include "picture/source_provider.hpp"

namespace pvj {

struct DecodedPicture {
    SourceSpec source;
    Revision revision = 0;             ///< Of the file that it was read from.
    std::optional<Picture> picture{};  ///< Unset if it is broken, which has been reported.
};

/// Decodes pictures on workers, two at a time so that the frame keeps a core.
///
/// A decode that has run for long is most likely waiting for its disk, so it no longer counts against the two, and
/// other folders go on. Its own folder never has more than two, or a stalled disk would take every thread.
class PictureDecoders {
public:
    PictureDecoders(const SourceProvider& provider, Log& log) : provider_(provider), log_(log), workers_(log) {}

    /// Whether any decode could start now.
    bool hasRoom() const;
    /// Whether this one could, given that there is room.
    bool admits(const SourceSpec& source) const;
    void start(const SourceSpec& source, std::size_t maxPixels);
    std::vector<DecodedPicture> takeFinished();

    /// On the calling thread.
    DecodedPicture decodeNow(const SourceSpec& source, std::size_t maxPixels) const;

private:
    const SourceProvider& provider_;
    Log& log_;
    std::map<SourceSpec, double> startedAt_;  ///< Of the running decodes.
    Mailbox<DecodedPicture> finished_{0};
    WorkerPool workers_;
};

}  // namespace pvj
