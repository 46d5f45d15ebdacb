#pragma once

#include "show/look.hpp"
#include "show/scene_player.hpp"
#include "show/tempo.hpp"

namespace pvj {

/// How a scene's look comes in, as a whole picture, over the looks before it.
struct SceneEntrance {
    std::string transition{};  ///< The shader's file. Empty for a dissolve.
    Duration length{};
    double progress = 1;
    bool isWaiting = false;  ///< For its pictures.
    double waitedSeconds = 0;
    bool operator==(const SceneEntrance&) const = default;
};

struct DeckState : LookState {
    /// A look that is still seen under a later one.
    struct Earlier {
        LookState look;
        std::int64_t number = 0;
        SceneEntrance entrance;
        bool operator==(const Earlier&) const = default;
    };

    ScenePlayer::State scenes;
    /// Tells this look from the others of its deck, so that the renderer keeps a trail with the look that left it.
    std::int64_t number = 0;
    SceneEntrance entrance;
    std::vector<Earlier> earlier;  ///< Oldest first.
    bool operator==(const DeckState&) const = default;
};

/// One side of the mix: a look, and the scenes that are played in it.
///
/// A scene either morphs the look, or replaces it by a transition. For a transition a copy of the look plays on, under
/// the recalled one, until that covers it. A recall in mid-transition lies over both, so nothing pops.
class Deck {
public:
    /// What a command may need from outside the deck.
    struct Surroundings {
        MusicalTime music;
        Tempo* tempo = nullptr;  ///< Null for the cue, which cannot change what the looks share.
        bool isSeen = true;      ///< If not, a scene is there at once.
        bool hasStarted = true;  ///< Before the first frame, another named look is there at once.
    };

    explicit Deck(const ShowDescription& description);
    DeckState capture() const;
    static Deck restore(const DeckState& state);
    /// Its look alone, with no scene waiting or coming in.
    Deck copyForCue() const;

    void apply(const Command& command, const Surroundings& surroundings);
    /// Takes what all looks share from the live one, which may be its own.
    void shareFrom(const Look& live);
    /// Starts the scene that is due. Only the live deck lets scenes follow on, and has the autopilot.
    void playScenes(const Surroundings& surroundings, double seconds);
    /// Starts a scene that was due `lateBeats` before the end of the coming frame.
    void playScene(const SceneDescription& scene, double lateBeats, const Surroundings& surroundings);
    void advanceValues(const LookFrame& frame);
    /// `deckNumber` is 0 or 1, and stays with the deck when the two change places.
    FramePlan plan(const LookFrame& frame, int deckNumber);
    void keep(PictureLoader& loader) const;

    const Look& look() const { return look_; }
    /// For what the show reports and shares.
    ParameterStore& store() { return look_.values().store(); }
    const ScenePlayer& scenes() const { return scenes_; }
    /// The scene last recalled or, before any, the one of the named look with which the set starts.
    const std::string& sceneOnShow() const {
        return scenes_.state().active.empty() ? look_.store().text(kLookName) : scenes_.state().active;
    }

private:
    struct Earlier {
        Look look;
        std::int64_t number = 0;
        SceneEntrance entrance;
    };

    explicit Deck(Look look) : look_(std::move(look)) {}

    const std::vector<SceneDescription>& sceneList() const { return look_.structure()->scenes; }
    void carryOut(const Command& command, const Surroundings& surroundings);
    bool changesNamedLook(const SceneDescription& scene) const;
    void showNamedLook(const std::string& name, bool keepsParts, const Surroundings& surroundings);
    void actOnScenes(ParamId id, double value, const Surroundings& surroundings);
    void recall(std::optional<std::size_t> index, const Surroundings& surroundings);
    void startScene(SceneDescription scene, double headStartSeconds, const Surroundings& surroundings,
                    bool keepsParts = false);
    void beginEntrance(const SceneDescription& scene, double progress);
    void storeScene(std::size_t index);
    void holdSceneClips();
    void advanceEntrances(const LookFrame& frame);
    void keepTransitions(PictureLoader& loader) const;

    Look look_;
    ScenePlayer scenes_;
    std::int64_t number_ = 0;
    SceneEntrance entrance_;
    std::vector<Earlier> earlier_;
};

}  // namespace pvj
