#pragma once

#include "params/show_parameters.hpp"
#include "show/plan/plan_parts.hpp"
#include "show/show_state.hpp"

namespace pvj {

/// Turns commands and time into frame plans. It knows no clock, file or device, so the same calls always give the
/// same plans. It owns the beat, the level, the two decks and the mix between them, the palette, all that lies over
/// that mix, and the autopilot. It passes each command to the right one, and advances them in order.
class Show : public CommandSink, public ShowParameters {
public:
    /// At time 0, with the set's values.
    explicit Show(const SetWithValues& set);
    explicit Show(const ShowState& state);
    ShowState capture() const;
    /// Goes on from another state. A parameter that stays as it was keeps its revision.
    void replace(const ShowState& state);

    void apply(const Command& command) override;
    /// The plan is valid until the next call. The two decks change places only here.
    const FramePlan& advance(const FrameInput& input, PictureLoader& loader);
    /// What the autopilot decided in the last frame.
    const Decision& lastDecision() const { return lastDecision_; }
    /// For the addresses under /status, which only the frame loop knows.
    void report(GlobalKey key, double value) { own_.store().set(key, value); }
    /// Gives a deck's look, or the show, the values that it holds. No macro moves its targets, and no look comes on.
    void setValues(Side side, const std::vector<Setting>& settings);
    void select(Side side, const std::string& layer);

    bool hasCue() const { return cue_.has_value(); }
    /// The cue must be there if it is asked for.
    const Deck& deck(Side side = Side::Live) const { return side == Side::Cue ? cue_.value() : live_; }
    const Shared<Set>& set(Side side = Side::Live) const { return deck(side).set(); }
    /// The deck's set, with every value that is not at its default.
    SetWithValues describe(Side side = Side::Live) const;
    /// The overlays, and the globals with the trait OfShow.
    const RunningParts& own() const { return own_; }
    /// Those of the deck's look or the show's own, whichever play that layer.
    const RunningParts& partsWithLayer(Side side, const std::string& layer) const;
    /// A copy of all the values that a performer sees on a deck, in the schema of its whole look.
    ParameterStore wholeStore(Side side = Side::Live) const;
    /// With glide and modulation, as the front copy shows it. Not for a colour.
    double effective(Target target) const;

    const ParameterStore& showStore() const override { return own_.store(); }
    const ParameterStore* lookStore(Side side) const override;
    std::vector<std::size_t> otherLooksWith(Side side, std::string_view address) const override;
    const ParameterStore& otherLookStore(Side side, std::size_t look) const override {
        return deck(side).otherLook(look).store();
    }

    PadState padState(Target target, const Value& choice) const override;

    const ClipLauncher& clips() const { return clips_; }
    const TitlePlayer& titles() const { return titles_; }
    const PalettePlayer& palette() const { return palette_; }
    /// The picture of the first overlay that has one of its own.
    std::optional<SourceSpec> logo() const;
    const BeatClock& clock() const { return tempo_.clock(); }
    const Mix& mix() const { return mix_; }
    std::int64_t swaps() const { return swaps_; }
    /// 0 or 1. It stays with a deck when the two change places.
    int deckNumber(Side side) const { return static_cast<int>((swaps_ + (side == Side::Cue ? 1 : 0)) % 2); }
    /// False before the first frame, when a command is from the command line and not from a hand.
    bool hasStarted() const { return canHoldPlan_; }
    /// Whether the beat, or a modulator or shader that is on and shown, asks for the audio input.
    bool needsAudio() const;
    /// The beat that the source of the tempo would have to read in order to agree.
    double sourceBeat() const { return tempo_.sourceBeat(showStore()); }

private:
    /// What the decks give for one frame. The live one gives nothing while it is frozen.
    struct DeckPlans {
        std::optional<FramePlan> live, cue;
        OverMix over;
    };

    Show(const ShowState& state, const PartNames& overlays);

    Deck& changeableDeck(Side side) { return side == Side::Cue ? cue_.value() : live_; }
    Deck::Surroundings surroundingsOf(Side side);
    /// With `atOnce`, a launch waits for no beat.
    void applyToOwn(const Command& command, bool atOnce = false);
    void launchClip(Side side, const Value& choice, bool atOnce);
    void loadTitleOfWaitingAct(const LookFrame& frame) const;
    OverMix advanceOverMix(const LookFrame& frame);
    void steerMix(const Command& command);
    void switchCue(bool isOn);
    void followOverlays();
    void followPalette() { palette_.follow(*set(), live_.act(), own_.store()); }
    void paintDecks(DeckPlans& plans);
    /// Whether the cue is in another act than the wall.
    bool startsActWithMix() const;
    void flyAutopilot(const FrameInput& input, PictureLoader& loader);
    DeckPlans advanceDecks(const FrameInput& input, PictureLoader& loader);
    void advanceMix(double seconds, PictureLoader& loader, DeckPlans& plans);
    void compose(DeckPlans plans, PictureLoader& loader);
    double levelOf(const Deck& deck) const;
    double level() const;

    PartNames overlays_;
    RunningParts own_;
    Deck live_;
    std::optional<Deck> cue_;
    Selection selectionOfOwn_;  ///< The live look's, as the overlays last heard of it.
    Tempo tempo_;
    Autopilot autopilot_;
    Decision lastDecision_;
    Mix mix_;
    std::int64_t swaps_ = 0;
    ClipLauncher clips_;
    TitlePlayer titles_;
    PalettePlayer palette_;
    std::optional<double> logoPresence_;
    FramePlan plan_, overlayPlan_;  ///< The mix with the overlays, which a freeze holds, and the overlays alone.
    FramePlan wholePlan_;           ///< The same with a full-screen clip, the rack or a title, while there is any.
    bool canHoldPlan_ = false;
    bool showsListeningShader_ = false;  ///< In the last plan.
};

}  // namespace pvj
