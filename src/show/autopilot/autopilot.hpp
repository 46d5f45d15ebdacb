#pragma once

#include "show/autopilot/music_listener.hpp"
#include "show/deck.hpp"

namespace pvj {

/// The autopilot with /autopilot/listen on. It plays the live deck's scenes by their energies.
///
/// The energy that it wants comes from the music, or without an input from a wave of its own. It changes scenes at the
/// start of each phrase. A drop it hits at once, and counts phrases from there. When the music turns calm or picks up
/// under a scene that does not fit, it changes on the next bar. In silence it stays on a calm scene.
class Autopilot {
public:
    struct State {
        MusicListener::State listener{};
        double phraseStart = 0;            ///< A beat on which a phrase began.
        double sceneBeats = 0;             ///< Since it last changed the scene.
        double waitingBars = 0;            ///< For which it still gives way.
        std::deque<std::string> played{};  ///< Scenes, oldest first, each once.
        std::string transition{};          ///< The last that it used.
        std::uint64_t openingStep = 0;     ///< Its place in /autopilot/opening.
        std::string mayLeave{};            ///< The performer's own scene in which it was told to carry on.
        std::uint64_t changes = 0;         ///< How many it has made.
        MusicPassage macroPassage = MusicPassage::NoInput;  ///< The one that it last moved its macro for.
        bool operator==(const State&) const = default;
    };
    struct Frame {
        const FrameInput& input;
        Deck::Surroundings surroundings;
        PictureLoader& loader;
        bool isMixing = false;
    };

    Autopilot() = default;
    explicit Autopilot(State state) : state_(std::move(state)) {}
    const State& state() const { return state_; }

    /// For every command from outside.
    void notice(const Command& command, const ParamSpec& spec, const Deck& deck);
    /// Once a frame, after the beat has moved.
    void advance(const Frame& frame, Deck& deck);

private:
    bool isInOwnScene(const Deck& deck) const;
    /// Returns whether the opening is still running.
    bool playOpening(const Frame& frame, Deck& deck);
    void playToMusic(const Frame& frame, Deck& deck, bool hasDropped);
    /// With `phrasesAhead` at 1, what it expects to want in the next phrase.
    double wantedEnergy(const Frame& frame, const Deck& deck, int phrasesAhead) const;
    std::optional<std::size_t> sceneFor(double energy, const Deck& deck) const;
    /// From the last multiple of `beats` since the phrase's start, if that fell into this frame.
    std::optional<double> beatsSinceLine(const MusicalTime& music, double beats) const;
    struct Step {
        std::size_t scene = 0;
        double lateBeats = 0;
        bool isCut = false;
    };
    void play(const Step& step, const Frame& frame, Deck& deck);
    void moveMacro(double energy, const Frame& frame, Deck& deck);

    State state_;
};

}  // namespace pvj
