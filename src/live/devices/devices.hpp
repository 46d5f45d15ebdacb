#pragma once

#include "base/latest.hpp"
#include "devices/audio/audio_input.hpp"
#include "devices/midi/midi_hub.hpp"
#include "live/devices/tempo_sources.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// The OSC port, the MIDI ports, the audio input and the sources of the beat. Each opens and closes on a thread of its
/// own, so no call here waits. Engine thread only.
class Devices {
public:
    /// `listensToAudio`: even if no modulator or shader needs it.
    Devices(const Venue& venue, bool listensToAudio, Log& log);

    /// Once a frame: opens or changes what the venue and the show ask for.
    void follow(const Venue& venue, const Show& show);
    /// Whenever the show is replaced or its bindings change.
    void useBindings(const Patchbay& patchbay) { tempo_.useBindings(patchbay); }

    void press(const KeyEvent& key) { inputs_.post(key); }
    /// All that has arrived since the last frame, in order of time.
    InputMailbox::Delivery takeInput();
    /// Adds the audio levels and the outside beat.
    void measure(const Show& show, double now, FrameInput& input);
    std::vector<SoundBlock> takeSound();
    void send(Outbox outbox);

    void openAudio() { listensToAudio_ = true; }
    /// Opens the audio input, and finds out which others there are.
    void listenToAudio();
    ShowView::Devices status();

private:
    Log& log_;
    InputMailbox inputs_{kInputCapacity};
    std::optional<OscSettings> oscSettings_;
    std::string audioInputName_;
    bool listensToAudio_;
    Latest<std::string> oscDescription_;
    Latest<std::vector<std::string>> audioInputs_;

    BackgroundObject<OscPort> osc_;
    MidiHub midi_;
    BackgroundObject<AudioInput> audio_;
    TempoSources tempo_;
    WorkerPool audioLister_;
};

}  // namespace pvj
