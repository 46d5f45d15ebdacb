#include "show/deck/scene_player.hpp"

#include "base/named.hpp"
#include "base/text.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

std::vector<std::size_t> filledScenes(const std::vector<SceneDescription>& scenes) {
    std::vector<std::size_t> filled;
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        if (!scenes[index].values->empty()) filled.push_back(index);
    }
    return filled;
}

}  // namespace

void ScenePlayer::markStored(const SceneDescription& scene) {
    state_ = {.active = scene.name};
}

void ScenePlayer::markRecalled(const SceneDescription& scene, double headStartSeconds, const MusicalTime& music) {
    markStored(scene);
    state_.isPlaying = true;
    state_.playedSeconds = headStartSeconds;
    state_.playedBeats = headStartSeconds * music.bpm / 60;
}

void ScenePlayer::countTime(const Frame& frame) {
    if (!state_.isPlaying) return;
    state_.playedSeconds += frame.seconds;
    state_.playedBeats += frame.music.stride;
}

std::optional<std::size_t> ScenePlayer::startingPoint(const Scenes& scenes) const {
    const std::optional<std::size_t> waiting = indexNamed(scenes, state_.waiting);
    return waiting ? waiting : indexNamed(scenes, state_.active);
}

std::optional<std::size_t> ScenePlayer::neighbour(const Scenes& scenes, int steps) const {
    const std::vector<std::size_t> filled = filledScenes(scenes);
    if (filled.empty()) return std::nullopt;
    const std::optional<std::size_t> from = startingPoint(scenes);
    if (!from) return steps > 0 ? filled.front() : filled.back();

    // The scene that it starts from may itself be empty, so the count starts at the filled ones on either side.
    const std::int64_t nextPlace = std::ranges::upper_bound(filled, *from) - filled.begin();
    const std::int64_t previousPlace = std::ranges::lower_bound(filled, *from) - filled.begin() - 1;
    const std::int64_t place = steps > 0 ? nextPlace + steps - 1 : previousPlace + steps + 1;
    return filled[static_cast<std::size_t>(wrapIndex(place, std::ssize(filled)))];
}

std::optional<std::size_t> ScenePlayer::nextInList(const Scenes& scenes, int step) const {
    const std::optional<std::size_t> from = startingPoint(scenes);
    const std::optional<std::size_t> next = neighbour(scenes, step);
    if (!from || !next) return step > 0 ? next : std::nullopt;
    const bool hasWrapped = step > 0 ? *next <= *from : *next >= *from;
    return hasWrapped ? std::nullopt : next;
}

std::optional<std::size_t> ScenePlayer::follower(const Scenes& scenes) const {
    const std::optional<std::size_t> from = startingPoint(scenes);
    if (!from || !scenes[*from].followsOn() || scenes[*from].then.empty()) return nextInList(scenes, 1);
    return indexNamedInAnyCase(scenes, scenes[*from].then);
}

std::optional<ScenePlayer::Due> ScenePlayer::dueFollower(const Frame& frame) const {
    const Scenes& scenes = frame.scenes;
    const std::optional<std::size_t> active = state_.isPlaying ? indexNamed(scenes, state_.active) : std::nullopt;
    if (!active || !scenes[*active].followsOn()) return std::nullopt;
    const std::optional<std::size_t> next = follower(scenes);
    if (!next) return std::nullopt;
    const MusicalTime& music = frame.music;
    const std::optional<Duration>& after = scenes[*active].after;
    if (!after)
        return state_.hasClipEnded ? std::optional(Due{.index = *next, .lateBeats = music.stride}) : std::nullopt;

    constexpr double kRoundingSlack = 1e-7;
    const double lateBeats = after->unit == TimeUnit::Seconds
                                 ? (state_.playedSeconds + frame.seconds - after->amount) * music.bpm / 60
                                 : state_.playedBeats + music.stride - after->beats(music);
    if (lateBeats < -kRoundingSlack) return std::nullopt;
    // It is later than one frame only if `after` has just been given, and then the next scene gets its whole time.
    return Due{.index = *next, .lateBeats = std::min(lateBeats, music.stride)};
}

std::optional<ScenePlayer::Due> ScenePlayer::takeDue(const Frame& frame) {
    const Scenes& scenes = frame.scenes;
    if (const std::optional<std::size_t> waiting = indexNamed(scenes, state_.waiting)) {
        const double grid = scenes[*waiting].quantize == Quantize::Bar ? frame.music.beatsPerBar : 1;
        const std::optional<double> late = beatsSinceGrid(frame.music, grid);
        if (!late) return std::nullopt;
        return Due{.index = *waiting, .lateBeats = *late};
    }
    state_.waiting.clear();  // If it named a scene, an edit has removed that.
    return frame.movesOnByItself ? dueFollower(frame) : std::nullopt;
}

bool ScenePlayer::hasSceneComing(const Scenes& scenes) const {
    const std::optional<std::size_t> active = state_.isPlaying ? indexNamed(scenes, state_.active) : std::nullopt;
    return !state_.waiting.empty() || (active && scenes[*active].followsOn() && follower(scenes));
}

void ScenePlayer::report(const Scenes& scenes, ParameterStore& store) const {
    const std::optional<std::size_t> active = indexNamed(scenes, state_.active);
    store.setKnob(GlobalKey("/scene/recall").index, knobOfChooser(scenes.size()));
    store.set("/scene/current", numberFromOne(active));
    store.set("/scene/waiting", numberFromOne(indexNamed(scenes, state_.waiting)));
    store.set("/scene/upcoming", numberFromOne(follower(scenes)));
    for (std::size_t scene = 0; scene < scenes.size(); ++scene)
        store.set(Target{store.schema().sceneParameter(scene, "active")}, scene == active ? 1.0 : 0.0);
}

}  // namespace pvj
