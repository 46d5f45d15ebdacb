#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"
#include "input/events.hpp"
#include "params/value.hpp"

namespace pvj {

/// Which MIDI ports something applies to.
struct DeviceFilter {
    std::string part;    ///< Of the port's name; empty for any. Ending in "#2", only the second unit of that name.
    std::string except;  ///< Part of a name that rules a port out.

    bool accepts(const MidiPortEvent& port) const;
    bool operator==(const DeviceFilter&) const = default;
};

/// The filter that picks out this device, as `watch` and learning write it.
DeviceFilter filterFor(const MidiPortEvent& port);

/// In the order of kControlKeys.
enum class ControlKind { Cc, Note, Cc14, Nrpn, Program, PitchBend, Osc, Key, Dmx, Dmx16 };
inline constexpr std::array<std::string_view, 10> kControlKeys{"cc",         "note", "cc14", "nrpn", "program",
                                                               "pitch_bend", "osc",  "key",  "dmx",  "dmx16"};

struct ControlSource {
    ControlKind kind = ControlKind::Cc;
    int number = 0;
    int channel = 0;     ///< 1 to 16; 0 for any.
    std::string name{};  ///< The OSC address or the key.
    DeviceFilter device{};
    std::vector<OscArgument> match{};

    bool isMidi() const { return kind < ControlKind::Osc; }
    bool isDmx() const { return kind == ControlKind::Dmx || kind == ControlKind::Dmx16; }
    bool operator==(const ControlSource&) const = default;
};

/// An LED or a ring that shows a binding's target.
struct Light {
    bool isNote = false;
    int number = 0;
    int channel = 1;
    int on = 127, off = 0;
    int empty = 0;               ///< When the target is not there, as for a slot with no layer.
    std::optional<Range> range;  ///< Shows the position between these two values, not on and off.
    std::string from;            ///< An address to show in place of the target.
    bool operator==(const Light&) const = default;
};

enum class Mode { Follow, Toggle, Hold, Trigger };
enum class Takeover { Jump, Pickup, Scale };
enum class Encoder { None, TwosComplement, Offset, SignBit };
inline constexpr std::string_view kModeNames = "value toggle hold trigger";
inline constexpr std::string_view kTakeoverNames = "jump pickup scale";
inline constexpr std::string_view kEncoderNames = "none twos_complement offset sign_bit";

/// One source to one address. A file's lists, rows and banks are spelt out into these as it is read.
struct Binding {
    ControlSource source;
    std::string to;
    std::optional<std::size_t> argument;  ///< From 0. Unset: the first after those matched.
    Range from;
    std::optional<bool> whenShift;
    std::optional<int> whenBank;
    std::optional<Value> value;
    std::optional<Range> range;
    std::optional<double> curve;  ///< The power that the control's position is raised to.
    std::optional<Duration> smooth;
    Mode mode = Mode::Follow;
    Takeover takeover = Takeover::Jump;
    Encoder encoder = Encoder::None;
    std::optional<double> step;
    std::optional<bool> accelerate;
    std::optional<Light> light;
    bool hasControlOf(const Binding& other) const { return source == other.source && argument == other.argument; }
    bool operator==(const Binding&) const = default;
};

struct Mapping {
    std::string name;
    DeviceFilter device{};
    std::vector<Binding> bindings{};
    std::vector<std::vector<std::uint8_t>> greeting{};  ///< MIDI messages for the device when it appears.
    bool automatic = false;  ///< A shipped profile, which stands back when another mapping names its device.
    bool operator==(const Mapping&) const = default;
};

/// Where a binding that is made in the panel is kept.
enum class BindingHome {
    Machine,  ///< Among the learned controls, which serve every set.
    Set,
};
/// The name of the mapping that holds a set's own bindings. It is the last of the set's mappings.
inline constexpr std::string_view kMappingOfSet = "the set";

/// Whether one movement of a control would play both.
bool shareControl(const Binding& a, const Binding& b);

/// For people to read.
std::string argumentsText(const std::vector<OscArgument>& arguments);

/// One movement of one control.
struct Gesture {
    ControlSource source;  ///< Without `device` and `match`.
    PortId port = 0;
    int raw = 0;          ///< MIDI's data value, or a DMX level.
    double position = 0;  ///< 0 to 1. For OSC, each binding finds its own in `arguments`.
    double time = 0;
    bool isRepeat = false;  ///< Of a held key.
    std::vector<OscArgument> arguments{};
    std::uint32_t host = 0;
    bool isFirstValue = false;  ///< Of a subscription or a desk. It sets a value, but presses and teaches nothing.
};

}  // namespace pvj
