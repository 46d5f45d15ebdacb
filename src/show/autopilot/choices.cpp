#include "show/autopilot/choices.hpp"

#include "show/deck/mix.hpp"

namespace pvj::autopilot {
namespace {

/// Three each for a calm scene, a middling one and a strong one. `ripple` is not among them: its waves flicker.
constexpr std::array<Change, 9> kChanges{{{kDissolve, 8},
                                          {"lights-first", 6},
                                          {"portal", 8},
                                          {"portal", 6},
                                          {"wipe", 6},
                                          {"lights-first", 4},
                                          {"rush", 3},
                                          {"portal", 2},
                                          {"hexagons", 3}}};

}  // namespace

// Eight phrases make a wave, which has the shape of a track: it builds, breaks down, drops and winds down. Each wave
// takes one of a few such shapes.
double energyOfPhrase(std::int64_t phrase, std::uint64_t seed) {
    constexpr std::int64_t kPhrases = 8;
    constexpr std::array<std::array<double, kPhrases>, 4> kWaves{{{0.6, 0.75, 0.3, 1, 0.8, 0.55, 0.15, 0.4},
                                                                  {0.5, 0.7, 0.85, 0.2, 1, 0.65, 0.45, 0.1},
                                                                  {0.45, 0.65, 0.25, 0.95, 0.6, 0.8, 0.5, 0.2},
                                                                  {0.55, 0.8, 0.6, 0.35, 0.1, 1, 0.7, 0.4}}};
    const std::int64_t within = wrapIndex(phrase, kPhrases);
    const std::uint64_t wave = randomAt(seed, static_cast<std::uint64_t>(phrase - within)) % kWaves.size();
    return kWaves[wave][static_cast<std::size_t>(within)];
}

bool goesByEnergy(const std::vector<SceneDescription>& scenes) {
    return std::ranges::any_of(scenes, [](const SceneDescription& scene) { return scene.energy.has_value(); });
}

std::optional<double> energyOf(const SceneDescription& scene, const std::vector<SceneDescription>& all) {
    if (scene.values->empty()) return std::nullopt;
    return scene.energy || goesByEnergy(all) ? scene.energy : kUsualEnergy;
}

bool isAllowedIn(const ActDescription& act, const SceneDescription& scene) {
    const auto isThisScene = [&scene](const std::string& name) { return sameName(name, scene.name); };
    if (scene.values->empty() || (scene.energy && !act.energy.contains(*scene.energy))) return false;
    return act.scenes.empty() || std::ranges::any_of(act.scenes, isThisScene);
}

std::optional<double> energyIn(const ActDescription& act, const SceneDescription& scene,
                               const std::vector<SceneDescription>& all) {
    if (!isAllowedIn(act, scene)) return std::nullopt;
    return act.scenes.empty() ? energyOf(scene, all) : scene.energy.value_or(0.5);
}

std::optional<std::size_t> chooseScene(const std::vector<SceneDescription>& scenes,
                                       const std::deque<std::string>& played, const SceneWish& wish) {
    constexpr double kNear = 0.201;
    constexpr std::size_t kFewestCandidates = 3;
    struct Candidate {
        std::size_t index = 0;
        double distance = 0;
        bool fits = false;
        std::ptrdiff_t playedAt = 0;  ///< 0 for never.
        std::uint64_t lot = 0;
    };
    std::vector<Candidate> candidates;
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        const std::optional<double> energy = energyIn(wish.act, scenes[index], scenes);
        if (!energy || scenes[index].name == wish.current || wish.leftOut.contains(scenes[index].name)) continue;
        candidates.push_back({.index = index,
                              .distance = std::abs(*energy - wish.energy),
                              .fits = (*energy <= kCalmUpTo) == (wish.energy <= kCalmUpTo),
                              .playedAt = played.rend() - std::find(played.rbegin(), played.rend(), scenes[index].name),
                              .lot = randomAt(wish.random, index)});
    }
    if (candidates.empty()) return std::nullopt;

    // A calm passage gets a calm scene if there is any, and the other way round.
    if (std::ranges::any_of(candidates, &Candidate::fits))
        std::erase_if(candidates, [](const Candidate& candidate) { return !candidate.fits; });
    std::ranges::stable_sort(candidates, {}, &Candidate::distance);
    const double farthest = std::max(kNear, candidates[std::min(kFewestCandidates, candidates.size()) - 1].distance);
    std::erase_if(candidates, [farthest](const Candidate& candidate) { return candidate.distance > farthest; });

    // Always taking the one that has waited longest would play them in the same order all night.
    std::ranges::sort(candidates, {}, [](const Candidate& one) { return std::pair(one.playedAt, one.lot); });
    const bool hasChoice = candidates.size() > kFewestCandidates && candidates[0].playedAt > 0;
    return candidates[hasChoice ? wish.random % 2 : 0].index;
}

Change chooseChange(const ChangeWish& wish) {
    constexpr double kLeap = 0.5;
    constexpr double kStrongFrom = 0.75;
    constexpr std::size_t kEach = 3;
    if (wish.to - wish.from >= kLeap && wish.to >= kStrongFrom) return {.transition = kDissolve, .beats = 0};
    const std::size_t first = wish.to <= kCalmUpTo ? 0 : wish.to < kStrongFrom ? kEach : 2 * kEach;
    const Change& drawn = kChanges[first + wish.random % kEach];
    return drawn.transition != wish.last ? drawn : kChanges[first + (wish.random + 1) % kEach];
}

std::span<const Change> allChanges() {
    return kChanges;
}

}  // namespace pvj::autopilot
