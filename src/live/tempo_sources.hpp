#pragma once

#include "base/worker.hpp"
#include "control/binding.hpp"
#include "devices/link_session.hpp"
#include "devices/osc/osc_port.hpp"
#include "show/show.hpp"
#include "tempo/ableton_follower.hpp"
#include "tempo/midi_clock.hpp"

namespace pvj {

/// Opens whichever source /tempo/source names, and Ableton Live too when a binding listens to it. Frame thread only.
class TempoSources {
public:
    TempoSources(AbletonAddress ableton, InputMailbox& inputs, Log& log)
        : address_(ableton), inputs_(inputs), log_(log) {}

    void setAbleton(AbletonAddress address) {
        if (std::exchange(address_, address) != address && livePort_) closer_.dispose(std::move(livePort_));
    }
    void watchBindings(const std::vector<Mapping>& mappings);
    /// Sees every input before the controller does, and marks Live's replies to subscriptions.
    void observe(InputEvent& event);
    std::optional<BeatReading> read(const Show& show, double now);
    /// A newly opened set's tempo is not the performer's wish, so Link's peers must not hear of it.
    void showChanged() { reportedBpm_.reset(); }
    /// One line for the panel.
    const std::string& status() const { return status_; }

private:
    void talkToLive(bool wanted, double now);
    std::optional<BeatReading> readLink(const Show& show, double now);

    AbletonAddress address_;
    InputMailbox& inputs_;
    Log& log_;
    MidiClock midiClock_;
    AbletonFollower live_;
    bool liveIsBound_ = false, liveWasConnected_ = false;
    std::unique_ptr<OscPort> livePort_;
    std::unique_ptr<LinkSession> link_;
    std::optional<double> reportedBpm_;
    double lastRead_ = 0;
    std::string status_;
    Worker closer_{log_};  ///< Closing a port or a session waits for its thread, which the frame must not.
};

}  // namespace pvj
