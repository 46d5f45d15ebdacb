// Times launches with the loader of `play`, at 60 frames a second, from the first request to the texture. It draws
// nothing. Each file is launched in turn: first with no warning, and then from a list at hand that has them all.
// Usage: portalvj-clip-launch START_SHARE forward|reverse FILE...
#include <fmt/core.h>

#include "base/system/system.hpp"
#include "media/source_registry.hpp"
#include "offline/headless_context.hpp"
#include "render/textures/plan_textures.hpp"

namespace pvj {
namespace {

constexpr double kLaunchFrameSeconds = 1.0 / 60;
constexpr Size kLaunchCanvas{1920, 1080};
/// A launch is watched for so long after its first picture.
constexpr int kWatchedFrames = 60;
constexpr std::size_t kMostLaunches = 10;

struct LaunchTimes {
    int frames = 0;         ///< Before the one that had the picture.
    double seconds = 0;     ///< From the first request until the texture was there.
    double lastChange = 0;  ///< Seconds after the first request. For a still, that is when it was sharp.
    int longestHold = 0;    ///< Frames for which one picture stayed.
};

class Launcher {
public:
    Launcher(const SourceProvider& provider, ProgramCache& programs, Log& log)
        : cache_(provider, PictureBudget::live(kLaunchCanvas), log), textures_(cache_, provider, programs, log) {}

    void keepAtHand(std::span<const ClipAtHand> clips) {
        const double start = steadySeconds();
        const auto isThere = [this](const ClipAtHand& clip) { return cache_.find(clip.source) != nullptr; };
        textures_.keepAtHand(clips);
        std::vector<double> costs;
        do {
            waitForFrame();
            const double before = threadSeconds();
            textures_.prepare({}, kLaunchCanvas);
            costs.push_back(threadSeconds() - before);
            if (steadySeconds() > start + 300) throw Failure("not all of the files can be loaded");
        } while (!std::ranges::all_of(clips, isThere) || !textures_.atHand().isSettled());
        std::ranges::sort(costs);
        fmt::print(
            "{} at hand after {:.1f} s, in {} MiB of pictures; a frame spent {:.2f} ms on it (median), {:.1f} at "
            "most\n",
            clips.size(), steadySeconds() - start, cache_.residentBytes() >> 20U, 1000 * costs[costs.size() / 2],
            1000 * costs.back());
        // Decoders go on filling their queues for a moment.
        sleepSeconds(2);
    }

    LaunchTimes launch(const ClipAtHand& clip) {
        LaunchTimes times;
        waitForFrame();
        const double start = steadySeconds();
        std::optional<double> readyAt;
        std::uint64_t shown = 0;
        int hold = 0;
        for (int watched = 0; watched < kWatchedFrames; waitForFrame()) {
            const PictureStatus status = textures_.request(clip.source, PictureLoader::Need::Now);
            if (status.state == PictureStatus::State::Broken) throw Failure(clip.source.name + " cannot be shown");
            if (status.isReady() && !readyAt) readyAt = frameStart_;
            const FramePlan plan = readyAt ? planOf(clip, status.duration, frameStart_ - *readyAt) : FramePlan{};
            const TexturedPlan textured = textures_.prepare(plan, kLaunchCanvas);
            glFinish();
            if (!readyAt || textured.textures[0].count == 0) {
                ++times.frames;
                continue;
            }
            if (watched++ == 0) times.seconds = steadySeconds() - start;
            const std::uint64_t serial = textured.textures[0].slots[0].picture->serial;
            if (serial != shown) times.lastChange = steadySeconds() - start;
            hold = std::exchange(shown, serial) == serial ? hold + 1 : 1;
            times.longestHold = std::max(times.longestHold, hold);
        }
        return times;
    }

private:
    void waitForFrame() {
        frameStart_ = std::max(frameStart_ + kLaunchFrameSeconds, steadySeconds());
        sleepSeconds(std::max(frameStart_ - steadySeconds(), 0.0));
    }

    static FramePlan planOf(const ClipAtHand& clip, double duration, double played) {
        PictureShare share{.source = clip.source, .weight = 1};
        if (clip.runsBackwards) {
            share.clipSeconds = std::max(clip.startShare * duration - ClipSpan::kLastFrameLead - played, 0.0);
            share.clipSpan = {0, clip.startShare};
            share.clipDirection = ClipDirection::Reverse;
        } else {
            share.clipSeconds = clip.startShare * duration + played;
            share.clipSpan = {clip.startShare, 1};
        }
        FramePlan plan;
        plan.portals.emplace_back().pictures = {share};
        return plan;
    }

    PictureCache cache_;
    PlanTextures textures_;
    double frameStart_ = 0;
};

void report(const char* title, const std::vector<LaunchTimes>& launches) {
    const auto spread = [&launches](auto LaunchTimes::*field, double unit) {
        std::vector<double> values;
        values.reserve(launches.size());
        for (const LaunchTimes& launch : launches) values.push_back(launch.*field * unit);
        std::ranges::sort(values);
        return fmt::format("{:.0f} ({:.0f})", values[values.size() / 2], values.back());
    };
    fmt::print("{}, median (worst) of {}: {} frames late, {} ms; last change at {} ms; longest hold {} frames\n", title,
               launches.size(), spread(&LaunchTimes::frames, 1), spread(&LaunchTimes::seconds, 1000),
               spread(&LaunchTimes::lastChange, 1000), spread(&LaunchTimes::longestHold, 1));
}

void timeLaunches(const std::vector<ClipAtHand>& clips) {
    returnLargeBlocks();
    Log log(Log::Output::None);
    const HeadlessContext context;
    const SourceRegistry provider;
    ProgramCache programs(log);
    for (const bool areAtHand : {false, true}) {
        Launcher launcher(provider, programs, log);
        if (areAtHand) launcher.keepAtHand(clips);
        // From a long list, the launches are spread over all of it.
        std::vector<LaunchTimes> launches;
        const std::size_t count = std::min(clips.size(), kMostLaunches);
        for (std::size_t launch = 0; launch < count; ++launch)
            launches.push_back(launcher.launch(clips[launch * clips.size() / count]));
        report(areAtHand ? "at hand" : "not at hand", launches);
    }
}

}  // namespace
}  // namespace pvj

int main(int argc, char** argv) {
    if (argc < 4) return 2;
    std::vector<pvj::ClipAtHand> clips;
    for (int file = 3; file < argc; ++file) {
        clips.push_back({.source = pvj::SourceSpec::fromPath(argv[file]),
                         .startShare = std::stod(argv[1]),
                         .runsBackwards = std::string_view(argv[2]) == "reverse"});
    }
    pvj::timeLaunches(clips);
}
