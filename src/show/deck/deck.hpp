#pragma once

#include "show/deck/act_player.hpp"
#include "show/deck/other_looks.hpp"
#include "show/deck/outgoing_looks.hpp"
#include "show/deck/scene_player.hpp"
#include "show/deck/scene_recall.hpp"

namespace pvj {

struct DeckState {
    LookState look{};
    LookMemories otherLooks{};
    OutgoingLooks::State outgoing{};
    ScenePlayer::State scenes{};
    DeckTime time{};
    std::string waitingAct{};

    /// At time 0, with the set's values.
    static DeckState startOf(const SetWithValues& set);
    /// The same picture, with no scene waiting or coming in.
    DeckState copyForCue() const {
        return {.look = look, .otherLooks = otherLooks, .scenes = {.active = scenes.active}, .time = time};
    }
    bool operator==(const DeckState&) const = default;
};

/// One side of the mix. It plays one look of its set in one act, and the scenes that morph that look or bring on
/// another.
class Deck {
public:
    /// What a command may need from outside the deck.
    struct Surroundings {
        MusicalTime music;
        /// The show's own parts, which scenes and macros of the live deck may set. Null for the cue.
        RunningParts* show = nullptr;
        std::function<void(const Command&)> sendToShow{};
        /// Called once an act has started, with the title of the one before and its own. Empty for the cue.
        std::function<void(const std::string&, const std::string&)> announceAct{};
        /// Takes what a scene gives for /clip/launch. It may be empty.
        std::function<void(const Value&)> launchClip{};
        bool isSeen = true;      ///< If not, a scene is there at once.
        bool hasStarted = true;  ///< Before the first frame, another look is there at once.
        Quantize actQuantize = Quantize::None;
        double actFadeSeconds = 0;
    };

    /// `overlays` are the parts of the set that the show plays.
    Deck(const DeckState& state, PartNames overlays);
    DeckState capture() const;

    /// For a target in the look that plays, or in another look.
    void apply(const Command& command, const Surroundings& surroundings);
    /// Starts the act and the scene that are due. Only the live deck lets scenes follow on.
    void playScenes(const Surroundings& surroundings, double seconds);
    /// `headStartSeconds` of its fade have passed by the start of the coming frame.
    void startScene(SceneDescription scene, double headStartSeconds, const Surroundings& surroundings,
                    bool keepsParts = false);
    /// Only the performer starts an act, so this leaves out what the scene gives under /act, and so do the scenes that
    /// follow on.
    void startSceneForAutopilot(SceneDescription scene, double headStartSeconds, const Surroundings& surroundings);

    /// The layers that follow the act show the clip.
    void launch(const LaunchedClip& clip, double fadeSeconds);
    /// They go on with the act's pictures. With `only`, that is for a pad that is let go: nothing happens unless they
    /// show that clip, and they go back to what they showed before it.
    void endLaunch(const std::optional<SourceSpec>& only, double fadeSeconds);
    /// What the first visible layer that follows the act shows, or waits for.
    std::optional<SourceSpec> pictureOfAct() const;

    void advanceValues(const LookFrame& frame);
    /// `deckNumber` is 0 or 1, and stays with the deck when the two change places.
    FramePlan plan(const LookFrame& frame, int deckNumber);
    /// Asks for its pictures and shaders again, without moving.
    void keep(PictureLoader& loader) const;
    /// Asks for the first pictures of a look that may come on soon.
    void loadAhead(const std::string& look, PictureLoader& loader) const;
    /// Sets the readings under /scene from the list of scenes.
    void reportScenes() { scenes_.report(sceneList(), store()); }
    /// Once a frame. `showProgress` is that of the morphs of the show's own parts.
    void reportProgress(double showProgress);

    /// Storing a scene makes it another object. Nothing else changes it.
    const Shared<Set>& set() const { return look_.set(); }
    const PlayingLook& look() const { return look_; }
    const LookMemories& lookMemories() const { return others_.memories(); }
    PlayingLook& look() { return look_; }
    const ParameterStore& store() const { return look_.parts().store(); }
    ParameterStore& store() { return look_.parts().store(); }
    const RunningParts& otherLook(std::size_t place) const { return others_.parts(set(), set()->looks[place]); }
    /// Those of the look that plays and of the others.
    std::vector<Setting> settings() const;
    const ScenePlayer& scenes() const { return scenes_; }
    const ActPlayer& acts() const { return acts_; }
    /// The name of the act that plays. Empty in a set without playlists.
    const std::string& act() const { return look_.parts().act(); }
    /// The scene last recalled or, before any, the one of the look with which the set starts.
    const std::string& sceneOnShow() const {
        return scenes_.state().active.empty() ? look_.name() : scenes_.state().active;
    }

private:
    const std::vector<SceneDescription>& sceneList() const { return set()->scenes; }
    void applyToOtherLook(const Command& command, const Surroundings& surroundings);
    /// To whichever store has the address. A macro only takes its value.
    void send(const Setting& setting, double glide, const Surroundings& surroundings);

    void showLook(const std::string& name, bool keepsParts, const Surroundings& surroundings);
    void changeLook(const std::string& name);
    void showVariation(std::int64_t variation, const Surroundings& surroundings);
    /// For the set's own parts and the look that plays.
    std::vector<Setting> settingsOfVariation(std::int64_t variation) const;
    std::int64_t variation() const { return static_cast<std::int64_t>(store().number("/master/variation")); }
    std::vector<Setting> settingsOfScene(const SceneDescription& scene, std::optional<LookStart> start) const;
    /// Returns false if the command is no action under /act. With `atOnce` the act waits for no beat.
    bool actOnActs(const Command& command, bool atOnce, const Surroundings& surroundings);
    void startAct(const ActDescription& act, const Surroundings& surroundings);
    void reportAct();
    void actOnScenes(ParamId id, double value, const Surroundings& surroundings);
    void recall(std::optional<std::size_t> index, const Surroundings& surroundings);
    void storeScene(std::size_t index);
    void holdSceneClips();
    void keepShaders(PictureLoader& loader) const;

    PartNames overlays_;
    PlayingLook look_;
    OtherLooks others_;
    OutgoingLooks outgoing_;
    ScenePlayer scenes_;
    ActPlayer acts_;
    DeckTime time_;
    std::set<SourceSpec> shaders_;  ///< Of all looks and scenes, so that each comes on with its shaders compiled.
};

}  // namespace pvj
