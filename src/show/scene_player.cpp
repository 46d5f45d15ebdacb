#include "show/scene_player.hpp"

#include "base/named.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

std::vector<std::size_t> filledScenes(const std::vector<SceneDescription>& scenes) {
    std::vector<std::size_t> filled;
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        if (!scenes[index].values->empty()) filled.push_back(index);
    }
    return filled;
}

/// Beats since a multiple of `grid`, if this frame passed one.
std::optional<double> justPassed(const MusicalTime& music, double grid) {
    constexpr double kRoundingSlack = 1e-7;
    const double since = wrap(music.beat + kRoundingSlack, grid);
    return since < music.stride ? std::optional(since) : std::nullopt;
}

std::string newSceneName(const std::vector<SceneDescription>& scenes) {
    for (std::size_t number = scenes.size() + 1;; ++number) {
        std::string name = "scene" + std::to_string(number);
        const auto hasName = [&name](const SceneDescription& scene) { return sameName(scene.name, name); };
        if (std::ranges::none_of(scenes, hasName)) return name;
    }
}

}  // namespace

void ScenePlayer::markActive(const SceneDescription& scene) {
    state_.active = scene.name;
    state_.waiting.clear();
}

std::optional<std::size_t> ScenePlayer::neighbour(const Scenes& scenes, int steps) const {
    const std::vector<std::size_t> filled = filledScenes(scenes);
    if (filled.empty()) return std::nullopt;
    std::optional<std::size_t> from = indexNamed(scenes, state_.waiting);
    if (!from) from = indexNamed(scenes, state_.active);
    if (!from) return steps > 0 ? filled.front() : filled.back();

    // The scene that it starts from may itself be empty, so the count starts at the filled ones on either side.
    const std::int64_t nextPlace = std::ranges::upper_bound(filled, *from) - filled.begin();
    const std::int64_t previousPlace = std::ranges::lower_bound(filled, *from) - filled.begin() - 1;
    const std::int64_t place = steps > 0 ? nextPlace + steps - 1 : previousPlace + steps + 1;
    return filled[static_cast<std::size_t>(wrapIndex(place, std::ssize(filled)))];
}

std::optional<ScenePlayer::Due> ScenePlayer::takeDue(const ShowStructure& structure, const ParameterStore& store,
                                                     const MusicalTime& music) {
    const Scenes& scenes = structure.scenes;
    if (const std::optional<std::size_t> waiting = indexNamed(scenes, state_.waiting)) {
        const double grid = scenes[*waiting].quantize == Quantize::Bar ? music.beatsPerBar : 1;
        const std::optional<double> late = justPassed(music, grid);
        if (!late) return std::nullopt;
        return Due{.index = *waiting, .lateBeats = *late};
    }
    state_.waiting.clear();  // If it named a scene, an edit has removed that.

    if (store.number("/autopilot/on") == 0) return std::nullopt;
    const std::optional<double> late = justPassed(music, store.number("/autopilot/bars") * music.beatsPerBar);
    if (!late) return std::nullopt;
    const std::size_t choices = filledScenes(scenes).size();
    int steps = 1;
    if (store.number("/autopilot/order") == GlobalKey("/autopilot/order").choice("shuffle") && choices > 1)
        steps += static_cast<int>(randomAt(structure.seed.value_or(0), state_.autopilotSteps++) % (choices - 1));
    const std::optional<std::size_t> next = neighbour(scenes, steps);
    if (!next) return std::nullopt;
    return Due{.index = *next, .lateBeats = *late};
}

void ScenePlayer::report(const Scenes& scenes, ParameterStore& store) const {
    const std::optional<std::size_t> active = indexNamed(scenes, state_.active);
    store.setKnob(GlobalKey("/scene/recall").index, {1, std::max(static_cast<double>(scenes.size()), 1.0)});
    store.set("/scene/current", active ? static_cast<double>(*active + 1) : 0);
    for (std::size_t scene = 0; scene < scenes.size(); ++scene)
        store.set(Target{store.schema().sceneParameter(scene, "active")}, scene == active ? 1.0 : 0.0);
}

void storeLook(std::vector<SceneDescription>& scenes, std::size_t index, std::vector<Setting> look) {
    while (scenes.size() <= index) scenes.push_back({.name = newSceneName(scenes), .stored = true});
    // Rounded as the file rounds them, so that the scene is the same after it has been saved and read.
    for (Setting& setting : look) setting.value = asWritten(setting.value);
    scenes[index].values = std::move(look);
    scenes[index].stored = true;
}

}  // namespace pvj
