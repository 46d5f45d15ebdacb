#include "render/textures/picture_cache.hpp"

#include <fmt/core.h>

#include <limits>
#include <span>
#include <utility>

#include "base/system.hpp"

namespace pvj {
namespace {

constexpr std::size_t kBytesPerPixel = 6;  // RGBA and its mipmaps, rounded up
constexpr std::size_t kFewestPixels = 4096;
/// A file that was half copied, or on a stick that was pulled, gets another try: soon at first, then this seldom.
constexpr std::int64_t kFirstRetryFrames = 20;
constexpr std::int64_t kRetryFrames = 300;
constexpr std::int64_t kFramesBetweenLooks = 15;
/// Decoded pictures that may wait for their upload, outside the budget.
constexpr std::size_t kMaxUploads = 2;

std::size_t bytesOf(const std::unique_ptr<PictureTexture>& picture) {
    return picture ? picture->texture.size().area() * 16 / 3 : 0;
}

}  // namespace

PictureBudget PictureBudget::live(Size output) {
    // A portal is often larger than the screen, so a picture may have twice the screen's pixels.
    constexpr std::size_t kFullHd = Size{1920, 1080}.width * std::size_t{1080};
    const std::size_t pixels = std::clamp(output.area(), kFullHd, 4 * kFullHd);
    PictureBudget budget;
    budget.maxPixels = 2 * pixels;
    budget.memoryBytes = budget.memoryBytes / 2 * (1 + pixels / kFullHd);
    return budget;
}

PictureBudget PictureBudget::offline(Size output) {
    constexpr std::size_t kPhoto = 26'000'000;
    return {std::size_t{2} << 30U, 0, std::max(2 * output.area(), kPhoto), true};
}

PictureCache::PictureCache(const PictureSource& source, PictureBudget budget, Log& log)
    : source_(source), budget_(budget), log_(log), clips_(source, log), decoders_{Worker(log), Worker(log)} {}

PictureStatus PictureCache::request(const std::string& path, Need need) {
    const auto [place, isNew] = entries_.try_emplace(path);
    Entry& entry = place->second;
    if (isNew) byId_[entry.id = ++lastId_] = &entry;
    entry.path = &place->first;
    entry.wantedAt = frame_;
    if (need == Need::Now) entry.neededAt = frame_;

    if (budget_.blocking && need == Need::Now && !entry.ready && !entry.brokenAt) {
        std::size_t neededBytes = 0;
        for (const auto& other : entries_)
            neededBytes += other.second.neededAt >= frame_ - 1 ? bytesOf(other.second.ready) : 0;
        const std::size_t room = budget_.memoryBytes - std::min(neededBytes, budget_.memoryBytes);
        accept(decode(path, std::clamp(room / 8 / kBytesPerPixel, kFewestPixels, budget_.maxPixels), 0));
        upload(entry, std::numeric_limits<std::size_t>::max());
    }
    if (entry.ready && !entry.stopped) return {PictureStatus::State::Ready, entry.id, entry.ready->aspect};
    return {entry.brokenAt ? PictureStatus::State::Broken : PictureStatus::State::Loading, entry.id};
}

PictureCache::Decoded PictureCache::decode(const std::string& path, std::size_t maxPixels, std::size_t decoder) const {
    // Taken first, so that a save during the decoding counts as a change.
    const Revision revision = source_.revision(path);
    try {
        return {path, revision, source_.decode(path, maxPixels), decoder};
    } catch (const std::exception& error) {
        log_.warnOnce(fmt::format("skipping {}: {}", path, error.what()));
        return {path, revision, std::nullopt, decoder};
    }
}

void PictureCache::accept(Decoded decoded) {
    busy_[decoded.decoder] = false;
    Entry& entry = entries_.at(decoded.path);
    entry.decoding = false;
    entry.decoded = entry.onDisk = decoded.revision;
    if (decoded.picture) {
        entry.reduced = decoded.picture->reduced;
        entry.upload = std::make_unique<Upload>(Upload{std::move(*decoded.picture), nullptr});
    } else {
        entry.brokenAt = frame_;
        entry.retryFrames = std::clamp(2 * entry.retryFrames, kFirstRetryFrames, kRetryFrames);
    }
}

void PictureCache::upload(Entry& entry, std::size_t maxBytes) {
    if (!entry.upload || uploaded_ >= maxBytes) return;
    Upload& job = *entry.upload;
    const int levels = static_cast<int>(job.picture.levels.size());
    if (!job.destination) {
        job.destination = std::make_unique<PictureTexture>(
            PictureTexture{gl::Texture(job.picture.levels[0].size, GL_RGBA8, GL_CLAMP_TO_EDGE, levels),
                           job.picture.aspect, job.picture.opaque, job.picture.duration, entry.decoded});
    }
    job.destination->texture.bind(0);
    for (; job.level < levels; ++job.level, job.row = 0) {
        const Image& image = job.picture.levels[job.level];
        const std::size_t rowBytes = static_cast<std::size_t>(image.size.width) * 4;
        const int rows =
            static_cast<int>(std::min<std::size_t>(image.size.height - job.row, (maxBytes - uploaded_) / rowBytes));
        glTexSubImage2D(GL_TEXTURE_2D, job.level, 0, job.row, image.size.width, rows, GL_RGBA, GL_UNSIGNED_BYTE,
                        &image.pixels[job.row * rowBytes]);
        uploaded_ += rows * rowBytes;
        job.row += rows;
        if (job.row < image.size.height) return;
    }
    residentBytes_ += bytesOf(job.destination) - bytesOf(entry.ready);
    entry.ready = std::move(job.destination);
    entry.brokenAt.reset();
    entry.stopped = false;
    entry.upload.reset();
}

void PictureCache::update() {
    uploaded_ = 0;
    if (!budget_.blocking) {
        for (Decoded& decoded : decoded_.collect().items) accept(std::move(decoded));
        for (const bool neededNow : {true, false}) {
            for (auto& [path, entry] : entries_) {
                if ((entry.neededAt == frame_) == neededNow) upload(entry, budget_.uploadBytesPerFrame);
            }
        }
        lookForChanges();
        startDecoding();
    }
    evict();
    ++frame_;
}

FramePlan PictureCache::withClips(FramePlan plan) {
    std::vector<ClipPlayers::Use> uses;
    for (Portal& portal : plan.portals) {
        for (PictureShare& share : std::span(portal.pictures).first(portal.pictureCount)) {
            const Entry& entry = *byId_.at(share.id);
            const double duration = entry.ready->duration;
            if (duration > 0 && !entry.stopped)
                uses.push_back({&share, entry.path, entry.ready.get(),
                                std::isinf(duration) ? 0 : share.clipSeconds + share.clipLoops * duration});
        }
    }
    for (const ClipPlayers::Failed& failed : clips_.play(std::move(uses), budget_.blocking)) {
        log_.warnOnce(fmt::format("skipping {}: {}", failed.path, failed.cause));
        if (const auto found = entries_.find(failed.path);
            found != entries_.end() && !std::exchange(found->second.stopped, true))
            found->second.brokenAt = frame_;
    }
    return plan;
}

void PictureCache::lookForChanges() {
    for (const auto& revisions : revisions_.collect().items) {
        for (const auto& [path, revision] : revisions) {
            // A picture whose file has gone plays on from memory.
            if (const auto found = entries_.find(path); found != entries_.end() && revision != 0)
                found->second.onDisk = revision;
        }
    }
    if (frame_ % kFramesBetweenLooks != 0) return;
    std::unordered_map<std::string, Revision> wanted;
    for (const auto& [path, entry] : entries_) {
        if (entry.wantedAt == frame_) wanted[path] = 0;
    }
    decoders_.back().post("look", [this, revisions = std::move(wanted)]() mutable {
        for (auto& [path, revision] : revisions) revision = source_.revision(path);
        revisions_.post(std::move(revisions));
    });
}

bool PictureCache::needsDecoding(const Entry& entry, std::size_t pixelShare) const {
    if (entry.wantedAt != frame_ || entry.decoding || entry.upload) return false;
    if (entry.onDisk != entry.decoded) return true;
    if (entry.brokenAt) return frame_ - *entry.brokenAt > (entry.stopped ? kRetryFrames : entry.retryFrames);
    if (!entry.ready) return true;
    if (std::isinf(entry.ready->duration)) return false;  // Its player has the camera open.
    const bool tooLarge = entry.ready->texture.size().area() > pixelShare * 5 / 4;
    return tooLarge || (entry.reduced && entry.pixelLimit * 2 < pixelShare);
}

void PictureCache::startDecoding() {
    std::size_t wanted = 1;
    std::size_t uploads = 0;
    for (const auto& [path, entry] : entries_) {
        wanted += entry.wantedAt == frame_ && !entry.brokenAt ? 1 : 0;
        uploads += entry.upload ? 1 : 0;
    }
    const std::size_t pixelShare =
        std::clamp(budget_.memoryBytes * 4 / 5 / kBytesPerPixel / wanted, kFewestPixels, budget_.maxPixels);
    const auto urgency = [this](const Entry& entry) {
        return std::tuple(!entry.ready && !entry.brokenAt, entry.neededAt == frame_, ~entry.id);
    };

    for (std::size_t decoder = 0; decoder < decoders_.size() && uploads < kMaxUploads; ++decoder) {
        if (busy_[decoder]) continue;
        std::pair<const std::string, Entry>* next = nullptr;
        for (auto& candidate : entries_) {
            if (!needsDecoding(candidate.second, pixelShare)) continue;
            if (next == nullptr || urgency(candidate.second) > urgency(next->second)) next = &candidate;
        }
        if (next == nullptr) return;
        busy_[decoder] = next->second.decoding = true;
        next->second.pixelLimit = pixelShare;
        decoders_[decoder].post("decode", [this, path = next->first, pixelShare, decoder] {
            lowerThreadPriority();
            decoded_.post(decode(path, pixelShare, decoder));
        });
    }
}

void PictureCache::evict() {
    const auto forget = [this](auto place) {
        residentBytes_ -= bytesOf(place->second.ready);
        byId_.erase(place->second.id);
        return entries_.erase(place);
    };
    const auto isIdle = [this](const Entry& entry) { return entry.wantedAt != frame_ && !entry.decoding; };
    for (auto place = entries_.begin(); place != entries_.end();) {
        const Entry& entry = place->second;
        const bool worthKeeping = entry.ready || (entry.brokenAt && frame_ - entry.wantedAt < kRetryFrames);
        place = isIdle(entry) && !worthKeeping ? forget(place) : std::next(place);
    }
    // Tiny pictures would never fill the memory, so their number is bounded too.
    constexpr std::size_t kMaxEntries = 512;
    while (residentBytes_ > budget_.memoryBytes || entries_.size() > kMaxEntries) {
        auto oldest = entries_.end();
        for (auto place = entries_.begin(); place != entries_.end(); ++place) {
            if (isIdle(place->second) && (oldest == entries_.end() || place->second.wantedAt < oldest->second.wantedAt))
                oldest = place;
        }
        if (oldest == entries_.end()) return;
        forget(oldest);
    }
}

}  // namespace pvj
