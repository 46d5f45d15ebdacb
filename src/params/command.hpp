#pragma once

#include <cstdint>

#include "params/value.hpp"

namespace pvj {

/// An index into the ParameterStore of one look.
using ParamId = std::size_t;

/// One knob's worth of a colour.
enum class Component { Whole, Red, Green, Blue, Alpha, Hue, Saturation, Brightness };

/// The two looks of a show.
enum class Side { Live, Cue };

struct Target {
    ParamId id = 0;
    Component component = Component::Whole;
    Side side = Side::Live;
    bool operator==(const Target&) const = default;
};

/// Who made a change, so that feedback never echoes.
struct Origin {
    enum class Kind { Show, Performer, Midi, Osc };
    Kind kind = Kind::Show;
    std::uint32_t which = 0;  ///< The MIDI port or the OSC host.
    bool operator==(const Origin&) const = default;
};

struct Command {
    Target target;
    Value value = 1.0;
    Origin origin{Origin::Kind::Performer};
    double glide = 0;  ///< Seconds that the picture takes to follow.
    double age = 0;    ///< Seconds between the input and the frame that takes it; taps need it.
};

/// Takes each command at once, so that the next one sees its effect.
class CommandSink {
public:
    virtual ~CommandSink() = default;
    virtual void apply(const Command& command) = 0;
};

}  // namespace pvj
