#pragma once

#include "params/store.hpp"
#include "show/description.hpp"

namespace pvj {

/// How far the cue has come in: the fader, and `go`, which moves it.
///
/// The fader rests at either end, and the way from there is the progress. The picture follows that with a short glide
/// wherever it would otherwise jump: when the hand takes over from `go`, when the cue's pictures came late, and when
/// the cue is switched off in mid-mix.
class Mix {
public:
    struct State {
        double restingEnd = 0;
        double progress = 0;         ///< As the picture shows it.
        double glideSeconds = 0;     ///< In which `progress` is to reach the fader.
        bool hasReachedEnd = false;  ///< The fader has, so the mix ends even if it is on its way back.
        bool awaitsGrid = false;     ///< `go` waits for its beat or bar.
        bool isGoing = false;
        double waitedSeconds = 0;  ///< For the cue's pictures.
        std::string transition{};  ///< The shader's file. It stays the same until the fader rests again.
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
    bool showsCue(const ParameterStore& store) const { return state_.progress > 0 || wanted(store) > 0; }

private:
    double wanted(const ParameterStore& store) const;
    void moveFader(const Frame& frame, ParameterStore& store);
    bool waitsForCue(const Frame& frame);

    State state_;
};

/// The file of the shader that /mix/transition names. Empty for a dissolve.
std::string chosenTransition(const ParameterStore& store, const ShowStructure& structure);
/// By its name, without a look at the disk.
std::string shippedTransition(const std::string& name);

}  // namespace pvj
