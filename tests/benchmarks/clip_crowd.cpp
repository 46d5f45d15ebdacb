// Plays a set or a folder in real time with the loader of `play`, and tells how long its clips stood still. It draws
// nothing. Each setting is an address and a value, and they are sent two seconds apart.
// Usage: portalvj-clip-crowd SET SECONDS [ADDRESS VALUE]...
#include <fmt/core.h>

#include "base/system/system.hpp"
#include "formats/loading.hpp"
#include "media/source_registry.hpp"
#include "offline/headless_context.hpp"
#include "render/textures/plan_textures.hpp"
#include "show/show.hpp"

namespace pvj {
namespace {

constexpr double kCrowdFrameSeconds = 1.0 / 60;
constexpr double kSecondsBetweenSettings = 2;
constexpr Size kCrowdCanvas{1920, 1080};

/// Follows for how long each picture of a clip stays on show.
class StandingClips {
public:
    void note(const TexturedPlan& frame, double now) {
        std::map<std::uint64_t, double> shown;
        collect(frame, now, shown);
        mostAtOnce_ = std::max(mostAtOnce_, shown.size());
        for (const auto& [serial, since] : shownSince_) {
            if (!shown.contains(serial)) holds_.push_back(now - since);
        }
        shownSince_ = std::move(shown);
    }

    void report(double now) {
        for (const auto& [serial, since] : shownSince_) holds_.push_back(now - since);
        if (holds_.empty()) throw Failure("no clip was shown");
        std::ranges::sort(holds_);
        fmt::print(
            "{} clips at once; a picture stayed for {:.0f} ms (median), {:.0f} (99th percentile), {:.0f} at most\n",
            mostAtOnce_, 1000 * holds_[holds_.size() / 2], 1000 * holds_[holds_.size() * 99 / 100],
            1000 * holds_.back());
    }

private:
    void collect(const TexturedPlan& frame, double now, std::map<std::uint64_t, double>& shown) const {
        for (const PortalTextures& portal : frame.textures) {
            for (const PortalTextures::Share& share : portal.shares()) {
                const PictureTexture* first = frame.pictures->find(share.planned->source);
                if (first == nullptr || first->duration <= 0) continue;
                const auto known = shownSince_.find(share.picture->serial);
                shown[share.picture->serial] = known != shownSince_.end() ? known->second : now;
            }
        }
        for (const TexturedPlan& part : frame.parts) collect(part, now, shown);
        for (const TexturedPlan& cue : frame.cue) collect(cue, now, shown);
    }

    std::map<std::uint64_t, double> shownSince_;  ///< By the picture's serial number.
    std::vector<double> holds_;                   ///< In seconds.
    std::size_t mostAtOnce_ = 0;
};

void sendSetting(Show& show, const std::string& address, const std::string& text) {
    const bool isNumber = text.find_first_not_of("0123456789.") == std::string::npos;
    const std::vector<Target> targets = show.match(address);
    if (targets.empty()) throw Failure("there is no " + address);
    for (const Target target : targets)
        show.apply({.target = target, .value = isNumber ? Value(std::stod(text)) : Value(text)});
}

void playCrowd(const std::string& set, double seconds, std::span<char*> settings) {
    returnLargeBlocks();
    Log log(Log::Output::None);
    const HeadlessContext context;
    const SourceRegistry provider;
    ProgramCache programs(log);
    PictureCache cache(provider, PictureBudget::live(kCrowdCanvas), log);
    PlanTextures textures(cache, provider, programs, log);
    Show show(loadSetOrFail(set, log).show);
    StandingClips standing;
    const double start = steadySeconds();
    double nextSettingAt = 0;
    double now = 0;
    while (now < seconds) {
        if (settings.size() >= 2 && now >= nextSettingAt) {
            sendSetting(show, settings[0], settings[1]);
            settings = settings.subspan(2);
            nextSettingAt += kSecondsBetweenSettings;
        }
        sleepSeconds(std::max(start + now + kCrowdFrameSeconds - steadySeconds(), 0.0));
        const double before = std::exchange(now, steadySeconds() - start);
        const FramePlan& plan = show.advance({.seconds = now - before}, textures);
        standing.note(textures.prepare(plan, kCrowdCanvas), now);
        glFinish();
    }
    standing.report(now);
    for (const std::string& warning : log.warnings()) fmt::print("{}\n", warning);
}

}  // namespace
}  // namespace pvj

int main(int argc, char** argv) {
    if (argc < 3) return 2;
    pvj::playCrowd(argv[1], std::stod(argv[2]), std::span(argv, static_cast<std::size_t>(argc)).subspan(3));
}
