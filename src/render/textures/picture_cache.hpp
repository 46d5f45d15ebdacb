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

    static PictureBudget live(Size output);
    static PictureBudget offline(Size output);
};

/// Keeps the pictures that are asked for as textures, within a budget of memory. What moves is kept as its first frame.
///
/// A picture is decoded on a worker, uploaded a slice a frame, and then ready. It is decoded again when its file
/// changes or its share of the memory does, and the old texture is shown until the new one is whole. It belongs to one
/// thread, whose GL context must be current.
class PictureCache : public PictureLoader {
public:
    /// Without a watcher, changed files go unnoticed.
    PictureCache(const SourceProvider& provider, PictureBudget budget, Log& log, FileWatcher* watcher = nullptr);

    PictureStatus request(const SourceSpec& source, Need need) override;
    /// Once a frame, after all requests.
    void update();
    /// Null unless it is in memory. Valid until the next `update`.
    const PictureTexture* find(const SourceSpec& source) const;
    /// For a source that has failed while it played. It counts as broken until it decodes again.
    void markStopped(const SourceSpec& source);
    /// Drops the picture at once, whatever room there is.
    void forget(const SourceSpec& source);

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
        Work work = Work::None;
        std::optional<Fault> fault;
        std::unique_ptr<PictureUpload> upload;  ///< While it is uploading.
        std::unique_ptr<PictureTexture> texture;
        Revision decodedRevision = 0;
        bool hasChanged = false;     ///< Its file differs from that revision.
        bool isReduced = false;      ///< Its file has more pixels.
        std::size_t pixelLimit = 0;  ///< What it was last decoded under.
    };
    using Entries = std::unordered_map<SourceSpec, Entry, SourceHash>;

    void loadNow(const SourceSpec& source, Entry& entry);
    void accept(DecodedPicture decoded);
    void upload(Entry& entry, std::size_t maxBytes);
    void checkForChangedFiles();
    bool needsDecoding(const Entries::value_type& picture, std::size_t pixelShare) const;
    void startDecoding();
    void evict();
    /// False if none may go.
    bool evictOldest(const std::function<bool(const Entries::value_type&)>& mayGo);

    PictureBudget budget_;
    std::optional<FileWatcher::Watch> watch_;
    Entries entries_;
    std::int64_t frame_ = 0, lastSerial_ = 0;
    std::size_t residentBytes_ = 0, uploaded_ = 0;
    ProgramCache programs_;
    FrameConverter converter_{programs_, FrameConverter::Scale::Shrinks};
    PictureDecoders decoders_;
};

}  // namespace pvj
