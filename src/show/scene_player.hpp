#pragma once

#include "show/description.hpp"

namespace pvj {

/// Decides which scene starts when: at once, on the next beat or bar, or by the autopilot. The show applies its values.
class ScenePlayer {
public:
    using Scenes = std::vector<SceneDescription>;

    /// Scenes are known by name, so that the state holds in a show with other scenes. An empty name is none.
    struct State {
        std::string active;   ///< The one that was last recalled or stored.
        std::string waiting;  ///< The one that waits for its beat or bar.
        std::uint64_t autopilotSteps = 0;
        bool operator==(const State&) const = default;
    };
    struct Due {
        std::size_t index = 0;
        double lateBeats = 0;  ///< Since the grid line that it waited for.
    };

    ScenePlayer() = default;
    explicit ScenePlayer(State state) : state_(std::move(state)) {}
    const State& state() const { return state_; }

    /// Replaces a scene that is still waiting.
    void await(const SceneDescription& scene) { state_.waiting = scene.name; }
    /// Also ends any wait.
    void markActive(const SceneDescription& scene);
    /// The waiting scene if its moment has come, or else the autopilot's next.
    std::optional<Due> takeDue(const ShowStructure& structure, const ParameterStore& store, const MusicalTime& music);
    /// `steps` scenes on from the waiting or active one, not counting empty ones. Nothing if all are empty.
    std::optional<std::size_t> neighbour(const Scenes& scenes, int steps) const;
    /// Makes /scene/current and each scene's `active` say which one is active.
    void report(const Scenes& scenes, ParameterStore& store) const;

private:
    State state_;
};

/// Makes `look` the scene at `index`. Empty scenes fill any gap before it, so that the button that stored a look is the
/// one that recalls it.
void storeLook(std::vector<SceneDescription>& scenes, std::size_t index, std::vector<Setting> look);

}  // namespace pvj
