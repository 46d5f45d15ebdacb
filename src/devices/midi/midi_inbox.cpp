#include "devices/midi/midi_inbox.hpp"

#include <algorithm>

namespace pvj {

void MidiRing::drain(PortId port, InputMailbox::Delivery& delivery) {
    for (MidiEvent event; ring_.try_dequeue(event);) {
        event.port = port;
        delivery.items.emplace_back(event);
    }
    delivery.dropped += dropped_.exchange(0);
}

void MidiInbox::connect(MidiPortEvent port, std::shared_ptr<MidiRing> ring) {
    const std::scoped_lock lock(mutex_);
    waiting_.items.emplace_back(port);
    inputs_.push_back({.port = std::move(port), .ring = std::move(ring)});
}

void MidiInbox::disconnect(PortId port, double time) {
    const std::scoped_lock lock(mutex_);
    const auto input = std::ranges::find_if(inputs_, [port](const Input& one) { return one.port.port == port; });
    if (input == inputs_.end()) return;
    input->ring->drain(port, waiting_);
    input->port.connected = false;
    input->port.time = time;
    waiting_.items.emplace_back(input->port);
    inputs_.erase(input);
}

void MidiInbox::collect(InputMailbox::Delivery& delivery) {
    const std::scoped_lock lock(mutex_);
    for (const Input& input : inputs_) input.ring->drain(input.port.port, waiting_);
    delivery.items.insert(delivery.items.end(), waiting_.items.begin(), waiting_.items.end());
    delivery.dropped += waiting_.dropped;
    waiting_ = {};
}

}  // namespace pvj
