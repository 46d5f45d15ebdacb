#pragma once

#include <array>
#include <memory>
#include <unordered_map>

#include "base/mailbox.hpp"
#include "base/worker.hpp"
#include "gl/objects.hpp"
#include "picture/picture.hpp"
#include "render/textures/clip_players.hpp"

namespace pvj {

struct PictureBudget {
    std::size_t memoryBytes = 320U << 20U;
    std::size_t uploadBytesPerFrame = 4U << 20U;
    std::size_t maxPixels = 0;  ///< Of one picture. Pictures get fewer when many have to share the memory.
    bool blocking = false;      ///< For rendering to a file: `want` returns only once the picture is there.

    static PictureBudget live(Size output);
    static PictureBudget offline(Size output);
};

/// Pictures as textures. Decodes on threads of its own, again when a file changes, and uploads a slice a frame.
/// Frame thread only.
class PictureCache : public PictureLoader {
public:
    PictureCache(const PictureSource& source, PictureBudget budget, Log& log);

    PictureStatus request(const std::string& path, Need need) override;
    /// Once a frame, after the show has said what it wants.
    void update();
    /// After `update`: the plan with each clip's first frame replaced by the frame of its moment.
    FramePlan withClips(FramePlan plan);
    void setBudget(PictureBudget budget) { budget_ = budget; }
    void useShaders(const ShaderFiles& files) { clips_.useShaders(files); }

    /// Of a picture that was reported ready in this frame.
    const PictureTexture& operator[](PictureId id) const {
        return (id & ClipPlayers::kIdMark) != 0 ? clips_[id] : *byId_.at(id)->ready;
    }
    std::size_t residentBytes() const { return residentBytes_; }
    std::size_t uploadedLastFrame() const { return uploaded_; }

private:
    struct Upload {
        Picture picture;
        std::unique_ptr<PictureTexture> destination;
        int level = 0, row = 0;
    };
    struct Entry {
        const std::string* path = nullptr;
        PictureId id = 0;
        std::int64_t wantedAt = -1, neededAt = -1;  ///< Frame numbers.
        std::optional<std::int64_t> brokenAt;
        std::int64_t retryFrames = 0;
        std::size_t pixelLimit = 0;  ///< What it was last decoded under.
        Revision decoded = 0, onDisk = 0;
        bool reduced = false;
        bool decoding = false;
        /// A clip that failed while it played. Its first frame stays, as plans may still name it.
        bool stopped = false;
        std::unique_ptr<Upload> upload;
        std::unique_ptr<PictureTexture> ready;
    };
    struct Decoded {
        std::string path;
        Revision revision = 0;
        std::optional<Picture> picture;
        std::size_t decoder = 0;
    };

    Decoded decode(const std::string& path, std::size_t maxPixels, std::size_t decoder) const;
    void accept(Decoded decoded);
    void upload(Entry& entry, std::size_t maxBytes);
    bool needsDecoding(const Entry& entry, std::size_t pixelShare) const;
    void lookForChanges();
    void startDecoding();
    void evict();

    const PictureSource& source_;
    PictureBudget budget_;
    Log& log_;
    std::unordered_map<std::string, Entry> entries_;
    std::unordered_map<PictureId, Entry*> byId_;
    PictureId lastId_ = 0;
    ClipPlayers clips_;

    std::int64_t frame_ = 0;
    std::size_t residentBytes_ = 0, uploaded_ = 0;
    Mailbox<Decoded> decoded_{16};
    Mailbox<std::unordered_map<std::string, Revision>> revisions_{16};
    std::array<bool, 2> busy_{};
    std::array<Worker, 2> decoders_;  ///< Last, so that they stop before what they use goes.
};

}  // namespace pvj
