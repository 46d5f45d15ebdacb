#include "control/response.hpp"

#include "base/text.hpp"

namespace pvj {
namespace {

/// Long enough to hide the steps of a 7-bit fader, short enough not to be felt.
constexpr double kSevenBitGlide = 0.05;
constexpr double kKeyStepGlide = 0.1;
constexpr double kPickupWindow = 1.5 / 127;
constexpr double kTicksOverRange = 200;

std::span<const OscArgument> valueArguments(const Binding& binding, const Gesture& gesture) {
    return std::span(gesture.arguments)
        .subspan(std::min(binding.argument.value_or(binding.source.match.size()), gesture.arguments.size()));
}

double defaultGlide(const Binding& binding) {
    if (binding.source.kind == ControlKind::Key) return binding.step ? kKeyStepGlide : 0;
    const bool isCoarse = binding.source.kind == ControlKind::Cc || binding.source.kind == ControlKind::Dmx;
    return isCoarse && binding.mode == Mode::Follow && !binding.value ? kSevenBitGlide : 0;
}

/// Some senders write their numbers and switches as text. Nothing for any other text.
std::optional<double> positionSpelledBy(const Binding& binding, const std::string& text) {
    if (const std::optional<double> number = parseNumber(text)) return positionOf(*number, binding.from, Taper::Linear);
    const std::optional<Value> state = parseValue({.kind = Kind::Switch}, {}, text).value;
    if (!state) return std::nullopt;
    return state == Value(0.0) ? 0 : 1;
}

/// The choice that a step leads to. After the last comes the first.
double wrappedChoice(double choice, Range range) {
    const double first = std::min(range.low, range.high);
    return first + wrap(choice - first, std::abs(range.high - range.low) + 1);
}

/// From 1 for a slow turn to 6 for a spin.
double acceleration(double secondsSinceLastTick) {
    return 1 + 5 * (1 - smoothstep(0.008, 0.06, secondsSinceLastTick));
}

}  // namespace

Scale::Scale(const Binding& binding, const ShowParameters& show, Target target)
    : range_(binding.range.value_or(show.knob(target))),
      taper_(binding.range || binding.curve ? Taper::Linear : show.spec(target).taper),
      power_(binding.curve.value_or(1)) {}

double Scale::value(double position) const {
    return valueAt(std::pow(saturate(position), power_), range_, taper_);
}

double Scale::position(double value) const {
    return std::pow(positionOf(value, range_, taper_), 1 / power_);
}

std::optional<Value> valueFrom(std::span<const OscArgument> arguments, Kind kind) {
    if (arguments.empty()) return kind == Kind::Trigger ? std::optional<Value>(1.0) : std::nullopt;
    if (const auto* text = std::get_if<std::string>(arguments.data())) return *text;
    std::vector<double> numbers;
    for (const OscArgument& argument : arguments.first(std::min<std::size_t>(arguments.size(), 4))) {
        if (const auto* number = std::get_if<double>(&argument)) numbers.push_back(*number);
    }
    if (numbers.size() < (kind == Kind::Color ? 3U : 1U)) return std::nullopt;
    if (kind == Kind::Text) return toText({}, numbers[0]);  // Some senders take "2027" for a number.
    if (kind != Kind::Color) return numbers[0];
    return Color{numbers[0], numbers[1], numbers[2], numbers.size() > 3 ? numbers[3] : 1};
}

int encoderTicks(Encoder dialect, int raw) {
    if (dialect == Encoder::Offset) return raw - 64;
    if (raw < 64) return raw;
    return dialect == Encoder::TwosComplement ? raw - 128 : 64 - raw;
}

struct Response::Move {
    const Binding& binding;
    const Gesture& gesture;
    const ControlContext& context;
    Target target;
    Scale scale;

    const ParamSpec& spec() const { return context.show.spec(target); }
    double current() const { return context.show.number(target); }
    Command command(const Value& value) const {
        Origin origin{Origin::Kind::Performer};
        if (binding.source.isMidi()) origin = {Origin::Kind::Midi, gesture.port};
        if (binding.source.kind == ControlKind::Osc) origin = {Origin::Kind::Osc, gesture.host};
        const double glide =
            binding.smooth.value_or(Duration{defaultGlide(binding)}).seconds({0, context.show.number("/tempo/bpm")});
        return {.target = target, .value = value, .origin = origin, .glide = glide, .age = context.now - gesture.time};
    }
};

// Every source is first reduced to a position from 0 to 1, and to whether that counts as a press. What follows depends
// on the binding: an encoder turns the value, a button sets, toggles or steps it, and a fader slides it.
void Response::respond(const Binding& binding, const Gesture& gesture, bool active, const ControlContext& context) {
    const ControlKind kind = binding.source.kind;
    const std::span<const OscArgument> arguments = valueArguments(binding, gesture);
    const bool isPulse = kind == ControlKind::Program || (kind == ControlKind::Osc && arguments.empty());
    const double* number = arguments.empty() ? nullptr : std::get_if<double>(arguments.data());
    const bool isText = !arguments.empty() && number == nullptr;
    if (number != nullptr && std::isnan(*number)) return;
    if (kind == ControlKind::Osc && isPulse && (gesture.isFirstValue || binding.argument)) return;
    double position = isPulse ? 1 : gesture.position;
    const std::optional<double> spelled =
        isText ? positionSpelledBy(binding, std::get<std::string>(arguments.front())) : std::nullopt;
    if (isText) position = spelled.value_or(1);
    if (number != nullptr) position = positionOf(*number, binding.from, Taper::Linear);

    // A button that sends no release repeats its value; a fader that passes the threshold does not.
    const bool down = kind == ControlKind::Osc || kind == ControlKind::Note ? position > 0 : position >= 0.5;
    // Drum pads send hits of any strength and no release. Over OSC only `mode: trigger` tells them from a fader.
    const bool isHit = kind == ControlKind::Note || (kind == ControlKind::Osc && binding.mode == Mode::Trigger);
    const bool pressed = down && !gesture.isFirstValue && (!down_ || position_ == position || isHit);
    if (!down) release(context);

    const std::optional<Target> target = active ? context.show.resolve(binding.to) : std::nullopt;
    if (target) {
        const Move move{binding, gesture, context, *target, Scale(binding, context.show, *target)};
        const Kind targetKind = move.spec().kind;
        // For a choice every text is a name, since a playlist may be called "2027".
        const bool isName = isText && (!spelled || targetKind == Kind::Choice);
        if (binding.encoder != Encoder::None) {
            turn(move, encoderTicks(binding.encoder, gesture.raw));
        } else if (binding.mode != Mode::Follow || binding.value || binding.step || targetKind == Kind::Trigger) {
            if (pressed && (!gesture.isRepeat || binding.step)) press(move);
        } else if (isName || targetKind == Kind::Color || targetKind == Kind::Text) {
            if (const auto value = valueFrom(arguments, targetKind)) send(move, *value);
        } else {
            // A button that stands for a value is held like any other, and let go if its device vanishes.
            if (down && (kind == ControlKind::Note || kind == ControlKind::Key))
                setOnRelease(move, move.scale.range().low);
            slide(move, kind == ControlKind::Note && targetKind == Kind::Switch ? std::ceil(position) : position);
        }
    } else if (position_ != position) {
        engaged_ = false;
    }
    position_ = position;
    time_ = gesture.time;
    down_ = down && !isPulse && binding.encoder == Encoder::None;
}

void Response::setOnRelease(const Move& move, const Value& value) {
    onRelease_ = {.address = move.context.show.address(move.target), .command = move.command(value)};
}

void Response::releaseInCue(const ControlContext& context) const {
    const auto target = onRelease_ ? context.show.resolve(addressOn(Side::Cue, onRelease_->address)) : std::nullopt;
    if (target) context.sink.apply({.target = *target, .value = onRelease_->command.value, .origin = {}});
}

void Response::followSwap(const ShowParameters& show) {
    if (onRelease_) onRelease_->address = show.addressAfterSwap(onRelease_->address);
}

void Response::release(const ControlContext& context) {
    const std::optional<Target> target = onRelease_ ? context.show.resolve(onRelease_->address) : std::nullopt;
    if (target) {
        onRelease_->command.target = *target;
        context.sink.apply(onRelease_->command);
    }
    onRelease_.reset();
    down_ = false;
}

void Response::press(const Move& move) {
    const Binding& binding = move.binding;
    const ShowParameters& show = move.context.show;
    const Range range = move.scale.range();
    if (binding.step && move.spec().kind != Kind::Trigger) {
        const double next = move.current() + *binding.step;
        send(move, move.spec().kind == Kind::Choice ? wrappedChoice(next, range) : range.clamp(next));
        return;
    }
    const Value on = binding.value.value_or(range.high);
    if (move.spec().has(Trait::TakesName)) return pressPad(move, on);
    if (binding.mode == Mode::Toggle && move.spec().kind != Kind::Trigger) {
        const bool isOn = binding.value ? show.holds(move.target, on) : move.scale.position(move.current()) >= 0.5;
        const bool hasRange = move.spec().kind != Kind::Color && move.spec().kind != Kind::Text;
        const Value off = hasRange ? Value(range.low) : move.spec().defaultValue;
        send(move, isOn ? off : on);
        return;
    }
    if (binding.mode == Mode::Hold && !onRelease_) {
        setOnRelease(move, binding.value ? show.portable(move.target) : Value(range.low));
    }
    send(move, on);
}

// An action keeps no value to go back to. So a pad that holds or toggles sends the action that ends what it began.
void Response::pressPad(const Move& move, const Value& choice) {
    const ShowParameters& show = move.context.show;
    std::optional<Command> ending = move.command(choice);
    if (move.spec().has(Trait::LaunchesClip) && move.target.side == Side::Live) {
        ending->target = {GlobalKey("/clip/release").index};
    } else if (move.target.id == GlobalKey("/title/show").index) {
        ending->target = {GlobalKey("/title/hide").index};
        ending->value = 1.0;
    } else {
        ending.reset();
    }
    const bool isOn = ending && show.padState(move.target, choice) >= PadState::Waiting;
    if (move.binding.mode == Mode::Toggle && isOn) return move.context.sink.apply(*ending);
    if (move.binding.mode == Mode::Hold && ending)
        onRelease_ = {.address = show.address(ending->target), .command = *ending};
    send(move, choice);
}

void Response::turn(const Move& move, int ticks) {
    const Binding& binding = move.binding;
    if (ticks == 0) return;
    if (move.spec().kind == Kind::Trigger) {
        if (ticks > 0) send(move, 1.0);
        return;
    }
    const bool continuous = move.spec().continuous();
    const bool accelerates = binding.accelerate.value_or(!binding.step && continuous) && position_;
    const double amount = ticks * (accelerates ? acceleration(move.gesture.time - time_) : 1);
    const Range range = move.scale.range();
    if (continuous && !binding.step) {
        // A value set beyond the knob's range is walked back into it, not snapped.
        if (range.contains(move.current()))
            return send(move, move.scale.value(move.scale.position(move.current()) + amount / kTicksOverRange));
    }
    const double step = binding.step.value_or(continuous ? std::abs(range.high - range.low) / kTicksOverRange : 1);
    const Range allowed{std::min({range.low, range.high, move.current()}),
                        std::max({range.low, range.high, move.current()})};
    send(move, allowed.clamp(move.current() + amount * step * (range.high < range.low ? -1 : 1)));
}

bool Response::owns(const ShowParameters& show, Target target) const {
    return engaged_ && written_ == target && show.parameter(target).revision == revision_;
}

// With `jump` the fader always sets the value. Otherwise it first has to meet the value, or must have been the last to
// set it. Until then `pickup` does nothing, and `scale` moves the value in the fader's direction.
void Response::slide(const Move& move, double position) {
    const double current = move.scale.position(move.current());
    const double before = position_.value_or(position);
    const bool reached =
        current >= std::min(before, position) - kPickupWindow && current <= std::max(before, position) + kPickupWindow;
    const bool isNear = std::abs(before - current) <= kPickupWindow;
    // A fader can never keep up with a playhead.
    const Takeover takeover = move.spec().has(Trait::Seeks) ? Takeover::Jump : move.binding.takeover;
    engaged_ = takeover == Takeover::Jump || owns(move.context.show, move.target) ||
               (takeover == Takeover::Pickup ? reached : isNear);
    if (engaged_) {
        send(move, move.scale.value(position));
    } else if (takeover == Takeover::Scale && position != before) {
        // The value covers the same share of its way to the end as the fader does, so they arrive together.
        const double end = position > before ? 1 : 0;
        send(move, move.scale.value(std::lerp(current, end, (position - before) / (end - before))));
    }
}

void Response::send(const Move& move, const Value& value) {
    move.context.sink.apply(move.command(value));
    // The command may have brought on another look, whose parameters have other ids.
    written_ = move.context.show.resolve(move.binding.to);
    if (written_) revision_ = move.context.show.parameter(*written_).revision;
}

int Response::pickupDirection(const Binding& binding, const ShowParameters& show) const {
    if (binding.takeover != Takeover::Pickup || !position_) return 0;
    const std::optional<Target> target = show.resolve(binding.to);
    if (!target || owns(show, *target)) return 0;
    if (show.spec(*target).has(Trait::Seeks)) return 0;
    const double gap = Scale(binding, show, *target).position(show.number(*target)) - *position_;
    if (std::abs(gap) <= kPickupWindow) return 0;
    return gap > 0 ? 1 : -1;
}

}  // namespace pvj
