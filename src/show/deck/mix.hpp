#pragma once

#include "show/deck/transition.hpp"
#include "show/set/set.hpp"

namespace pvj {

/// How far the cue has come in: the fader, and `go`, which moves it.
///
/// The fader rests at either end, and the way from there is the progress. The picture follows that with a short glide
/// wherever it would otherwise jump: when the hand takes over from `go`, when the cue's pictures came late, and when
/// the cue is switched off in mid-mix.
class Mix {
public:
    struct State {
        /// Its progress is as the picture shows it. Its shader stays the same until the fader rests again.
        Transition transition{.progress = 0};
        double restingEnd = 0;
        double glideSeconds = 0;  ///< In which the picture is to reach the fader.
        /// True once the fader has reached the far end. The mix then ends, even if the fader moves back.
        bool hasReachedEnd = false;
        bool awaitsGrid = false;  ///< `go` waits for its beat or bar.
        bool isGoing = false;
        bool operator==(const State&) const = default;
    };
    struct Frame {
        double seconds = 0;
        MusicalTime music;
        std::string transition;  ///< The one that is chosen.
        bool isCueReady = false;
    };

    Mix() = default;
    explicit Mix(State state) : state_(std::move(state)) {}
    const State& state() const { return state_; }
    double progress() const { return state_.transition.progress; }

    /// For a cue that has just been switched on. Nothing of it shows, wherever the fader was left.
    void begin(ParameterStore& store);
    /// Just after the command has moved the fader from `before`.
    void followHand(const Command& command, double before, const ParameterStore& store);
    void go(const ParameterStore& store);
    /// The cue has been switched off or on again. What is seen of it fades out.
    void withdraw(ParameterStore& store);
    /// Returns whether the cue has come in all the way, and is now to be live.
    bool advance(const Frame& frame, ParameterStore& store);
    void report(ParameterStore& store) const;

    /// Whether some of the cue is seen, or will be in the coming frame.
    bool showsCue(const ParameterStore& store) const { return progress() > 0 || wanted(store) > 0; }

private:
    double wanted(const ParameterStore& store) const;
    void moveFader(const Frame& frame, ParameterStore& store);
    bool waitsForCue(const Frame& frame);

    State state_;
};

/// The file of the shader that /mix/transition names. Empty for a dissolve.
std::string chosenTransition(const ParameterStore& store, const Set& set);
/// By its name. It does not touch the disk.
std::string shippedTransition(const std::string& name);

}  // namespace pvj
