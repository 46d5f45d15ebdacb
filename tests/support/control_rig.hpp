#pragma once

#include "control/controller.hpp"
#include "support/rig.hpp"

namespace pvj::test {

inline constexpr std::uint32_t kTablet = kLoopbackHost + 1;

/// A show with its controller and one MIDI device on port 1.
struct ControlRig : ShowRig {
    static constexpr const char* kLayers = "layers: [{name: a, image: a.jpg}, {name: b, image: b.jpg}]\n";

    explicit ControlRig(const std::string& bindings, std::vector<Mapping> below = {},
                        const std::string& device = "Knobs:MIDI 1", const std::string& layers = kLayers)
        : ShowRig(layers + "bindings: [" + bindings + "]"), controller(log, 9000) {
        below.push_back({.name = "set", .bindings = set.bindings});
        controller.setMappings(std::move(below));
        handle(MidiPortEvent{1, true, device});
    }

    ControlContext context() { return {show, show, now}; }
    const Mapping& learned() const { return controller.patchbay().learned(); }
    void handle(const InputEvent& event) { controller.handle(event, context()); }
    void midi(int status, int first, int second = 0, PortId port = 1) {
        handle(MidiEvent{
            port,
            {static_cast<std::uint8_t>(status), static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(second)},
            now});
    }
    void cc(int number, std::initializer_list<int> values) {
        for (const int value : values) midi(0xb0, number, value);
    }
    void osc(const std::string& address, std::vector<OscArgument> arguments = {}, std::uint32_t host = kTablet) {
        handle(OscEvent{{host, 5555}, {{address, std::move(arguments)}}, now});
    }
    void key(const std::string& name, KeyEvent::Action action = KeyEvent::Action::Press) {
        handle(KeyEvent{name, action, now});
    }
    /// Runs frames, and returns all that they sent.
    Outbox frames(double seconds = 0.05) {
        Outbox all;
        for (long frame = 0; frame < std::lround(seconds / kFrame); ++frame) {
            controller.finishInput(context());
            step();
            const Outbox out = controller.takeOutput(show, now);
            all.midi.insert(all.midi.end(), out.midi.begin(), out.midi.end());
            all.osc.insert(all.osc.end(), out.osc.begin(), out.osc.end());
        }
        return all;
    }

    Log log{Log::Output::None};

    Controller controller;
};

inline bool sent(const Outbox& outbox, const std::vector<std::uint8_t>& bytes) {
    return std::ranges::any_of(outbox.midi, [&bytes](const MidiOutput& output) { return output.bytes == bytes; });
}

}  // namespace pvj::test
