#pragma once

#include "show/set/set.hpp"

namespace pvj {

/// Decides which scene starts when: at once, on the next beat or bar, or after the one before it. The deck applies the
/// scene's values.
class ScenePlayer {
public:
    using Scenes = std::vector<SceneDescription>;
    /// Scenes are known by name, so that the state holds in a show with other scenes. An empty name is none.
    struct State {
        std::string active{};   ///< The one that was last recalled or stored.
        std::string waiting{};  ///< The one that waits for its beat or bar.
        /// The active one was recalled, so another may follow it. The next three count from then.
        bool isPlaying = false;
        double playedSeconds = 0, playedBeats = 0;
        bool hasClipEnded = false;
        bool isByAutopilot = false;  ///< It chose the active one, or one that this has followed on from.
        bool operator==(const State&) const = default;
    };
    struct Frame {
        const Scenes& scenes;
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
    void markAsByAutopilot() { state_.isByAutopilot = true; }
    void noteClipEnd() { state_.hasClipEnded = state_.isPlaying; }

    /// The waiting scene if its moment has come, or else the one that follows on.
    std::optional<Due> takeDue(const Frame& frame);
    /// After `takeDue`, and the start of its scene.
    void countTime(const Frame& frame);

    /// `steps` scenes on from the waiting or active one, not counting empty ones. Nothing if all are empty.
    std::optional<std::size_t> neighbour(const Scenes& scenes, int steps) const;
    /// The same for one step either way, but nothing past either end.
    std::optional<std::size_t> nextInList(const Scenes& scenes, int step) const;
    /// Whether one waits for its beat, or follows on in this frame.
    bool hasSceneDue(const Frame& frame) const {
        return indexNamed(frame.scenes, state_.waiting) || dueFollower(frame);
    }
    /// Whether one waits for its beat, or will follow on by itself.
    bool hasSceneComing(const Scenes& scenes) const;
    /// Makes the readings under /scene say which one is active, which waits and which is next.
    void report(const Scenes& scenes, ParameterStore& store) const;

private:
    std::optional<std::size_t> startingPoint(const Scenes& scenes) const;
    /// The one that the active scene names, or else the next in the list.
    std::optional<std::size_t> follower(const Scenes& scenes) const;
    std::optional<Due> dueFollower(const Frame& frame) const;

    State state_;
};

/// For a scene that was due `lateBeats` before the end of the coming frame: how much of it has passed at that frame's
/// start. That is 0 or less, and the frame's whole length is then added.
inline double headStartSeconds(double lateBeats, const MusicalTime& music) {
    return (lateBeats - music.stride) * 60 / music.bpm;
}

}  // namespace pvj
