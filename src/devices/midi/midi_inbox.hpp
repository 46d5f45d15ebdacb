#pragma once

#include <readerwriterqueue/readerwriterqueue.h>

#include <atomic>
#include <list>

#include "input/events.hpp"

namespace pvj {

/// The messages of one MIDI input, on their way from its callback. Under JACK that callback runs in the process cycle
/// that the musician's software shares, so it must neither lock nor allocate.
class MidiRing {
public:
    /// From the callback alone. When the ring is full, the message is dropped and counted.
    void push(const std::array<std::uint8_t, 3>& bytes, double time) {
        if (!ring_.try_enqueue(MidiEvent{.bytes = bytes, .time = time})) ++dropped_;
    }
    /// From one thread at a time.
    void drain(PortId port, InputMailbox::Delivery& delivery);

private:
    moodycamel::ReaderWriterQueue<MidiEvent> ring_{kInputCapacity};
    std::atomic<std::size_t> dropped_ = 0;
};

/// Gathers the rings of all open inputs for the engine. The hub's thread adds and removes them. Both only ever hold
/// its lock for a copy, so a sound server that hangs holds no frame.
class MidiInbox {
public:
    /// The port is announced, and then come the messages that its ring has taken since `port.time`.
    void connect(MidiPortEvent port, std::shared_ptr<MidiRing> ring);
    /// Its last messages come first.
    void disconnect(PortId port, double time);
    void collect(InputMailbox::Delivery& delivery);

private:
    struct Input {
        MidiPortEvent port;
        std::shared_ptr<MidiRing> ring;
    };

    std::mutex mutex_;
    std::list<Input> inputs_;
    InputMailbox::Delivery waiting_;
};

}  // namespace pvj
