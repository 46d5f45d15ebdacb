#pragma once

#include "control/binding.hpp"
#include "params/show_parameters.hpp"

namespace pvj {

/// The show as controls see it: they read its parameters and send commands.
struct ControlContext {
    const ShowParameters& show;
    CommandSink& sink;
    double now = 0;
};

/// A binding's way between a control's position and its target's real units.
class Scale {
public:
    Scale(const Binding& binding, const ShowParameters& show, Target target);
    double value(double position) const;
    double position(double value) const;
    Range range() const { return range_; }

private:
    Range range_;
    Taper taper_;
    double power_;
};

/// OSC arguments as a parameter's value: a number, a text, or three or four floats for a colour.
std::optional<Value> valueFrom(std::span<const OscArgument> arguments, Kind kind);
int encoderTicks(Encoder dialect, int raw);

/// What one binding does with one physical control, and what it remembers about it.
class Response {
public:
    /// `active`: the binding's `when` holds and nothing outranks it. Inactive, it still follows the control, and still
    /// ends a hold that it began.
    void respond(const Binding& binding, const Gesture& gesture, bool active, const ControlContext& context);
    /// As if the button had been let go.
    void release(const ControlContext& context);
    /// A cue has just been copied from the live look, and no button holds anything in it.
    void releaseInCue(const ControlContext& context) const;
    /// The two looks have changed places, and a held button stays with the look that it holds.
    void followSwap(const ShowParameters& show);
    bool isDown() const { return down_; }
    /// +1 or -1 when the fader has to move that way to pick up the value; otherwise 0.
    int pickupDirection(const Binding& binding, const ShowParameters& show) const;

private:
    struct Move;
    /// It names its parameter by address, since a look may get other ids while the button is held.
    struct Release {
        std::string address;
        Command command;
    };

    void setOnRelease(const Move& move, const Value& value);
    void press(const Move& move);
    void pressPad(const Move& move, const Value& choice);
    void turn(const Move& move, int ticks);
    void slide(const Move& move, double position);
    void send(const Move& move, const Value& value);
    bool owns(const ShowParameters& show, Target target) const;

    std::optional<double> position_;
    double time_ = 0;
    bool down_ = false;
    std::optional<Release> onRelease_;
    std::optional<Target> written_;  ///< Where this control last wrote, and the revision it left there.
    std::uint64_t revision_ = 0;
    bool engaged_ = false;
};

}  // namespace pvj
