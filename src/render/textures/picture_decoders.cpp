#include "render/textures/picture_decoders.hpp"

#include <fmt/core.h>

#include "base/system/system.hpp"
#include "base/time.hpp"
#include "picture/mask_field.hpp"
#include "render/textures/plane_textures.hpp"

namespace pvj {
namespace {

constexpr double kStuckSeconds = 0.75;
/// At this size, the decoder of a photograph's JPEG leaves out most of its work.
constexpr std::size_t kDraftPixels = 160'000;

std::ptrdiff_t decodesAtOnce(PictureDecoders::Lane lane) {
    return lane == PictureDecoders::Lane::Usual ? 2 : 1;
}

/// Other formats take nearly as long at any size, so a draft of them would only delay the picture. It reads the file.
bool isLargeJpeg(const SourceSpec& source) {
    constexpr std::uintmax_t kLargeBytes = 1'000'000;
    if (!source.isFile() || source.isMask || source.isForShader) return false;
    try {
        return std::filesystem::file_size(source.name) >= kLargeBytes && readFileStart(source.name, 2) == "\xff\xd8";
    } catch (const std::exception&) {
        return false;  // The decoder will say what is wrong with it.
    }
}

std::string_view folderOf(const SourceSpec& source) {
    return std::string_view(source.name).substr(0, source.name.rfind('/') + 1);
}

}  // namespace

std::ptrdiff_t PictureDecoders::working(Lane lane) const {
    const double now = steadySeconds();
    return std::ranges::count_if(running_, [&](const auto& entry) {
        return entry.second.lane == lane && now - entry.second.startedAt < kStuckSeconds;
    });
}

bool PictureDecoders::hasRoom(Lane lane) const {
    return working(lane) < decodesAtOnce(lane);
}

bool PictureDecoders::admits(const SourceSpec& source, Lane lane) const {
    const auto isBeside = [&](const auto& entry) {
        return entry.second.lane == lane && folderOf(entry.first) == folderOf(source);
    };
    return std::ranges::count_if(running_, isBeside) < decodesAtOnce(lane);
}

void PictureDecoders::start(const SourceSpec& source, std::size_t maxPixels, Lane lane) {
    running_[source] = {.lane = lane, .startedAt = steadySeconds()};
    if (lane == Lane::Urgent) {
        urgentWorkers_.post(source.name, [this, source, maxPixels] {
            finished_.post(decodeNow(source, isLargeJpeg(source) ? std::min(maxPixels, kDraftPixels) : maxPixels), 0);
        });
        return;
    }
    workers_.post(source.name, [this, source, maxPixels] {
        lowerThreadPriority();
        finished_.post(decodeNow(source, maxPixels), 0);
    });
}

std::vector<DecodedPicture> PictureDecoders::takeFinished() {
    std::vector<DecodedPicture> finished = finished_.collect().items;
    for (const DecodedPicture& decoded : finished) running_.erase(decoded.source);
    return finished;
}

DecodedPicture PictureDecoders::decodeNow(const SourceSpec& source, std::size_t maxPixels) const {
    // The revision is taken first, so that a save during the decoding counts as a change.
    DecodedPicture decoded{
        .source = source, .revision = source.isFile() ? statusOf(source.name).revision : 0, .pixelLimit = maxPixels};
    try {
        Picture picture = provider_.decode(source, source.isMask ? std::min(maxPixels, kMaxMaskPixels) : maxPixels);
        if (source.isMask) picture = makeMaskField(picture, maxPixels);
        if (source.isFile()) picture.colors = colorsOf(picture);
        if (picture.firstFrame && !PlaneTextures::canHold(*picture.firstFrame->frame))
            throw Failure("the graphics driver lacks the texture compression that it uses");
        // A text's flaws name what they are about, so a missing font is said once and not for each new title.
        for (const std::string& flaw : picture.flaws)
            log_.warnOnce(source.isText() ? flaw : fmt::format("{}: {}", source.name, flaw));
        decoded.picture = std::move(picture);
    } catch (const std::exception& error) {
        log_.warnOnce(fmt::format("skipping {}{}: {}", source.isMask ? "the mask " : "", source.name, error.what()));
    }
    return decoded;
}

}  // namespace pvj
