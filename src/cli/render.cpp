#include <cstdio>
#include "base/named.hpp"
#include "base/system/signals.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/progress_bar.hpp"
#include "formats/loading.hpp"
#include "formats/out_file.hpp"
#include "media/clip_writer.hpp"
#include "media/source_registry.hpp"
#include "media/stills/stills.hpp"
#include "offline/timeline.hpp"

namespace pvj {
namespace {

void renderClip(const RenderOptions& options, Timeline& timeline, OfflineRenderer& renderer) {
    const double duration = options.duration ? *options.duration : timeline.secondsAfter(options.time);
    const std::int64_t frames = std::max<std::int64_t>(std::llround(duration * options.fps), 1);
    const auto timeOf = [&options](std::int64_t frame) {
        return options.time + static_cast<double>(frame) / options.fps;
    };
    // Only H.264 has no alpha.
    renderer.keepsAlpha = !sameName(options.out.extension().string(), ".mp4");
    const Color background = std::get<Color>(renderer.show().portable({GlobalKey("/master/background").index}));
    ClipWriter writer(options.out, {.size = options.size,
                                    .fps = options.fps,
                                    .transparent = renderer.keepsAlpha && background.a < 1,
                                    .withSound = !options.audio.empty()});
    ProgressBar bar("frame");
    for (std::int64_t frame = 0; frame < frames; ++frame) {
        if (stopRequested()) throw Failure("interrupted; " + options.out.string() + " is as it was");
        timeline.drawAt(timeOf(frame));
        writer.addFrame(renderer.pixels());
        if (!options.audio.empty()) writer.addSound(timeline.soundUntil(timeOf(frame + 1)));
        if (options.reportsProgress) {
            // The reader may have gone, and the clip is finished all the same.
            std::fputs((std::to_string(frame + 1) + " " + std::to_string(frames) + "\n").c_str(), stdout);
            std::fflush(stdout);
        } else {
            bar.show(frame + 1, frames);
        }
    }
    writer.finish();
}

/// None for an empty name.
std::vector<std::size_t> outputsNamed(const Venue& venue, const std::string& name) {
    if (name.empty()) return {};
    if (const std::optional<std::size_t> index = indexNamedInAnyCase(venue.outputs, name)) return {*index};
    if (venue.outputs.empty()) throw Failure("the venue lists no `outputs`, so leave out --output");
    throw Failure("the venue has no output called '" + name + "'; choose from " + join(namesOf(venue.outputs), ", "));
}

}  // namespace

int render(const RenderOptions& options, Log& log) {
    const bool isClip = isClipName(options.out);
    if (!isClip && !sameName(options.out.extension().string(), ".png"))
        throw UsageError("--out must name a .png, .mp4, .mov or .webm file");
    if (!isClip && options.duration)
        throw UsageError("--duration makes a clip, so --out must name an .mp4, .mov or .webm file");
    if (options.set.ends_with(".take")) throw UsageError("a take goes after --take");
    if (isClip && !options.duration && options.take.empty() && options.audio.empty())
        throw UsageError("a clip needs --duration");
    if (options.set.empty() && options.take.empty()) throw UsageError("name a SET, or a --take");
    if (isClip) catchStopSignals();

    const SourceRegistry source;
    // A take carries its own show.
    const SetWithValues show = options.take.empty() ? loadSetOrFail(findSet(options.set), log).show : SetWithValues{};
    const OutFile out(options.out);
    out.spare(options.audio);
    out.spareFilesOf(show);
    if (!options.take.empty()) out.spareTake(options.take);

    OfflineRenderer renderer(show, options.size, source, log);
    if (!options.venue.empty()) {
        const Venue venue = loadVenueOrFail(options.venue, log).adjusted;
        renderer.useVenue(venue, outputsNamed(venue, options.output));
    }
    Timeline timeline({.take = options.take,
                       .audio = options.audio,
                       .overrides = options.overrides,
                       .written = show.settings,
                       .firstSeconds = options.time,
                       .audioStart = options.audioStart,
                       .hearsAsLive = options.hearsAsLive,
                       .isCancelled = stopRequested},
                      renderer, log);
    timeline.skipTo(options.time, options.fps);
    if (isClip) {
        renderClip(options, timeline, renderer);
    } else {
        timeline.drawAt(options.time);
        savePng(renderer.pixels(), options.out);
    }
    return 0;
}

}  // namespace pvj
