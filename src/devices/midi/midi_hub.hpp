#pragma once

#include <memory>
#include <thread>

#include "base/log.hpp"
#include "base/threads/latest.hpp"
#include "devices/midi/midi_inbox.hpp"

namespace pvj {

/// Every MIDI input there is, on ALSA and on JACK, plus portalvj:in on each. A thread of its own follows devices and
/// servers as they come and go, and does all the sending.
class MidiHub {
public:
    explicit MidiHub(Log& log, std::vector<std::string> ignored = {});

    /// Ports whose names contain one of these are closed and left alone, so that other programs can have them.
    void ignore(const std::vector<std::string>& names) { ignored_.set(names); }

    /// Adds the messages and the changes of ports since the last call. Never waits for a device.
    void collect(InputMailbox::Delivery& delivery) { inbox_.collect(delivery); }

    /// Never waits. A port with no way back to its device drops it.
    void send(MidiOutput output) { outputs_.post(std::move(output)); }

private:
    void run(const std::stop_token& stop, Log& log);

    MidiInbox inbox_;
    Mailbox<MidiOutput> outputs_{8192};
    Latest<std::vector<std::string>> ignored_;
    std::jthread thread_;
};

bool isIgnoredMidi(const std::string& port, const std::vector<std::string>& ignored);

struct MidiListing {
    std::string system;
    std::vector<std::string> inputs;
};
/// One entry for each system that is running.
std::vector<MidiListing> listMidi();

}  // namespace pvj
