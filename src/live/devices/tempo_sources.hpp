#pragma once

#include "base/threads/background_object.hpp"
#include "control/patchbay.hpp"
#include "devices/link_session.hpp"
#include "devices/osc/osc_port.hpp"
#include "show/show.hpp"
#include "tempo/ableton_follower.hpp"
#include "tempo/midi_clock.hpp"

namespace pvj {

/// Opens whichever source /tempo/source names, and Ableton Live too when a binding listens to it. Engine thread only.
class TempoSources {
public:
    TempoSources(InputMailbox& inputs, Log& log) : inputs_(inputs), log_(log), livePort_(log), link_(log) {}

    void setAbleton(AbletonAddress address) {
        if (std::exchange(address_, address) != address && livePort_.isWanted()) livePort_.close();
    }
    /// Whenever the show is replaced or its bindings change.
    void useBindings(const Patchbay& patchbay);
    /// Sees every input before the controller does, to mark Live's first values and drop its repeats.
    void observe(InputEvent& event);
    /// `heard` is the beat in the audio input.
    std::optional<BeatReading> read(const Show& show, double now,
                                    const std::optional<BeatReading>& heard = std::nullopt);
    /// One line for the panel.
    const std::string& status() const { return status_; }
    bool usesLink() const { return link_.isWanted(); }
    bool talksToLive() const { return livePort_.isWanted(); }

private:
    void talkToLive(bool wanted, double now);
    std::optional<BeatReading> readLink(const Show& show);

    AbletonAddress address_;
    InputMailbox& inputs_;
    Log& log_;
    MidiClock midiClock_;
    AbletonFollower live_;
    bool liveIsBound_ = false, liveWasConnected_ = false;

    std::optional<double> reportedBpm_;  ///< What Link last gave. A tempo that differs is the performer's wish.
    double lastRead_ = 0;
    std::string status_;
    BackgroundObject<OscPort> livePort_;
    BackgroundObject<LinkSession> link_;
};

}  // namespace pvj
