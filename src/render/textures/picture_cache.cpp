#include "render/textures/picture_cache.hpp"

#include <cassert>
#include <limits>

#include "render/textures/smaller_copy.hpp"

namespace pvj {
namespace {

constexpr std::size_t kBytesPerPixel = 6;  // RGBA and its mipmaps, rounded up
constexpr std::size_t kFewestPixels = 4096;
/// A file that was half copied, or on a stick that was pulled, gets another try: soon at first, then this seldom.
constexpr std::int64_t kFirstRetryFrames = 20;
constexpr std::int64_t kRetryFrames = 300;
constexpr std::int64_t kFramesBetweenFileChecks = 8;
/// Decoded pictures that may wait for their upload, outside the budget.
constexpr std::size_t kMaxUploads = 2;
/// A picture that could not jump the queue for so long takes its turn with the others.
constexpr std::int64_t kUrgentFrames = 30;
/// Tiny pictures would never fill the memory, so their number is bounded too.
constexpr std::size_t kMaxEntries = 512;
/// A text is quick to draw again, and a title that changes seldom comes back. So old texts do not fill the memory.
constexpr std::ptrdiff_t kMaxIdleTexts = 2;

std::size_t bytesOf(const std::unique_ptr<PictureTexture>& picture) {
    return picture ? picture->texture.size().area() * 16 / 3 : 0;
}

}  // namespace

PictureBudget PictureBudget::live(Size output) {
    // A portal is often larger than the screen, so a picture may have twice the screen's pixels.
    constexpr std::size_t kFullHd = std::size_t{1920} * 1080;
    const std::size_t pixels = std::clamp(output.area(), kFullHd, 4 * kFullHd);
    PictureBudget budget;
    budget.maxPixels = 2 * pixels;
    budget.memoryBytes = budget.memoryBytes / 2 * (1 + pixels / kFullHd);
    return budget;
}

PictureBudget PictureBudget::offline(Size output) {
    constexpr std::size_t kPhoto = 26'000'000;
    return {.memoryBytes = std::size_t{2} << 30U,
            .uploadBytesPerFrame = 0,
            .maxPixels = std::max(2 * output.area(), kPhoto),
            .blocking = true};
}

PictureCache::PictureCache(const SourceProvider& provider, PictureBudget budget, Log& log, FileWatcher* watcher)
    : budget_(budget), programs_(log), decoders_(provider, log) {
    if (watcher != nullptr) watch_.emplace(*watcher);
}

PictureCache::Entry& PictureCache::entryOf(const SourceSpec& source) {
    const auto [place, isNew] = entries_.try_emplace(source);
    if (isNew) place->second.serial = ++lastSerial_;
    return place->second;
}

void PictureCache::keepAtHand(const SourceSpec& source) {
    Entry& entry = entryOf(source);
    if (std::exchange(entry.atHandAt, frame_) != frame_) entry.placeAtHand = countAtHand_++;
}

void PictureCache::holdBack(const SourceSpec& source) {
    if (const auto found = entries_.find(source); found != entries_.end()) found->second.heldBackAt = frame_;
}

bool PictureCache::isAwaited(const SourceSpec& source) const {
    const auto found = entries_.find(source);
    return found != entries_.end() && found->second.neededAt == frame_ - 1 && found->second.givenAt != frame_ - 1;
}

PictureStatus PictureCache::request(const SourceSpec& source, Need need) {
    Entry& entry = entryOf(source);
    if (entry.wantedAt < 0 || entry.wantedAt < frame_ - 1) entry.wantedSince = frame_;
    entry.wantedAt = frame_;
    if (need == Need::Now) entry.neededAt = frame_;
    if (need == Need::Now && !entry.texture && entry.wantedSince == frame_) entry.urgentSince = frame_;
    if (budget_.blocking && need == Need::Now && !entry.texture && !entry.fault) loadNow(source, entry);

    const bool isOnShow = entry.givenAt >= frame_ - 1;
    if (need == Need::Now && entry.heldBackAt == frame_ && !isOnShow && !entry.fault) return {};
    const bool isHidden = entry.fault && entry.fault->hidesTexture;
    if (entry.texture && !isHidden) {
        if (need == Need::Now) entry.givenAt = frame_;
        const PictureTexture& picture = *entry.texture;
        return {.state = PictureStatus::State::Ready,
                .aspect = picture.aspect,
                .duration = picture.duration,
                .openings = picture.outline ? picture.outline->openings : MaskOpenings{},
                .colors = need == Need::Colors ? picture.colors : PictureColors{}};
    }
    return {.state = entry.fault ? PictureStatus::State::Broken : PictureStatus::State::Loading};
}

const PictureTexture* PictureCache::find(const SourceSpec& source) const {
    const auto found = entries_.find(source);
    return found == entries_.end() ? nullptr : found->second.texture.get();
}

void PictureCache::markStopped(const SourceSpec& source) {
    const auto found = entries_.find(source);
    if (found == entries_.end() || (found->second.fault && found->second.fault->hidesTexture)) return;
    found->second.fault = Fault{.retryAt = frame_ + kRetryFrames, .retryFrames = kRetryFrames, .hidesTexture = true};
}

void PictureCache::forget(const SourceSpec& source) {
    const auto found = entries_.find(source);
    // One that is decoding has to stay, to take the result.
    if (found == entries_.end() || found->second.work == Work::Decoding) return;
    residentBytes_ -= bytesOf(found->second.texture);
    entries_.erase(found);
}

/// How many more the frame will ask for is not known, so each picture takes at most an eighth of the room that is left.
void PictureCache::loadNow(const SourceSpec& source, Entry& entry) {
    std::size_t neededBytes = 0;
    for (const auto& other : entries_) {
        if (other.second.neededAt >= frame_ - 1) neededBytes += bytesOf(other.second.texture);
    }
    const std::size_t room = budget_.memoryBytes - std::min(neededBytes, budget_.memoryBytes);
    accept(decoders_.decodeNow(source, std::clamp(room / 8 / kBytesPerPixel, kFewestPixels, budget_.maxPixels)));
    upload(entry, std::numeric_limits<std::size_t>::max());
}

void PictureCache::accept(DecodedPicture decoded) {
    assert(entries_.contains(decoded.source));  // An entry is never evicted while it decodes.
    Entry& entry = entries_[decoded.source];
    entry.decodedRevision = decoded.revision;
    entry.hasChanged = false;
    if (decoded.picture) {
        entry.work = Work::Uploading;
        entry.isReduced = decoded.picture->reduced;
        entry.isDraft = entry.isDraft || decoded.pixelLimit < entry.pixelLimit;
        entry.upload = std::make_unique<PictureUpload>(std::move(*decoded.picture), decoded.revision);
        return;
    }
    entry.work = Work::None;
    Fault fault = entry.fault.value_or(Fault{});
    fault.retryFrames = std::clamp(2 * fault.retryFrames, kFirstRetryFrames, kRetryFrames);
    fault.retryAt = frame_ + fault.retryFrames;
    entry.fault = fault;
}

void PictureCache::upload(Entry& entry, std::size_t maxBytes) {
    if (entry.work != Work::Uploading || uploaded_ >= maxBytes) return;
    uploaded_ += entry.upload->copySome(maxBytes - uploaded_, converter_);
    if (!entry.upload->isDone()) return;
    residentBytes_ -= bytesOf(entry.texture);
    entry.texture = entry.upload->takeTexture();
    residentBytes_ += bytesOf(entry.texture);
    entry.upload.reset();
    entry.work = Work::None;
    entry.fault.reset();
    entry.urgentSince.reset();
}

bool PictureCache::isUrgent(const Entry& entry) const {
    return entry.neededAt == frame_ && !entry.fault && entry.urgentSince > frame_ - kUrgentFrames;
}

// What is urgent goes first, then what is needed now, then what is needed soon. What is only at hand gets a quarter of
// the budget, in a frame that has uploaded nothing else.
void PictureCache::uploadSome() {
    std::vector<Entry*> waiting;
    for (auto& [source, entry] : entries_) {
        if (entry.work == Work::Uploading) waiting.push_back(&entry);
    }
    std::ranges::sort(waiting, std::greater(), [this](const Entry* entry) {
        return std::tuple(isUrgent(*entry), entry->neededAt == frame_, !isOnlyAtHand(*entry), -entry->serial);
    });
    for (Entry* entry : waiting) {
        if (!isOnlyAtHand(*entry)) {
            upload(*entry, budget_.uploadBytesPerFrame);
        } else if (uploaded_ == 0) {
            upload(*entry, budget_.uploadBytesPerFrame / 4);
        }
    }
}

void PictureCache::update() {
    uploaded_ = 0;
    if (!budget_.blocking) {
        for (DecodedPicture& decoded : decoders_.takeFinished()) accept(std::move(decoded));
        uploadSome();
        if (watch_ && frame_ % kFramesBetweenFileChecks == 0) checkForChangedFiles();
        startDecoding();
        startDecodingAtHand();
        shrinkAtHand();
    }
    evict();
    countAtHand_ = 0;
    ++frame_;
}

void PictureCache::checkForChangedFiles() {
    std::set<std::string> files;
    for (auto& [source, entry] : entries_) {
        if ((entry.wantedAt != frame_ && entry.atHandAt != frame_) || !source.isFile()) continue;
        files.insert(source.name);
        if (entry.work != Work::None) continue;
        // A picture whose file has gone plays on from memory.
        const Revision onDisk = watch_->revision(source.name);
        if (onDisk != 0 && onDisk != entry.decodedRevision) entry.hasChanged = true;
    }
    watch_->setPaths(std::move(files));
}

bool PictureCache::needsDecoding(const Entries::value_type& picture, std::size_t pixelShare) const {
    const Entry& entry = picture.second;
    if (entry.wantedAt != frame_ || entry.work != Work::None) return false;
    if (entry.hasChanged) return true;
    if (entry.fault) return frame_ > entry.fault->retryAt;
    if (!entry.texture) return true;
    if (picture.first.isLive()) return false;  // Its player has it open.
    // The margins keep a picture from being decoded again whenever another comes or goes.
    const bool isTooLarge = entry.texture->texture.size().area() > pixelShare * 5 / 4;
    const bool couldBeSharper = entry.isReduced && (entry.isDraft || entry.pixelLimit * 2 < pixelShare);
    return isTooLarge || couldBeSharper;
}

// Four fifths of the memory are shared evenly among the pictures that are wanted, and one more. Those that have no
// texture yet are decoded first, then those needed now, then the ones that were asked for earliest.
void PictureCache::startDecoding() {
    std::size_t sharers = 1;
    std::size_t uploads = 0;
    for (const auto& [source, entry] : entries_) {
        if (entry.wantedAt == frame_ && !entry.fault) ++sharers;
        if (entry.work == Work::Uploading && !isOnlyAtHand(entry)) ++uploads;
    }
    const std::size_t pixelShare =
        std::clamp(budget_.memoryBytes * 4 / 5 / kBytesPerPixel / sharers, kFewestPixels, budget_.maxPixels);
    const auto urgency = [this](const Entry& entry) {
        return std::tuple(!entry.texture && !entry.fault, entry.neededAt == frame_, -entry.serial);
    };

    startUrgentDecoding(pixelShare);
    while (uploads < kMaxUploads && decoders_.hasRoom(Lane::Usual)) {
        Entries::value_type* next = nullptr;
        for (Entries::value_type& candidate : entries_) {
            if (!needsDecoding(candidate, pixelShare) || !decoders_.admits(candidate.first, Lane::Usual)) continue;
            if (next == nullptr || urgency(candidate.second) > urgency(next->second)) next = &candidate;
        }
        if (next == nullptr) break;
        start(*next, pixelShare, Lane::Usual);
    }
    isBusy_ = uploads > 0 || decoders_.working(Lane::Usual) > 0 || decoders_.working(Lane::Urgent) > 0;
}

void PictureCache::start(Entries::value_type& picture, std::size_t maxPixels, Lane lane) {
    picture.second.work = Work::Decoding;
    picture.second.pixelLimit = maxPixels;
    picture.second.isDraft = lane == Lane::Spare;
    decoders_.start(picture.first, maxPixels, lane);
}

// A picture that is needed with no warning has most likely been launched. The newest of them goes first.
void PictureCache::startUrgentDecoding(std::size_t pixelShare) {
    if (!decoders_.hasRoom(Lane::Urgent)) return;
    const auto urgency = [](const Entry& entry) { return std::tuple(entry.urgentSince, -entry.serial); };
    Entries::value_type* next = nullptr;
    for (Entries::value_type& candidate : entries_) {
        if (!isUrgent(candidate.second) || candidate.second.work != Work::None) continue;
        if (!decoders_.admits(candidate.first, Lane::Urgent)) continue;
        if (next == nullptr || urgency(candidate.second) > urgency(next->second)) next = &candidate;
    }
    if (next != nullptr) start(*next, pixelShare, Lane::Urgent);
}

std::size_t PictureCache::pixelShareAtHand() const {
    const std::size_t share =
        budget_.atHandBytes / kBytesPerPixel / static_cast<std::size_t>(std::max<std::int64_t>(countAtHand_, 1));
    return std::max(std::min(share, budget_.maxPixels / 2), kFewestPixels);
}

void PictureCache::startDecodingAtHand() {
    if (countAtHand_ == 0 || isBusy_ || !decoders_.hasRoom(Lane::Spare)) return;
    Entries::value_type* next = nullptr;
    for (Entries::value_type& candidate : entries_) {
        const Entry& entry = candidate.second;
        if (entry.work == Work::Uploading) return;
        if (!isOnlyAtHand(entry) || entry.work != Work::None) continue;
        // One that is broken is tried again when its file changes, or when it is asked for.
        const bool isMissing = entry.hasChanged || (!entry.texture && !entry.fault);
        if (!isMissing || !decoders_.admits(candidate.first, Lane::Spare)) continue;
        if (next == nullptr || entry.placeAtHand < next->second.placeAtHand) next = &candidate;
    }
    if (next != nullptr) start(*next, pixelShareAtHand(), Lane::Spare);
}

std::size_t PictureCache::bytesOnlyAtHand() const {
    std::size_t bytes = 0;
    for (const auto& [source, entry] : entries_) bytes += isOnlyAtHand(entry) ? bytesOf(entry.texture) : 0;
    return bytes;
}

// A picture that has been on show keeps its size at hand for as long as there is room. When there is none, the one that
// was shown longest ago becomes a draft again. One a frame keeps up with the uploads.
void PictureCache::shrinkAtHand() {
    if (bytesOnlyAtHand() <= budget_.atHandBytes) return;
    const std::size_t pixelShare = pixelShareAtHand();
    Entry* oldest = nullptr;
    for (auto& [source, entry] : entries_) {
        if (!isOnlyAtHand(entry) || entry.work != Work::None || !entry.texture || entry.texture->outline) continue;
        if (entry.texture->texture.size().area() <= pixelShare) continue;
        if (oldest == nullptr || entry.wantedAt < oldest->wantedAt) oldest = &entry;
    }
    if (oldest == nullptr) return;
    residentBytes_ -= bytesOf(oldest->texture);
    oldest->texture->texture = smallerCopy(oldest->texture->texture, pixelShare);
    oldest->texture->softCopy.reset();
    oldest->texture->noteChange();
    residentBytes_ += bytesOf(oldest->texture);
    oldest->isReduced = true;
    oldest->isDraft = true;
}

// Only what this frame did not ask for or keep at hand can go. An entry with nothing in it goes at once, though a
// broken one is remembered for a while. Textures go when room is short or they are old texts, and the least recently
// wanted first.
void PictureCache::evict() {
    const auto isIdle = [this](const Entry& entry) {
        return entry.wantedAt != frame_ && entry.atHandAt != frame_ && entry.work != Work::Decoding;
    };
    std::erase_if(entries_, [&](const Entries::value_type& picture) {
        const Entry& entry = picture.second;
        const bool isRecentlyBroken = entry.fault && frame_ - entry.wantedAt < kRetryFrames;
        return isIdle(entry) && !entry.texture && !isRecentlyBroken;
    });
    const auto isIdleText = [&](const Entries::value_type& picture) {
        return picture.first.isText() && picture.second.texture && isIdle(picture.second);
    };
    while (std::ranges::count_if(entries_, isIdleText) > kMaxIdleTexts) evictOldest(isIdleText);
    const std::size_t bytesAtHand = bytesOnlyAtHand();
    while (residentBytes_ - bytesAtHand > budget_.memoryBytes || entries_.size() > kMaxEntries) {
        if (!evictOldest([&](const Entries::value_type& picture) { return isIdle(picture.second); })) return;
    }
}

bool PictureCache::evictOldest(const std::function<bool(const Entries::value_type&)>& mayGo) {
    auto oldest = entries_.end();
    for (auto place = entries_.begin(); place != entries_.end(); ++place) {
        if (!mayGo(*place)) continue;
        if (oldest == entries_.end() || place->second.wantedAt < oldest->second.wantedAt) oldest = place;
    }
    if (oldest == entries_.end()) return false;
    residentBytes_ -= bytesOf(oldest->second.texture);
    entries_.erase(oldest);
    return true;
}

}  // namespace pvj
