#pragma once

#include <set>

#include "control/patchbay.hpp"

namespace pvj {

/// Keeps controllers' LEDs and rings true, by sending only what differs from what each was last told.
class MidiLights {
public:
    /// A port not seen before gets its mappings' greetings and then every light.
    void update(const Patchbay& patchbay, const ShowParameters& show, std::vector<MidiOutput>& out);
    /// For the end of the show.
    void switchOff(std::vector<MidiOutput>& out);

private:
    using Lamp = std::tuple<PortId, std::uint8_t, std::uint8_t>;  ///< Port, status byte, number.
    struct State {
        int value = 0;
        int dark = 0;
        std::optional<Target> shows;
        bool knownToDevice = false;
    };

    static State stateOf(const Patchbay::Patch& patch, const Light& light, const ShowParameters& show);

    std::map<Lamp, State> sent_;
    std::set<std::pair<PortId, std::string>> greeted_;
};

}  // namespace pvj
