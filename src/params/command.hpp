#pragma once

#include <cstdint>

#include "params/value.hpp"

namespace pvj {

/// An index into one ParameterStore.
using ParamId = std::size_t;

/// One knob's worth of a colour.
enum class Component { Whole, Red, Green, Blue, Alpha, Hue, Saturation, Brightness };

/// The two decks of a show.
enum class Side { Live, Cue };

/// Which store of a deck has a parameter.
enum class Holder {
    PlayingLook,  ///< Or the show, for what has the trait OfShow.
    Show,         ///< For an overlay.
    OtherLook,    ///< A look of the set that is not playing.
};

/// One parameter of a running show. It holds until the next command, since that may bring on another look.
struct Target {
    ParamId id = 0;
    Component component = Component::Whole;
    Side side = Side::Live;
    Holder holder = Holder::PlayingLook;
    std::size_t otherLook = 0;  ///< For that holder, the look's place among those of the set.

    /// Another parameter, or another component, in the same store.
    Target with(ParamId otherId, Component otherComponent = Component::Whole) const {
        return {.id = otherId, .component = otherComponent, .side = side, .holder = holder, .otherLook = otherLook};
    }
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
