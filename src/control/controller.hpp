#pragma once

#include <deque>
#include <functional>

#include "control/dmx_decoder.hpp"
#include "control/learner.hpp"
#include "control/midi_decoder.hpp"
#include "control/midi_lights.hpp"
#include "control/osc_feedback.hpp"
#include "control/osc_router.hpp"

namespace pvj {

/// What the controller has to send.
struct Outbox {
    std::vector<MidiOutput> midi;
    std::vector<OscOutput> osc;
};

/// A control that moved lately.
struct RecentControl {
    Gesture gesture;
    bool mapped = false;
};

/// What a control did before it was last learned, so that the performer can have both.
struct DisplacedBindings {
    Binding by{};
    std::vector<Binding> bindings{};
    BindingHome home = BindingHome::Machine;  ///< Of the binding that took their place.
};

/// Input events to commands, and the show's state back to the controls. Engine thread only.
class Controller {
public:
    Controller(Log& log, std::uint16_t feedbackPort) : log_(log), router_(log), feedback_(feedbackPort) {}

    // Each of these two forgets which buttons are held, so release those first.
    /// In rising order of precedence.
    void setMappings(Shared<std::vector<Mapping>> mappings) {
        patchbay_.setMappings(std::move(mappings), patchbay_.learned());
    }
    void setLearned(Mapping learned) { patchbay_.setMappings(patchbay_.mappings(), std::move(learned)); }

    /// After the two decks have changed places.
    void followSwap(const ShowParameters& show) { patchbay_.followSwap(show); }
    void setFeedbackPort(std::uint16_t port) { feedback_.setPort(port); }
    void handle(const InputEvent& event, const ControlContext& context);
    /// After a frame's events: ends what was waiting for time to pass. Returns a binding that has just been learned for
    /// the set, which the caller has to keep.
    std::optional<Binding> finishInput(const ControlContext& context);
    void releaseAll(const ControlContext& context) { patchbay_.releaseAll(context); }
    /// After the show has advanced: replies, lights and feedback.
    Outbox takeOutput(const ShowParameters& show, double now);
    Outbox switchLightsOff();

    /// The next control that moves gets bound to `address`. With a `value` it is a button that sends that, and
    /// with `holds` only for as long as it is held.
    /// Returns false if the address cannot be set.
    bool learn(const std::string& address, const ShowParameters& show, const std::optional<Value>& value = std::nullopt,
               bool holds = false, BindingHome home = BindingHome::Machine);
    void cancelLearning() { learner_.cancel(); }
    const std::string& learningFor() const { return learner_.armedFor(); }
    /// Changes the learned bindings. One of another file is changed by learning its changed copy.
    void editBindings(const std::vector<Binding>& removed, const std::vector<Binding>& added,
                      const ControlContext& context);
    /// It holds until the next call of `editBindings`.
    const DisplacedBindings& displaced() const { return displaced_; }
    /// Whether a control has been learned or forgotten since the last call.
    bool takeLearnedChange() { return std::exchange(learnedChanged_, false); }

    const Patchbay& patchbay() const { return patchbay_; }
    /// Newest first, one entry a control.
    const std::deque<RecentControl>& recentControls() const { return recent_; }

private:
    void handleOsc(const OscEvent& event, const ControlContext& context);
    bool handleOwnAddress(const OscMessage& message, std::uint32_t host, const ControlContext& context);
    bool play(const Gesture& gesture, const ControlContext& context);
    void remember(const Gesture& gesture, bool mapped);
    std::vector<Binding> bindingsOfControl(const Binding& binding, const ShowParameters& show) const;
    void editLearned(const std::function<void(std::vector<Binding>&)>& edit, const ControlContext& context);

    Log& log_;

    MidiDecoder decoder_;
    DmxDecoder desk_;
    Patchbay patchbay_;
    OscRouter router_;
    Learner learner_;
    BindingHome learningHome_ = BindingHome::Machine;
    MidiLights lights_;
    OscFeedback feedback_;
    Outbox outbox_;
    std::deque<RecentControl> recent_;
    DisplacedBindings displaced_;
    bool learnedChanged_ = false;
};

}  // namespace pvj
