#pragma once

#include <map>

#include "picture/clip_at_hand.hpp"
#include "picture/source_provider.hpp"
#include "render/textures/clip_budget.hpp"
#include "render/textures/clip_painter.hpp"
#include "render/textures/stream_closer.hpp"

namespace pvj {

/// Keeps what may be launched ready to start. Engine thread only.
///
/// The picture cache holds each still, and each clip's first frame. This class adds two things for clips. A run that
/// starts elsewhere than on the first frame gets a small picture of its start. And as many clips as the memory allows
/// get a decoder that waits at the start with a few frames ready, which a player takes over at the launch.
class ClipStarts {
public:
    /// Either may be null.
    struct Start {
        std::unique_ptr<VideoStream> stream{};
        std::shared_ptr<const PictureTexture> picture{};
    };

    ClipStarts(PictureCache& cache, const SourceProvider& provider, ProgramCache& programs, Log& log)
        : cache_(cache), provider_(provider), painter_(programs), closer_(log) {}

    /// Most important first. The list holds until the next one.
    void setList(std::span<const ClipAtHand> list);
    const std::vector<ClipAtHand>& list() const { return list_; }
    /// Once a frame, after the cache's update. Without `hasRoom` it starts only the work that a launch is waiting for.
    void update(std::size_t memoryBytes, bool hasRoom);
    /// What there is for a run that starts at that position, in seconds.
    Start take(const SourceSpec& source, Revision revision, double position, bool goesBackwards);
    /// Whether everything in the list is as ready as it will get.
    bool isSettled() const { return isSettled_; }

private:
    using Key = std::tuple<SourceSpec, double, bool>;
    struct Entry {
        ClipAtHand clip;
        Revision revision = 0;
        ClipSpan span{};      ///< From its start to the clip's end. Its duration is 0 unless it is known to be a clip.
        double position = 0;  ///< Of its start.
        ClipDemand demand{};
        double aspect = 1;
        std::int64_t restsUntil = 0;  ///< The frame before which it opens no decoder, unless it is launched.
        std::int64_t openedAt = 0;
        bool mayKeepStream = false;
        bool isStreamReady = false;
        bool hasFailed = false;
        std::unique_ptr<VideoStream> stream{};
        std::shared_ptr<PictureTexture> picture{};

        bool needsPicture() const { return position > 0; }
        bool lacksPicture() const { return needsPicture() && !picture && !hasFailed; }
    };

    void followFile(Entry& entry);
    void chooseStreams(std::size_t memoryBytes);
    void open(Entry& entry, bool isAwaited);
    /// Returns whether it has painted a picture.
    bool collect(Entry& entry, bool mayPaint);

    PictureCache& cache_;
    const SourceProvider& provider_;
    ClipPainter painter_;
    std::vector<ClipAtHand> list_;
    std::map<Key, Entry> entries_;
    std::vector<Entry*> inOrder_;
    std::int64_t frame_ = 0;
    bool isSettled_ = true;
    StreamCloser closer_;
};

}  // namespace pvj
