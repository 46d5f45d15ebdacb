#include <fmt/core.h>

#include "base/system/signals.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "control/midi_decoder.hpp"
#include "devices/midi/midi_hub.hpp"
#include "devices/osc/osc_port.hpp"
#include "formats/mapping/binding_writer.hpp"

namespace pvj {
namespace {

void printBinding(const ControlSource& source, const std::string& remark) {
    yaml::Node node = sourceNode(source);
    node.add("to", "/selected/opacity");
    fmt::print("- {}  # {}\n", printable(yaml::write(node)), printable(remark));
}

class Watcher {
public:
    void operator()(const MidiPortEvent& port) { ports_[port.port] = port; }
    void operator()(const KeyEvent& /*key*/) {}
    void operator()(const DmxEvent& /*desk*/) {}
    void operator()(const MidiEvent& event) { print(decoder_.decode(event)); }
    void operator()(const OscEvent& event) {
        for (const OscMessage& message : event.messages) {
            printBinding({.kind = ControlKind::Osc, .name = message.address},
                         fmt::format("{} from {}", argumentsText(message.arguments), hostText(event.sender.host)));
        }
    }
    void tick() { print(decoder_.expire(steadySeconds())); }

private:
    void print(std::vector<Gesture> gestures) {
        for (Gesture& gesture : gestures) {
            if (gesture.source.kind == ControlKind::Cc14) continue;
            gesture.source.device = filterFor(ports_[gesture.port]);
            printBinding(gesture.source, fmt::format("value {}", gesture.raw));
        }
    }

    MidiDecoder decoder_;
    std::map<PortId, MidiPortEvent> ports_;
};

}  // namespace

int watch(const OscOptions& options, Log& log) {
    catchStopSignals();
    exitAtTheLatestAfter(2);
    InputMailbox inputs(kInputCapacity);
    const OscPort osc(oscSettings(options), postingTo(inputs), log);
    MidiHub midi(log);
    if (osc.listening()) log.info(describeOsc(osc.settings()));
    log.info("Move a control, paste its line under `bindings:`, and change `to`. Ctrl+C ends this.");
    Watcher watcher;
    while (!stopRequested() && std::fflush(stdout) == 0) {
        sleepSeconds(0.01);
        InputMailbox::Delivery delivery = inputs.collect();
        midi.collect(delivery);
        for (const InputEvent& event : delivery.items) std::visit(watcher, event);
        watcher.tick();
    }
    return 0;
}

}  // namespace pvj
