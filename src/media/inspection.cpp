#include "media/inspection.hpp"

#include <fmt/core.h>

#include "base/diagnostics.hpp"
#include "media/clips/backward_reader.hpp"
#include "media/clips/heavy_clip.hpp"
#include "media/source_registry.hpp"
#include "media/video_provider.hpp"

namespace pvj {
namespace {

/// Enough to make a decoder read the whole file.
constexpr std::size_t kInspectedPixels = std::size_t{256} * 256;

/// A file that was given its full size before it was half copied has a sound header and no frames at its end.
void checkMiddleAndEnd(Clip& clip, Inspection& inspection) {
    const double duration = clip.facts().duration;
    clip.seek(duration / 2);
    clip.next();
    clip.seek(duration);
    double lastTime = 0;
    while (const std::shared_ptr<VideoFrame> frame = clip.next()) lastTime = frame->time;

    // A last frame may be held for long on purpose. Then the clip's mean rate is low too.
    const double missing = duration - lastTime;
    const std::string& codec = clip.facts().codec;
    const bool mayHoldFrames = codec == "gif" || codec == "apng" || codec == "webp" || codec == "jpegxl";
    if (!mayHoldFrames && missing > 0.1 + 3 / clip.facts().framesASecond) {
        inspection.flaws.push_back(
            fmt::format("no frame after {:.1f} of its {:.1f} seconds can be decoded, so it will stand still there",
                        lastTime, duration));
    }
}

/// Looks at the clip's last two key frames.
bool seemsJerkyBackwards(Clip& clip, const ClipLoad& load) {
    const ClipFacts& facts = clip.facts();
    const auto framesIn = [&facts](double seconds) {
        return static_cast<std::size_t>(std::clamp(seconds * facts.framesASecond, 0.0, 1e9));
    };
    const std::size_t framesKept = framesInChunk(StreamAllowance::kMostBackwardBytes, load.frameBytes);
    if (facts.isIntraOnly || !isJerkyBackwards(framesIn(facts.duration), framesKept)) return false;
    const auto keyFrameBefore = [&clip](double seconds) {
        clip.seek(std::max(seconds, 0.0));
        const std::shared_ptr<const VideoFrame> frame = clip.next();
        return frame ? frame->time : seconds;
    };
    const double last = keyFrameBefore(facts.duration);
    const double lastButOne = keyFrameBefore(last - 1 / facts.framesASecond);
    return isJerkyBackwards(framesIn(std::max(facts.duration - last, last - lastButOne)), framesKept);
}

void inspectClip(const SourceSpec& source, Thoroughness thoroughness, Inspection& inspection) {
    const std::unique_ptr<Clip> clip = openClip(source, 1);
    const std::shared_ptr<const VideoFrame> first = clip->next();
    if (!first) throw Failure("none of its frames can be decoded");
    inspection.flaws = clip->facts().flaws;
    inspection.moves = clip->facts().duration > 0;
    if (clip->facts().duration <= 0) return;
    inspection.heavyAdvice = adviceIfHeavy(source.name, clip->facts(), *first);
    inspection.load = loadOf(clip->facts(), *first);
    if (thoroughness != Thoroughness::Full) return;
    checkMiddleAndEnd(*clip, inspection);
    if (seemsJerkyBackwards(*clip, inspection.load))
        inspection.backwardsAdvice = adviceForBackwards(source.name, clip->facts(), *first);
}

}  // namespace

Inspection inspect(const SourceSpec& source, Thoroughness thoroughness) {
    Inspection inspection;
    // A camera opens only to be shown.
    inspection.moves = source.isLive();
    if (source.isLive()) return inspection;
    try {
        const SourceRegistry registry;
        const SourceProvider& provider = registry.providerOf(source);
        if (dynamic_cast<const VideoProvider*>(&provider) != nullptr) {
            inspectClip(source, thoroughness, inspection);
        } else if (thoroughness == Thoroughness::Full) {
            inspection.flaws = provider.decode(source, kInspectedPixels).flaws;
        } else {
            provider.probe(source);
        }
    } catch (const std::exception& error) {
        inspection.whySkipped = error.what();
    }
    return inspection;
}

}  // namespace pvj
