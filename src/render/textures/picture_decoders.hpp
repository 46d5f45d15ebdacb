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
    std::size_t pixelLimit = 0;        ///< What it was decoded under.
};

/// Decodes pictures on workers, only a few at a time so that the frame keeps a core.
///
/// Each lane has its own limit, so a decode never waits for those of another lane. A decode that has run for long is
/// most likely waiting for its disk, so it no longer counts against the limit, and other folders go on. Its own folder
/// never has more than the limit, or a stalled disk would take every thread.
class PictureDecoders {
public:
    enum class Lane {
        Usual,   ///< Two at a time.
        Urgent,  ///< One at a time, with the priority of the frame. Of a large JPEG it makes only a draft.
        Spare,   ///< One at a time.
    };

    PictureDecoders(const SourceProvider& provider, Log& log)
        : provider_(provider), log_(log), workers_(log), urgentWorkers_(log) {}

    /// How many decodes are running there, without those that seem stuck.
    std::ptrdiff_t working(Lane lane) const;
    /// Whether any decode could start now.
    bool hasRoom(Lane lane) const;
    /// Whether this one could, given that there is room.
    bool admits(const SourceSpec& source, Lane lane) const;
    void start(const SourceSpec& source, std::size_t maxPixels, Lane lane);
    std::vector<DecodedPicture> takeFinished();

    /// On the calling thread.
    DecodedPicture decodeNow(const SourceSpec& source, std::size_t maxPixels) const;

private:
    struct Running {
        Lane lane = Lane::Usual;
        double startedAt = 0;
    };

    const SourceProvider& provider_;
    Log& log_;
    std::map<SourceSpec, Running> running_;
    Mailbox<DecodedPicture> finished_{0};
    WorkerPool workers_;
    WorkerPool urgentWorkers_;  ///< A thread whose priority has been lowered cannot raise it again.
};

}  // namespace pvj
