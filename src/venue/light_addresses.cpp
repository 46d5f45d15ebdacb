#include "venue/light_addresses.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "venue/outputs.hpp"

namespace pvj {
namespace {

struct TakenRun {
    const StageLight* light = nullptr;
    PixelRun run;
};

/// Two nodes that are named by `to` may each have a universe of the same number. Empty if the two runs get along.
std::string clashOf(const TakenRun& earlier, const TakenRun& later) {
    const std::string universe = fmt::format("{} universe {}", titleOf(later.light->protocol), later.run.universe);
    const auto& [light, run] = earlier;
    const bool goToDifferentNodes = light->to && later.light->to && light->to != later.light->to;
    if (goToDifferentNodes) return "";
    if (run.address <= later.run.lastAddress && later.run.address <= run.lastAddress) {
        return fmt::format("'{}' overlaps '{}', which has the addresses {} to {} of {}", later.light->name, light->name,
                           run.address, run.lastAddress, universe);
    }
    if (light->to == later.light->to) return "";
    return fmt::format("'{}' and '{}' share {}, so both need `to`, or neither", light->name, later.light->name,
                       universe);
}

bool comesBackHere(const StageLight& light) {
    constexpr std::uint32_t kFirstMulticast = 224, kFirstOfLoopback = 127, kBroadcast = 255;
    if (!light.to) return true;
    return *light.to >> 24U == kFirstOfLoopback || *light.to >> 24U >= kFirstMulticast ||
           (*light.to & 255U) == kBroadcast;
}

}  // namespace

std::vector<PixelRun> runsOf(const StageLight& light) {
    const auto width = static_cast<int>(light.channels.size());
    std::vector<PixelRun> runs;
    PixelRun run{.universe = light.universe, .address = light.address};
    while (run.firstPixel < light.pixels()) {
        run.pixels = std::min((kDmxChannels - run.address + 1) / width, light.pixels() - run.firstPixel);
        run.lastAddress = run.address + run.pixels * width - 1;
        if (run.pixels > 0) runs.push_back(run);
        run = {.universe = run.universe + 1, .firstPixel = run.firstPixel + run.pixels};
    }
    return runs;
}

std::string addressText(const StageLight& light) {
    const std::vector<PixelRun> runs = runsOf(light);
    const PixelRun &first = runs.front(), &last = runs.back();
    const std::string start = fmt::format("{} {}.{}", titleOf(light.protocol), first.universe, first.address);
    if (runs.size() == 1) return fmt::format("{}-{}", start, last.lastAddress);
    return fmt::format("{}-{}.{}", start, last.universe, last.lastAddress);
}

std::optional<LightProblem> findLightProblem(std::span<const StageLight> lights) {
    std::map<std::pair<DmxProtocol, int>, std::vector<TakenRun>> taken;
    std::set<std::tuple<DmxProtocol, int, std::optional<std::uint32_t>>> universes;
    for (std::size_t index = 0; index < lights.size(); ++index) {
        const StageLight& light = lights[index];
        const auto problem = [index](std::string cause) {
            return LightProblem{.light = index, .cause = std::move(cause)};
        };
        if (light.address + std::ssize(light.channels) - 1 > kDmxChannels)
            return problem(fmt::format("the channels of '{}' reach past address {}", light.name, kDmxChannels));
        for (const PixelRun& run : runsOf(light)) {
            if (!universesOf(light.protocol).contains(run.universe))
                return problem(fmt::format("{} has no universe {}, which '{}' needs", titleOf(light.protocol),
                                           run.universe, light.name));
            universes.emplace(light.protocol, run.universe, light.to);
            if (universes.size() > StageLight::kMostUniverses)
                return problem(
                    fmt::format("the lights need more than the limit of {} universes", StageLight::kMostUniverses));
            std::vector<TakenRun>& inUniverse = taken[{light.protocol, run.universe}];
            for (const TakenRun& earlier : inUniverse) {
                if (std::string clash = clashOf(earlier, {&light, run}); !clash.empty())
                    return problem(std::move(clash));
            }
            inUniverse.push_back({&light, run});
        }
    }
    return std::nullopt;
}

std::optional<LightProblem> findLightOnDesk(std::span<const StageLight> lights,
                                            const std::optional<DeskSettings>& desk) {
    for (std::size_t index = 0; desk && index < lights.size(); ++index) {
        const StageLight& light = lights[index];
        if (light.protocol != desk->protocol || !comesBackHere(light)) continue;
        if (std::ranges::count(runsOf(light), desk->universe, &PixelRun::universe) == 0) continue;
        return LightProblem{.light = index,
                            .cause = fmt::format("the light '{}' is on {} universe {}, which is the desk's", light.name,
                                                 titleOf(light.protocol), desk->universe)};
    }
    return std::nullopt;
}

std::string newProblemOfLights(const Venue& before, const Venue& after) {
    const auto causeIn = [](const Venue& venue) {
        std::optional<LightProblem> problem = findLightProblem(venue.lights);
        if (!problem) problem = findLightOnDesk(venue.lights, venue.desk);
        return problem ? problem->cause : "";
    };
    // Two files may have brought a problem together, which must not stand in the way of other changes.
    const std::string cause = causeIn(after);
    return cause == causeIn(before) ? "" : cause;
}

StageLight nextLight(const std::vector<StageLight>& lights, const std::optional<DeskSettings>& desk, bool isStrip) {
    constexpr int kUsualPixels = 30;
    StageLight light{.name = freeNumberAmong(lights, isStrip ? "strip " : "wash "), .sends = false};
    // Each lies a little beside the one before, so that both can be taken with the pointer.
    const double shift = 0.05 * static_cast<double>(lights.size() % 8);
    light.place = Crop{.left = 0.1 + shift, .top = 0.1 + shift, .width = 0.4, .height = 0.4};
    if (isStrip)
        light.place = LightLine{.from = {0.05, 0.85 - shift}, .to = {0.95, 0.85 - shift}, .pixels = kUsualPixels};
    if (!lights.empty()) {
        light.protocol = lights.back().protocol;
        light.to = lights.back().to;
        light.universe = lights.back().universe;
    }
    for (const StageLight& other : lights) {
        const PixelRun last = runsOf(other).back();
        if (other.protocol != light.protocol ||
            std::pair(last.universe, last.lastAddress) < std::pair(light.universe, light.address))
            continue;
        light.to = other.to;
        light.universe = last.universe;
        light.address = last.lastAddress + 1;
    }
    const auto fits = [&] {
        const bool fitsUniverse = light.address + light.pixels() * std::ssize(light.channels) - 1 <= kDmxChannels;
        return fitsUniverse && !findLightOnDesk({&light, 1}, desk);
    };
    for (; !fits(); ++light.universe) light.address = 1;
    return light;
}

}  // namespace pvj
