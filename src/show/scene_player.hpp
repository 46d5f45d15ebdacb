#pragma once

#include "show/description.hpp"

namespace pvj {

/// Decides which scene starts when: at once, on the next beat or bar, after the one before it, or by the autopilot
/// that does not listen. The deck applies its values.
class ScenePlayer {
public:
    using Scenes = std::vector<SceneDescription>;
    /// Scenes are known by name, so that the state holds in a show with other scenes. An empty name is none.
    struct State {
        std::string active{};   ///< The one that was last recalled or stored.
        std::string waiting{};  ///< The one that waits for its beat or bar.
        std::uint64_t autopilotSteps = 0;
        /// The active one was recalled, so another may follow it. The next three count from then.
        bool isPlaying = false;
        double playedSeconds = 0, playedBeats = 0;
        bool hasClipEnded = false;
        bool operator==(const State&) const = default;
    };
    struct Frame {
        const ShowStructure& structure;
        const ParameterStore& store;
        MusicalTime music;
        double seconds = 0;
        bool movesOnByItself = true;
    };
    struct Due {
        std::size_t index = 0;
        double lateBeats = 0;  ///< From the moment that it waited for to the end of the frame.
    };

    ScenePlayer() = default;
    explicit ScenePlayer(State state) : state_(std::move(state)) {}
    const State& state() const { return state_; }

    /// Replaces a scene that is still waiting.
    void await(const SceneDescription& scene) { state_.waiting = scene.name; }
    // Both of these end any wait.
    void markRecalled(const SceneDescription& scene, double headStartSeconds, const MusicalTime& music);
    void markStored(const SceneDescription& scene);
    void noteClipEnd() { state_.hasClipEnded = state_.isPlaying; }

    /// The waiting scene if its moment has come, or else the one that follows on, or else the autopilot's next.
    std::optional<Due> takeDue(const Frame& frame);
    /// After `takeDue`, and the start of its scene.
    void countTime(const Frame& frame);

    /// `steps` scenes on from the waiting or active one, not counting empty ones. Nothing if all are empty.
    std::optional<std::size_t> neighbour(const Scenes& scenes, int steps) const;
    /// The same for one step either way, but nothing past either end.
    std::optional<std::size_t> nextInList(const Scenes& scenes, int step) const;
    /// Whether one waits for its beat, or will follow on by itself.
    bool hasSceneComing(const Scenes& scenes) const;
    /// Makes the readings under /scene say which one is active, which waits and which is next.
    void report(const Scenes& scenes, ParameterStore& store) const;

private:
    std::optional<std::size_t> startingPoint(const Scenes& scenes) const;
    /// The one that the active scene names, or else the next in the list.
    std::optional<std::size_t> follower(const Scenes& scenes) const;
    std::optional<Due> dueFollower(const Frame& frame) const;
    std::optional<Due> takeAutopilotStep(const Frame& frame);

    State state_;
};

}  // namespace pvj
