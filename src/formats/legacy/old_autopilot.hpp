#pragma once

#include "formats/legacy/old_listener.hpp"
#include "show/show.hpp"

namespace pvj::legacy {

/// The autopilot's decisions as they were made while takes were of version 1 or 2. Those takes do not hold them, so
/// this must never change. It shares no code with show/autopilot/, which has today's with the reasons, and is free to
/// improve.
class OldAutopilot : public Pilot {
public:
    struct State {
        OldListener listener{};
        double phraseStart = 0, sceneBeats = 0, waitingBars = 0;
        std::deque<std::string> played{};
        std::string transition{}, mayLeave{};
        std::uint64_t openingStep = 0, changes = 0;
        MusicPassage macroPassage = MusicPassage::NoInput;
        std::array<std::uint64_t, 2> shuffles{};  ///< By the deck's number.
    };

    explicit OldAutopilot(State state) : state_(std::move(state)) {}

    /// Just before the command is applied.
    void notice(const Command& command, const Show& show);
    /// For the frames that follow. Unset while there is no input.
    void hear(const std::optional<Loudness>& loudness) { loudness_ = loudness; }
    Decision decide(const Frame& frame) override;

private:
    Decision walk(const Frame& frame);
    Decision playOpening(const Frame& frame, const std::string& next);
    Decision playToMusic(const Frame& frame, bool hasDropped);
    double wantedEnergy(const Frame& frame) const;
    std::optional<std::size_t> sceneFor(double energy, const Frame& frame) const;
    std::optional<double> beatsSinceLine(MusicalTime music, double beats) const;
    Decision::SceneChange changeTo(const SceneDescription& scene, double lateBeats, bool isCut, const Frame& frame);

    State state_;
    std::optional<Loudness> loudness_;
};

}  // namespace pvj::legacy
