#pragma once

#include <deque>

#include <set>
#include "show/set/set.hpp"

/// What the listening autopilot chooses, as functions of what it knows. Energies run from 0 to 1.
namespace pvj::autopilot {

/// A scene up to this energy is calm.
inline constexpr double kCalmUpTo = 0.35;

/// The energy of a phrase when there is no music to go by. Phrases count from 0.
double energyOfPhrase(std::int64_t phrase, std::uint64_t seed);

/// That of a scene that nobody has given one.
inline constexpr double kUsualEnergy = 0.5;

/// Whether any scene has an energy. If none has, the autopilot plays them all, and a new scene must get none either.
bool goesByEnergy(const std::vector<SceneDescription>& scenes);

/// Nothing for a scene that the autopilot leaves out. That is one without an energy, unless no scene has any.
std::optional<double> energyOf(const SceneDescription& scene, const std::vector<SceneDescription>& all);

/// Whether the act lets the autopilot play that scene. A scene without an energy fits any range.
bool isAllowedIn(const ActDescription& act, const SceneDescription& scene);
/// Its energy if a listening autopilot may choose it in that act. An act may name a scene that has none.
std::optional<double> energyIn(const ActDescription& act, const SceneDescription& scene,
                               const std::vector<SceneDescription>& all);

struct SceneWish {
    double energy = 0;
    std::string_view current{};
    std::uint64_t random = 0;
    ActDescription act{};
    std::set<std::string> leftOut{};  ///< Scenes, by name.
};

/// One of the scenes near that energy that have waited longest. `played` has the oldest first.
std::optional<std::size_t> chooseScene(const std::vector<SceneDescription>& scenes,
                                       const std::deque<std::string>& played, const SceneWish& wish);

struct Change {
    std::string_view transition;  ///< A shipped one's name.
    double beats = 0;
};
struct ChangeWish {
    double from = 0, to = 0;  ///< The two scenes' energies.
    std::string_view last{};  ///< The transition that was used before.
    std::uint64_t random = 0;
};
/// The calmer the new scene, the softer and longer its transition. A leap in energy is a cut.
Change chooseChange(const ChangeWish& wish);
/// Every transition that it may choose.
std::span<const Change> allChanges();

}  // namespace pvj::autopilot
