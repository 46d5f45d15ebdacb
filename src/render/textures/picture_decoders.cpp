#include "render/textures/picture_decoders.hpp"

#include <fmt/core.h>

#include "base/system/system.hpp"
#include "base/time.hpp"
#include "picture/mask_field.hpp"
#include "render/textures/plane_textures.hpp"

namespace pvj {
namespace {

constexpr std::ptrdiff_t kDecodesAtOnce = 2;
constexpr double kStuckSeconds = 0.75;

std::string_view folderOf(const SourceSpec& source) {
    return std::string_view(source.name).substr(0, source.name.rfind('/') + 1);
}

}  // namespace

bool PictureDecoders::hasRoom() const {
    const double now = steadySeconds();
    const auto isWorking = [now](const auto& entry) { return now - entry.second < kStuckSeconds; };
    return std::ranges::count_if(startedAt_, isWorking) < kDecodesAtOnce;
}

bool PictureDecoders::admits(const SourceSpec& source) const {
    const auto isBeside = [&source](const auto& entry) { return folderOf(entry.first) == folderOf(source); };
    return std::ranges::count_if(startedAt_, isBeside) < kDecodesAtOnce;
}

void PictureDecoders::start(const SourceSpec& source, std::size_t maxPixels) {
    startedAt_[source] = steadySeconds();
    workers_.post(source.name, [this, source, maxPixels] {
        lowerThreadPriority();
        finished_.post(decodeNow(source, maxPixels), 0);
    });
}

std::vector<DecodedPicture> PictureDecoders::takeFinished() {
    std::vector<DecodedPicture> finished = finished_.collect().items;
    for (const DecodedPicture& decoded : finished) startedAt_.erase(decoded.source);
    return finished;
}

DecodedPicture PictureDecoders::decodeNow(const SourceSpec& source, std::size_t maxPixels) const {
    // The revision is taken first, so that a save during the decoding counts as a change.
    DecodedPicture decoded{.source = source, .revision = source.isFile() ? statusOf(source.name).revision : 0};
    try {
        Picture picture = provider_.decode(source, source.isMask ? std::min(maxPixels, kMaxMaskPixels) : maxPixels);
        if (source.isMask) picture = makeMaskField(picture, maxPixels);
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
