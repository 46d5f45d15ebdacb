#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "base/system/hosts.hpp"
#include "base/threads/mailbox.hpp"

namespace pvj {

/// Never reused: a replugged device is a new port.
using PortId = std::uint32_t;

struct MidiPortEvent {
    PortId port = 0;
    bool connected = true;
    std::string name;
    int unit = 1;  ///< Tells devices of the same name apart, in the order they were plugged in.
    double time = 0;
};

struct MidiEvent {
    PortId port = 0;
    std::array<std::uint8_t, 3> bytes{};
    double time = 0;
};

/// Every numeric and boolean type arrives as a double; `int` is for sending.
using OscArgument = std::variant<double, int, std::string>;

struct OscMessage {
    std::string address;
    std::vector<OscArgument> arguments;
    bool operator==(const OscMessage&) const = default;
};

/// One datagram: a message, or all the messages of a bundle.
struct OscEvent {
    Endpoint sender;
    std::vector<OscMessage> messages;
    double time = 0;
    /// The state that a subscription reports at once, which is no news and fires nothing.
    bool isSubscriptionReply = false;
    /// False for a program that only reports, such as Ableton Live.
    bool wantsFeedback = true;
};

struct KeyEvent {
    enum class Action { Press, Repeat, Release };
    std::string name;
    Action action = Action::Press;
    double time = 0;
};

/// All the channels of the lighting desk, when any of them has changed.
struct DmxEvent {
    std::vector<std::uint8_t> levels;  ///< From the channel that bindings call 1.
    bool isFirst = false;              ///< It tells where the desk stands, and is no press.
    double time = 0;
};

using InputEvent = std::variant<MidiPortEvent, MidiEvent, OscEvent, KeyEvent, DmxEvent>;
using InputMailbox = Mailbox<InputEvent>;
/// Messages that may wait for one frame: over two seconds of the stated message rate.
inline constexpr std::size_t kInputCapacity = 32768;

struct MidiOutput {
    PortId port = 0;
    std::vector<std::uint8_t> bytes;
};

struct OscOutput {
    Endpoint to;
    OscMessage message;
};

}  // namespace pvj
