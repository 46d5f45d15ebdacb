#pragma once

#include <unordered_map>

#include "base/threads/file_watcher.hpp"
#include "picture/picture_loader.hpp"
#include "render/textures/picture_decoders.hpp"
#include "render/textures/picture_upload.hpp"

namespace pvj {

struct PictureBudget {
    std::size_t memoryBytes = 320U << 20U;
    std::size_t uploadBytesPerFrame = 4U << 20U;
    std::size_t maxPixels = 0;  ///< Of one picture. Pictures get fewer when many have to share the memory.
    bool blocking = false;      ///< For rendering to a file: `request` returns only once the picture is there.
    std::size_t atHandBytes = 384U << 20U;  ///< On top of `memoryBytes`, for pictures that are only kept at hand.

    static PictureBudget live(Size output);
    static PictureBudget offline(Size output);
};

/// Keeps the pictures that are asked for as textures, within a budget of memory. What moves is kept as its first frame.
///
/// A picture is decoded on a worker, uploaded a slice a frame, and then ready. It is decoded again when its file
/// changes or its share of the memory does, and the old texture is shown until the new one is whole. It belongs to one
/// thread, whose GL context must be current.
///
/// A picture that is kept at hand, and that nothing has asked for, is decoded only while there is no other work. Such
/// pictures share a memory of their own, so they may be drafts: smaller than they will be once they are asked for.
class PictureCache : public PictureLoader {
public:
    /// Without a watcher, changed files go unnoticed.
    PictureCache(const SourceProvider& provider, PictureBudget budget, Log& log, FileWatcher* watcher = nullptr);

    PictureStatus request(const SourceSpec& source, Need need) override;
    /// In each frame in which the picture is to stay at hand, the most important first.
    void keepAtHand(const SourceSpec& source);
    /// Once a frame, after all requests.
    void update();
    /// Null unless it is in memory. Valid until the next `update`.
    const PictureTexture* find(const SourceSpec& source) const;
    /// For a source that has failed while it played. It counts as broken until it decodes again.
    void markStopped(const SourceSpec& source);
    /// Drops the picture at once, whatever room there is.
    void forget(const SourceSpec& source);

    // These are about the frame that was last updated.
    /// In the next frame the picture counts as loading for what needs it now, unless it is on show already.
    void holdBack(const SourceSpec& source);
    /// Whether the picture was needed, and not given.
    bool isAwaited(const SourceSpec& source) const;
    /// Whether a picture that was asked for is being decoded or uploaded.
    bool isBusy() const { return isBusy_; }

    void setBudget(PictureBudget budget) { budget_ = budget; }
    const PictureBudget& budget() const { return budget_; }
    std::size_t residentBytes() const { return residentBytes_; }
    std::size_t uploadedLastFrame() const { return uploaded_; }

private:
    enum class Work { None, Decoding, Uploading };
    /// All times are frame numbers.
    struct Fault {
        std::int64_t retryAt = 0;
        std::int64_t retryFrames = 0;
        bool hidesTexture = false;  ///< Otherwise a texture that is still in memory plays on.
    };
    struct Entry {
        std::int64_t serial = 0;  ///< In the order of first asking.
        std::int64_t wantedAt = -1, neededAt = -1;
        std::int64_t wantedSince = -1;  ///< With no frame left out.
        std::int64_t atHandAt = -1;
        std::int64_t placeAtHand = 0;             ///< Lower for the more important.
        std::optional<std::int64_t> givenAt;      ///< When it was last needed and ready.
        std::optional<std::int64_t> urgentSince;  ///< When it was needed with no warning, until it is there.
        std::int64_t heldBackAt = -1;
        Work work = Work::None;
        std::optional<Fault> fault;
        std::unique_ptr<PictureUpload> upload;  ///< While it is uploading.
        std::unique_ptr<PictureTexture> texture;
        Revision decodedRevision = 0;
        bool hasChanged = false;     ///< Its file differs from that revision.
        bool isReduced = false;      ///< Its file has more pixels.
        std::size_t pixelLimit = 0;  ///< What it was last decoded under.
        bool isDraft = false;        ///< That was less than its share, to save time or because it was only at hand.
    };
    using Entries = std::unordered_map<SourceSpec, Entry, SourceHash>;

    using Lane = PictureDecoders::Lane;

    Entry& entryOf(const SourceSpec& source);
    bool isOnlyAtHand(const Entry& entry) const { return entry.atHandAt == frame_ && entry.wantedAt != frame_; }
    bool isUrgent(const Entry& entry) const;
    void loadNow(const SourceSpec& source, Entry& entry);
    void accept(DecodedPicture decoded);
    void upload(Entry& entry, std::size_t maxBytes);
    void uploadSome();
    void checkForChangedFiles();
    bool needsDecoding(const Entries::value_type& picture, std::size_t pixelShare) const;
    void startDecoding();
    void startUrgentDecoding(std::size_t pixelShare);
    void startDecodingAtHand();
    void start(Entries::value_type& picture, std::size_t maxPixels, Lane lane);
    std::size_t pixelShareAtHand() const;
    std::size_t bytesOnlyAtHand() const;
    void shrinkAtHand();
    void evict();
    /// False if none may go.
    bool evictOldest(const std::function<bool(const Entries::value_type&)>& mayGo);

    PictureBudget budget_;
    std::optional<FileWatcher::Watch> watch_;
    Entries entries_;
    std::int64_t frame_ = 0, lastSerial_ = 0;
    std::size_t residentBytes_ = 0, uploaded_ = 0;
    std::int64_t countAtHand_ = 0;  ///< In this frame.
    bool isBusy_ = false;
    ProgramCache programs_;
    FrameConverter converter_{programs_, FrameConverter::Scale::Shrinks};
    PictureDecoders decoders_;
};

}  // namespace pvj
