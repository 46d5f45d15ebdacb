#include "show/scenes.hpp"

#include <utility>

namespace pvj {
namespace {

std::vector<std::size_t> filledScenes(const std::vector<SceneDescription>& scenes) {
    std::vector<std::size_t> filled;
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        if (!scenes[index].values.empty()) filled.push_back(index);
    }
    return filled;
}

/// Beats since a multiple of `grid`, if this frame passed one.
std::optional<double> justPassed(const MusicalTime& music, double grid) {
    constexpr double kRoundingSlack = 1e-7;
    const double since = wrap(music.beat + kRoundingSlack, grid);
    return since < music.stride ? std::optional(since) : std::nullopt;
}

}  // namespace

void Scenes::add(const SceneDescription& scene, ParameterStore& store) {
    firstIds_.push_back(store.addOwner("scene", scene.name, kSceneTable));
    store.setKnob(GlobalKey("/scene/recall").index, {1, static_cast<double>(count())});
}

std::optional<std::size_t> Scenes::ownerOf(ParamId id) const {
    const auto owner =
        std::ranges::find_if(firstIds_, [id](ParamId first) { return id >= first && id < first + kSceneTable.size(); });
    return owner == firstIds_.end() ? std::nullopt : std::optional(static_cast<std::size_t>(owner - firstIds_.begin()));
}

std::optional<std::size_t> Scenes::neighbour(const std::vector<SceneDescription>& scenes, int steps) const {
    const std::vector<std::size_t> filled = filledScenes(scenes);
    if (filled.empty()) return std::nullopt;
    const std::optional<std::size_t> from = waiting_ ? waiting() : active_;
    if (!from) return steps > 0 ? filled.front() : filled.back();
    const std::int64_t to = steps > 0 ? std::ranges::upper_bound(filled, *from) - filled.begin() + steps - 1
                                      : std::ranges::lower_bound(filled, *from) - filled.begin() + steps;
    return filled[static_cast<std::size_t>(wrapIndex(to, std::ssize(filled)))];
}

std::optional<Scenes::Due> Scenes::takeDue(const std::vector<SceneDescription>& scenes, const ParameterStore& store,
                                           const MusicalTime& music, std::uint64_t seed) {
    if (waiting_) {
        const std::optional<double> late = justPassed(music, waiting_->second == Quantize::Bar ? music.beatsPerBar : 1);
        return late ? std::optional(Due{std::exchange(waiting_, std::nullopt)->first, *late}) : std::nullopt;
    }
    if (store.number("/autopilot/on") == 0) return std::nullopt;
    const std::optional<double> late = justPassed(music, store.number("/autopilot/bars") * music.beatsPerBar);
    if (!late) return std::nullopt;
    const std::size_t choices = filledScenes(scenes).size();
    const bool shuffles = store.number("/autopilot/order") != 0 && choices > 1;
    const int steps = shuffles ? 1 + static_cast<int>(randomAt(seed, autopilotSteps_++) % (choices - 1)) : 1;
    const std::optional<std::size_t> next = neighbour(scenes, steps);
    return next ? std::optional(Due{*next, *late}) : std::nullopt;
}

void Scenes::markActive(std::size_t index, ParameterStore& store) {
    active_ = index;
    waiting_.reset();
    store.set("/scene/current", static_cast<double>(index + 1));
    for (std::size_t scene = 0; scene < count(); ++scene)
        store.set(Target{firstIds_[scene] + SceneKey("active").index}, scene == index ? 1.0 : 0.0);
}

void Scenes::morph(ParamId id, const Value& from, const Value& to, Duration length, double headStartSeconds,
                   const MusicalTime& music) {
    morphs_[id] = {from, to, length, headStartSeconds / length.seconds(music)};
}

void Scenes::continueMorphs(const Scenes& old, const std::function<std::optional<Target>(ParamId)>& translate) {
    for (const auto& [id, morph] : old.morphs_) {
        if (const std::optional<Target> target = translate(id)) morphs_[target->id] = morph;
    }
}

void Scenes::advance(ParameterStore& store, double seconds, const MusicalTime& music) {
    double progress = 1;
    for (auto& [id, morph] : morphs_) {
        morph.progress += morph.length.unit == TimeUnit::Seconds ? seconds / morph.length.amount
                                                                 : music.stride / morph.length.beats(music);
        if (morph.progress > 1 - 1e-9) morph.progress = 1;
        store.set(Target{id}, between(morph.from, morph.to, smoothstep(0, 1, morph.progress)));
        progress = std::min(progress, morph.progress);
    }
    std::erase_if(morphs_, [](const auto& entry) { return entry.second.progress >= 1; });
    store.set("/scene/progress", progress);
}

}  // namespace pvj
