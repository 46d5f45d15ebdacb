#pragma once

#include <map>
#include "show/autopilot/harmony_picker.hpp"

#include "show/autopilot/pilot.hpp"

namespace pvj {

/// Plays the live deck's scenes. With /autopilot/listen off it walks through them, a step every /autopilot/bars.
///
/// With it on, it chooses scenes by their energies. The energy that it wants comes from the music, or without an input
/// from a wave of its own. It changes scenes at the start of each phrase. It hits a drop at once, and counts phrases
/// from there. When the music turns calm or picks up under a scene that does not fit, it changes on the next bar. In
/// silence it stays on a calm scene. Through a build it raises its macro, and in a breakdown it then also changes ever
/// more often, to ever stronger scenes.
///
/// Either way, each look comes back in its next variation.
class Autopilot : public Pilot {
public:
    struct State {
        HeardMusic heard{};                ///< In the last frame.
        double phraseStart = 0;            ///< A beat on which a phrase began.
        double sceneBeats = 0;             ///< Since the autopilot last changed the scene.
        double waitingBars = 0;            ///< For which the autopilot still gives way.
        std::deque<std::string> played{};  ///< Scenes, oldest first, each once.
        std::string transition{};          ///< The last one that was used.
        /// The place in /autopilot/opening. Unset once the opening has ended or been interrupted.
        std::optional<std::uint64_t> openingStep = 0;
        std::string mayLeave{};      ///< The performer's own scene in which the autopilot was told to carry on.
        std::string upcoming{};      ///< The scene that it expects to play next. Empty while it does not choose.
        std::uint64_t changes = 0;   ///< Made by energy.
        std::uint64_t shuffles = 0;  ///< Steps of a shuffled walk.
        MusicPassage macroPassage = MusicPassage::NoInput;  ///< The passage for which the macro was last moved.
        double macroTension = 0;                            ///< And the tension.
        HarmonyPicker::State harmony{};
        std::map<std::string, std::int64_t> variations{};  ///< The last that it played, by the look's name.
        bool operator==(const State&) const = default;
    };

    explicit Autopilot(State state) : state_(std::move(state)) {}
    const State& state() const { return state_; }

    /// For every command from outside. `controls` is the show's store.
    void notice(const Command& command, const ParamSpec& spec, const ParameterStore& controls, const Deck& deck);
    Decision decide(const Frame& frame) override;
    /// Adds the harmony that starts in this frame, if one does.
    void addHarmony(Decision& decision, const Frame& frame, PictureLoader& loader);
    /// After the decision has been carried out: sets the readings, and asks for the pictures of what comes next.
    void prepare(const Frame& frame, ParameterStore& controls, Deck& deck, PictureLoader& loader);
    void reportUpcoming(Deck& deck) const;

private:
    struct Step {
        std::size_t scene = 0;
        double lateBeats = 0;
        bool isCut = false;
        std::optional<double> mostBeats{};  ///< Of the transition.
    };

    AutopilotWait waitsFor(const Frame& frame) const;
    Decision walk(const Frame& frame);
    /// The next one of its look, for a look's own scene. Any other scene has its own.
    std::optional<std::int64_t> nextVariation(const SceneDescription& scene, const Frame& frame);
    /// The scene that the opening plays next. Nothing once it is over.
    std::optional<std::string> nextInOpening(const Frame& frame) const;
    Decision playOpening(const Frame& frame, const std::string& next);
    Decision playToMusic(const Frame& frame, bool hasDropped);
    /// Returns whether a drop has just hit.
    bool hear(const HeardMusic& heard, const Frame& frame);
    /// The bars from one scene to the next, while a build in a breakdown is far enough on to hurry them.
    std::optional<double> barsInBuild() const;
    std::optional<Decision::MacroMove> moveMacro(const Frame& frame) const;
    /// With `phrasesAhead` at 1, the energy that it expects to want in the next phrase.
    double wantedEnergy(const Frame& frame, int phrasesAhead) const;
    /// The same before it has been brought into the act's range.
    double energyOfMusic(const Frame& frame, int phrasesAhead) const;
    std::optional<std::size_t> sceneFor(double energy, const Frame& frame) const;
    /// A scene that fits the music and the act, if the one on show does not.
    std::optional<std::size_t> betterScene(const Frame& frame) const;
    /// From the last multiple of `beats` since the phrase's start, if that fell into this frame.
    std::optional<double> beatsSinceLine(const MusicalTime& music, double beats) const;
    Decision::SceneChange changeTo(const Step& step, const Frame& frame);

    State state_;
    bool isChoosing_ = false;  ///< In this frame: it is on, listens, and does not give way.
};

}  // namespace pvj
