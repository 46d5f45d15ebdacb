#pragma once

#include "base/threads/latest.hpp"
#include "base/threads/linger.hpp"
#include "devices/audio/audio_input.hpp"
#include "devices/midi/midi_hub.hpp"
#include "devices/osc/advertiser.hpp"
#include "live/devices/live_desk.hpp"
#include "live/devices/tempo_sources.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// The OSC port, the MIDI ports, the lighting desk, the audio input and the sources of the beat. Each opens and closes
/// on a thread of its own, so no call here waits. Engine thread only.
class Devices {
public:
    /// `listensToAudio`: even if no modulator or shader needs it.
    Devices(const Venue& venue, bool listensToAudio, Log& log);

    /// Once a frame: opens, changes or closes what the venue, the show and the stream ask for.
    void follow(const Venue& venue, const Show& show, const Sending& sending, double now);
    /// Once a frame: makes the ports that are open known through Avahi, while other machines are let in.
    void advertise(const OscSettings& settings, bool servesOscQuery);
    /// Whenever the show is replaced or its bindings change.
    void useBindings(const Patchbay& patchbay) { tempo_.useBindings(patchbay); }

    void press(const KeyEvent& key) { inputs_.post(key); }
    /// For OSC that comes by another way than the port. Any thread may call the result.
    std::function<void(OscEvent)> oscInlet() { return postingTo(inputs_); }
    /// All that has arrived since the last frame, in order of time.
    InputMailbox::Delivery takeInput();
    /// Adds the audio levels and the outside beat.
    void measure(const Show& show, double now, FrameInput& input);
    /// For the stream. Nothing unless the input is one that the performer has chosen.
    std::vector<SoundBlock> takeSound();
    void send(Outbox outbox);
    /// For the lights.
    ArtNetNodes artNetNodes() { return desk_.nodes(); }

    /// The performer's own switch, which keeps the audio input open whatever the show needs.
    void listenToAudio(bool isOn) { listensToAudio_ = isOn; }
    /// For a later `status`. It opens no input.
    void findAudioInputs();
    ShowView::Devices status();

private:
    void followAudio(const std::string& name, bool isNeeded, double now);
    /// The machine may join a network at any time, which gives it the address that a tablet needs.
    void followNetwork(const OscSettings& settings, double now);
    void announceStreamSound(const Venue& venue, const Sending& sending);

    Log& log_;
    InputMailbox inputs_{kInputCapacity};
    std::optional<OscSettings> oscSettings_;
    std::vector<Advertiser::Service> advertised_;
    std::string audioInputName_;
    bool listensToAudio_;
    Linger audioUse_;
    std::string announcedStreamSound_;
    double oscDescribedAt_ = 0;
    Latest<std::string> oscDescription_;
    Latest<std::vector<std::string>> audioInputs_;

    BackgroundObject<OscPort> osc_;
    BackgroundObject<Advertiser> advertiser_;
    MidiHub midi_;
    LiveDesk desk_;
    BackgroundObject<AudioInput> audio_;
    TempoSources tempo_;
    WorkerPool listers_;
};

}  // namespace pvj
