#include "live/devices/devices.hpp"

namespace pvj {

Devices::Devices(const Venue& venue, bool listensToAudio, Log& log)
    : log_(log),
      listensToAudio_(listensToAudio),
      osc_(log),
      advertiser_(log),
      midi_(log, venue.ignoredMidi),
      desk_(inputs_, log),
      audio_(log),
      tempo_(inputs_, log),
      listers_(log) {}

void Devices::follow(const Venue& venue, const Show& show, const Sending& sending, double now) {
    if (oscSettings_ != venue.osc) {
        oscSettings_ = venue.osc;
        osc_.open([this, settings = venue.osc] {
            auto port = std::make_shared<OscPort>(settings, postingTo(inputs_), log_);
            oscDescription_.set(describeOsc(settings));
            if (port->listening()) log_.info(oscDescription_.get());
            return port;
        });
    }
    followNetwork(venue.osc, now);
    const bool streamsSound = sending.streams && venue.hasChosenAudioInput();
    followAudio(venue.audioInput, listensToAudio_ || streamsSound || show.needsAudio(), now);
    announceStreamSound(venue, sending);
    midi_.ignore(venue.ignoredMidi);
    desk_.follow(venue);
    tempo_.setAbleton(venue.ableton);
}

void Devices::advertise(const OscSettings& settings, bool servesOscQuery) {
    const OscPort* port = settings.lan ? osc_.get() : nullptr;
    std::vector<Advertiser::Service> services;
    if (port != nullptr && port->listening()) services.push_back({.type = "_osc._udp", .port = settings.port});
    if (settings.lan && servesOscQuery) services.push_back({.type = "_oscjson._tcp", .port = settings.port});
    if (services == advertised_) return;
    advertised_ = services;
    if (services.empty()) return advertiser_.close();
    advertiser_.open([services, &log = log_] { return std::make_shared<Advertiser>(services, log); });
}

void Devices::followNetwork(const OscSettings& settings, double now) {
    constexpr double kSecondsBetweenChecks = 1;
    if (now - oscDescribedAt_ < kSecondsBetweenChecks || osc_.get() == nullptr) return;
    oscDescribedAt_ = now;
    listers_.postLatest("network", [this, settings] {
        const std::string description = describeOsc(settings);
        if (description != oscDescription_.get()) log_.info(description);
        oscDescription_.set(description);
    });
}

void Devices::followAudio(const std::string& name, bool isNeeded, double now) {
    if (isNeeded) audioUse_.noteUse(now);
    if (audio_.isWanted() && (!audioUse_.lastsAt(now) || audioInputName_ != name)) {
        audio_.close();
        if (!isNeeded) log_.info("audio: closed the input, as nothing uses it");
    }
    if (!isNeeded || audio_.isWanted()) return;
    audioInputName_ = name;
    audio_.open([this, name] { return std::make_shared<AudioInput>(name, log_); });
}

void Devices::announceStreamSound(const Venue& venue, const Sending& sending) {
    std::string sound;
    if (sending.streams && venue.hasChosenAudioInput()) {
        sound = "stream: its sound is the audio input '" + venue.audioInput + "'";
    } else if (sending.streams) {
        sound = "stream: its sound track is silent; choose an input with --audio-input, or in the Devices tab";
    }
    if (std::exchange(announcedStreamSound_, sound) != sound && !sound.empty()) log_.info(sound);
}

InputMailbox::Delivery Devices::takeInput() {
    InputMailbox::Delivery delivery = inputs_.collect();
    midi_.collect(delivery);
    const auto timeOf = [](const InputEvent& event) {
        return std::visit([](const auto& one) { return one.time; }, event);
    };
    std::stable_sort(delivery.items.begin(), delivery.items.end(),
                     [&timeOf](const InputEvent& a, const InputEvent& b) { return timeOf(a) < timeOf(b); });
    for (InputEvent& event : delivery.items) tempo_.observe(event);
    return delivery;
}

void Devices::measure(const Show& show, double now, FrameInput& input) {
    AudioInput* audio = audio_.get();
    if (audio != nullptr) input.audio = audio->take();
    const Heard heard = audio != nullptr ? audio->heardAt(now) : Heard{};
    input.audio.music = heard.music;
    input.beat = tempo_.read(show, now, heard.reading());
}

std::vector<SoundBlock> Devices::takeSound() {
    AudioInput* audio = audio_.get();
    if (audio == nullptr) return {};
    std::vector<SoundBlock> sound = audio->takeSound();
    // The desktop's default input may be a microphone. The show may listen to that, but it is never sent anywhere.
    if (audioInputName_.empty()) sound.clear();
    return sound;
}

void Devices::send(Outbox outbox) {
    for (MidiOutput& output : outbox.midi) midi_.send(std::move(output));
    if (OscPort* port = osc_.get()) port->send(std::move(outbox.osc));
}

void Devices::findAudioInputs() {
    listers_.postLatest("audio", [this] { audioInputs_.set(listAudioInputs().inputs); });
}

ShowView::Devices Devices::status() {
    ShowView::Devices status{.tempo = tempo_.status(),
                             .osc = oscDescription_.get(),
                             .audio = "not listening",
                             .audioInputs = audioInputs_.get(),
                             .wantsAudio = audio_.isWanted(),
                             .listensByChoice = listensToAudio_,
                             .usesLink = tempo_.usesLink(),
                             .talksToLive = tempo_.talksToLive(),
                             .desk = desk_.status()};
    if (osc_.get() != nullptr && !osc_.get()->listening()) status.osc = "The OSC port is taken; trying again.";
    if (const AudioInput* audio = audio_.get()) status.audio = audio->opened();
    if (status.audio.empty()) status.audio = "waiting for an input";
    return status;
}

}  // namespace pvj
