#include <fmt/core.h>
#include <unistd.h>

#include "audio/analyzer.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "formats/state/take.hpp"
#include "live/loading.hpp"
#include "live/signals.hpp"
#include "media/clip_writer.hpp"
#include "media/media_source.hpp"
#include "media/soundtrack.hpp"
#include "offline/offline_renderer.hpp"

namespace pvj {
namespace {

class ProgressBar {
public:
    ~ProgressBar() {
        if (isTerminal_ && shownAt_ > 0) fmt::print(stderr, "\n");
    }

    void show(std::int64_t done, std::int64_t total) {
        constexpr std::int64_t kWidth = 30;
        const double now = steadySeconds();
        if (done < total && now - shownAt_ < (isTerminal_ ? 0.2 : 5)) return;
        shownAt_ = now;
        const long left = std::lround((now - start_) * static_cast<double>(total - done) / static_cast<double>(done));
        fmt::print(stderr, "[{:<{}}] {:3}%  frame {} of {}, {}:{:02} left  {}",
                   std::string(static_cast<std::size_t>(kWidth * done / total), '#'), kWidth, 100 * done / total, done,
                   total, left / 60, left % 60, isTerminal_ ? '\r' : '\n');
    }

private:
    bool isTerminal_ = isatty(STDERR_FILENO) != 0;
    double start_ = steadySeconds(), shownAt_ = 0;
};

/// Moves the show through time as the options say: by itself, to a soundtrack, or along a take.
class Timeline {
public:
    Timeline(const RenderOptions& options, OfflineRenderer& stage, Log& log) : options_(options), stage_(stage) {
        if (!options.take.empty())
            take_.emplace(options.take, [&log](const std::string& warning) { log.warnOnce(warning); });
        if (!options.audio.empty()) sound_.emplace(options.audio);
        readTakeFrame();
        if (take_ && !waiting_) throw Failure(options.take.string() + " holds no frame");
        applyOverrides();
    }

    /// From --time to the end of the take, or without one, of the soundtrack.
    double secondsLeft() const {
        const double length = take_ ? take_->length() : sound_->seconds();
        if (options_.time >= length) refuseTime(length);
        return length - options_.time;
    }

    /// Without drawing, and with the soundtrack heard but not kept.
    void skipTo(double seconds) {
        if (!take_ && !sound_) {
            stage_.skip(seconds);
            time_ = seconds;
        }
        for (const double frame = 1 / options_.fps; time_ + frame < seconds && !stopSignalled();) {
            stage_.pass(moveTo(time_ + frame));
            if (take_ && !waiting_) refuseTime(take_->length());
        }
    }

    void drawAt(double seconds) { stage_.draw(moveTo(seconds)); }

    /// The soundtrack from the last frame's time up to `seconds`, which the modulators hear in the next.
    std::vector<float> soundUntil(double seconds) {
        if (!sound_) return {};
        const std::int64_t end = std::max<std::int64_t>(std::llround(seconds * kSoundtrackRate), samplesRead_);
        std::vector<float> stereo = sound_->read(static_cast<std::size_t>(end - std::exchange(samplesRead_, end)));
        std::vector<float> mono(stereo.size() / 2);
        for (std::size_t at = 0; at < mono.size(); ++at) mono[at] = (stereo[2 * at] + stereo[2 * at + 1]) / 2;
        analyzer_.feed(mono);
        return stereo;
    }

private:
    [[noreturn]] void refuseTime(double length) const {
        throw Failure(fmt::format("{} ends at {:.1f} seconds, which leaves nothing after --time",
                                  (take_ ? options_.take : options_.audio).string(), length));
    }

    void readTakeFrame() { waiting_ = take_ ? take_->next(stage_.show()) : std::nullopt; }

    void applyOverrides() {
        Show& show = stage_.show();
        for (const Setting& setting : readOverrides(options_.overrides, show.description()))
            show.apply({show.store().resolve(setting.address).value(), setting.value});
    }

    /// Returns the input for the frame at `seconds`. Recorded frames on the way are passed, and one that the moment
    /// falls into is split, so that motion is smooth at any frame rate.
    FrameInput moveTo(double seconds) {
        soundUntil(seconds);
        while (waiting_ && time_ + waiting_->seconds < seconds - 1e-9) {
            stage_.pass(*waiting_);
            time_ += waiting_->seconds;
            readTakeFrame();
        }
        FrameInput input = waiting_.value_or(FrameInput{});
        input.seconds = seconds - std::exchange(time_, seconds);
        if (waiting_) {
            waiting_->seconds = std::max(waiting_->seconds - input.seconds, 0.0);
            waiting_->audio.onset = false;
            if (input.beat && input.beat->beat) *input.beat->beat -= waiting_->seconds * input.beat->bpm / 60;
        } else if (sound_) {
            input.audio = analyzer_.take();
        }
        return input;
    }

    const RenderOptions& options_;
    OfflineRenderer& stage_;
    std::optional<TakeReader> take_;
    std::optional<FrameInput> waiting_;
    std::optional<Soundtrack> sound_;
    Analyzer analyzer_{kSoundtrackRate};
    std::int64_t samplesRead_ = 0;
    double time_ = 0;
};

void renderClip(const RenderOptions& options, Timeline& timeline, OfflineRenderer& stage) {
    const double duration = options.duration ? *options.duration : timeline.secondsLeft();
    const std::int64_t frames = std::max<std::int64_t>(std::llround(duration * options.fps), 1);
    const auto timeOf = [&options](std::int64_t frame) {
        return options.time + static_cast<double>(frame) / options.fps;
    };
    // Only H.264 has no alpha.
    stage.keepsAlpha = !sameName(options.out.extension().string(), ".mp4");
    const Color background = std::get<Color>(stage.show().store()[GlobalKey("/master/background").index].value);
    ClipWriter writer(options.out,
                      {options.size, options.fps, stage.keepsAlpha && background.a < 1, !options.audio.empty()});
    ProgressBar bar;
    for (std::int64_t frame = 0; frame < frames; ++frame) {
        if (stopSignalled()) throw Failure("interrupted; " + options.out.string() + " is as it was");
        timeline.drawAt(timeOf(frame));
        writer.addFrame(stage.pixels());
        if (!options.audio.empty()) writer.addSound(timeline.soundUntil(timeOf(frame + 1)));
        bar.show(frame + 1, frames);
    }
    writer.finish();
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

    const MediaSource source;
    // A take carries its own show.
    OfflineRenderer stage(options.take.empty() ? loadSetOrFail(findSet(options.set), log).show : ShowDescription{},
                          options.size, source, log);
    if (!options.venue.empty()) {
        const Venue venue = loadVenueOrFail(options.venue, log).adjusted;
        stage.projection = venue.projection;
        stage.limitsFlashes = venue.flashLimiter;
    }
    Timeline timeline(options, stage, log);
    timeline.skipTo(options.time);
    if (isClip) {
        renderClip(options, timeline, stage);
    } else {
        timeline.drawAt(options.time);
        savePng(stage.pixels(), options.out);
    }
    return 0;
}

}  // namespace pvj
