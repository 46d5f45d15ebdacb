#include "show/scenes.hpp"

#include <utility>

namespace pvj {
namespace {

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

std::size_t Scenes::neighbour(int step) const {
    const std::optional<std::size_t> from = waiting_ ? waiting() : active_;
    return static_cast<std::size_t>(wrapIndex(from ? static_cast<std::int64_t>(*from) + step : std::min(step, 0),
                                              static_cast<std::int64_t>(count())));
}

std::optional<Scenes::Due> Scenes::takeDue(const ParameterStore& store, const MusicalTime& music, std::uint64_t seed) {
    if (waiting_) {
        const std::optional<double> late = justPassed(music, waiting_->second == Quantize::Bar ? music.beatsPerBar : 1);
        return late ? std::optional(Due{std::exchange(waiting_, std::nullopt)->first, *late}) : std::nullopt;
    }
    if (store.number("/autopilot/on") == 0 || count() == 0) return std::nullopt;
    const std::optional<double> late = justPassed(music, store.number("/autopilot/bars") * music.beatsPerBar);
    if (!late) return std::nullopt;
    const bool shuffles = store.number("/autopilot/order") != 0 && count() > 1;
    return Due{neighbour(shuffles ? 1 + static_cast<int>(scramble(seed, autopilotSteps_++) % (count() - 1)) : 1),
               *late};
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
