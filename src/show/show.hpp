#pragma once

#include "params/show_parameters.hpp"
#include "show/show_state.hpp"

namespace pvj {

/// Turns commands and time into frame plans. It knows no clock, file or device, so the same calls always give the
/// same plans. It owns the beat, the autopilot, the live deck, the cue and the mix between the two, passes each command
/// to the right one, and advances them in order.
class Show : public CommandSink, public ShowParameters {
public:
    /// At time 0, with the description's values.
    explicit Show(const ShowDescription& description) : live_(description) {}
    ShowState capture() const;
    static Show restore(const ShowState& state);

    void apply(const Command& command) override;
    /// The plan is valid until the next call. The two looks change places only here.
    const FramePlan& advance(const FrameInput& input, PictureLoader& loader);
    /// For the addresses under /status, which only the frame loop knows.
    void report(GlobalKey key, double value) { live_.store().set(key, value); }
    /// After an edit. The other deck keeps its parameter ids.
    void replaceDeck(Side side, const DeckState& state);

    bool hasCue() const { return cue_.has_value(); }
    /// The cue must be there if it is asked for.
    const Deck& deck(Side side) const { return side == Side::Cue ? cue_.value() : live_; }
    const Look& look(Side side = Side::Live) const { return deck(side).look(); }
    const ParameterStore& store() const override { return look().store(); }
    const ParameterStore* cueStore() const override { return cue_ ? &cue_->look().store() : nullptr; }
    const BeatClock& clock() const { return tempo_.clock(); }
    const Mix& mix() const { return mix_; }
    std::int64_t swaps() const { return swaps_; }
    /// Whether the beat, or a modulator or shader that is on and shown, asks for the audio input.
    bool needsAudio() const;
    /// The beat that the source of the tempo would have to read in order to agree.
    double sourceBeat() const { return tempo_.sourceBeat(store()); }

    // These are the live look's.
    const Shared<ShowStructure>& structure() const { return look().structure(); }
    ShowDescription describe() const { return look().describe(); }
    const std::vector<Layer>& layers() const { return look().layers(); }
    const PlaylistDescription& playlistOf(std::size_t layer) const { return look().playlistOf(layer); }
    const ScenePlayer& scenes() const { return live_.scenes(); }
    double effective(ParamId id) const { return look().effective(id); }

private:
    /// What the decks give for one frame. The live one gives nothing while it is frozen.
    struct DeckPlans {
        std::optional<FramePlan> live, cue;
    };

    explicit Show(Deck live) : live_(std::move(live)) {}

    Deck::Surroundings surroundingsOf(Side side);
    int deckNumber(Side side) const { return static_cast<int>((swaps_ + (side == Side::Cue ? 1 : 0)) % 2); }
    void steerMix(const Command& command);
    void switchCue(bool isOn);
    DeckPlans advanceDecks(const FrameInput& input, PictureLoader& loader);
    void advanceMix(double seconds, PictureLoader& loader, DeckPlans& plans);
    void swapDecks();
    void compose(DeckPlans plans, PictureLoader& loader);
    double level() const;

    Deck live_;
    std::optional<Deck> cue_;
    Tempo tempo_;
    Autopilot autopilot_;
    Mix mix_;
    std::int64_t swaps_ = 0;
    FramePlan plan_;
    bool canHoldPlan_ = false;
    bool showsListeningShader_ = false;  ///< In the last plan.
};

}  // namespace pvj
