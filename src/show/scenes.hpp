#pragma once

#include <functional>
#include <map>

#include "params/modulator_table.hpp"
#include "show/description.hpp"
#include "show/glides.hpp"

namespace pvj {

/// Which scene is due and how far each of its values has come. The show applies what this decides.
class Scenes {
public:
    struct Due {
        std::size_t index;
        double lateBeats;  ///< Since the grid line that it waited for.
    };

    void add(const SceneDescription& scene, ParameterStore& store);
    /// The scene that owns this parameter, if any.
    std::optional<std::size_t> ownerOf(ParamId id) const;

    /// Replaces a scene that is still waiting.
    void await(std::size_t index, Quantize quantize) { waiting_ = {index, quantize}; }
    /// The waiting scene if its moment has come, or else the autopilot's next.
    std::optional<Due> takeDue(const std::vector<SceneDescription>& scenes, const ParameterStore& store,
                               const MusicalTime& music, std::uint64_t seed);
    void markActive(std::size_t index, ParameterStore& store);
    /// `steps` scenes on from the waiting or active one, not counting empty ones. Nothing if all are empty.
    std::optional<std::size_t> neighbour(const std::vector<SceneDescription>& scenes, int steps) const;

    void morph(ParamId id, const Value& from, const Value& to, Duration length, double headStartSeconds,
               const MusicalTime& music);
    /// Takes on another show's morphs, for those of its parameters that `translate` finds here.
    void continueMorphs(const Scenes& old, const std::function<std::optional<Target>(ParamId)>& translate);
    /// Returns whether it was morphing.
    bool letGo(ParamId id) { return morphs_.erase(id) > 0; }
    void advance(ParameterStore& store, double seconds, const MusicalTime& music);

    std::size_t count() const { return firstIds_.size(); }
    std::optional<std::size_t> active() const { return active_; }
    std::optional<std::size_t> waiting() const { return waiting_ ? std::optional(waiting_->first) : std::nullopt; }

private:
    struct Morph {
        Value from, to;
        Duration length;
        double progress = 0;
    };

    std::vector<ParamId> firstIds_;
    std::optional<std::size_t> active_;
    std::optional<std::pair<std::size_t, Quantize>> waiting_;
    std::map<ParamId, Morph> morphs_;
    std::uint64_t autopilotSteps_ = 0;
};

}  // namespace pvj
