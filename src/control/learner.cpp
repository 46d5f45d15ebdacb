#include "control/learner.hpp"

namespace pvj {
namespace {

constexpr double kQuietSeconds = 0.3;
/// For a control that could still turn out to be something else.
constexpr double kPatientSeconds = 1.5;
constexpr std::size_t kEnoughGestures = 48;
constexpr int kLargestTick = 20;

bool sameControl(const Gesture& a, const Gesture& b) {
    return a.source == b.source && a.port == b.port;
}

/// Whether `earlier` is a controller that MIDI defines as sent ahead of `later`, and as part of it: a bank select
/// before a program change, or the fine half of a note's velocity.
bool announces(const Gesture& earlier, const Gesture& later) {
    constexpr int kBankSelectHigh = 0, kBankSelectLow = 32, kVelocityPrefix = 88;
    const ControlSource& first = earlier.source;
    const bool isTogether = earlier.port == later.port && first.channel == later.source.channel &&
                            later.time - earlier.time < kQuietSeconds;
    if (!isTogether || first.kind != ControlKind::Cc) return false;
    if (later.source.kind == ControlKind::Note) return first.number == kVelocityPrefix;
    return later.source.kind == ControlKind::Program &&
           (first.number == kBankSelectHigh || first.number == kBankSelectLow);
}

}  // namespace

bool isBackgroundChatter(const std::string& address) {
    const bool isPageNumber = address.size() == 2 && address[1] >= '0' && address[1] <= '9';
    return address == "/accxyz" || address == "/ping" || address == "/page" || address.ends_with("/z") || isPageNumber;
}

void Learner::arm(const std::string& address, const ParamSpec& spec, const std::optional<Value>& value, bool holds) {
    address_ = address;
    value_ = value;
    holds_ = holds;
    const Address parsed = Address::parse(address);
    const bool isActOrTitle = parsed.section == Section::Act || parsed.section == Section::Title;
    lightFrom_ = isActOrTitle || parsed.section == Section::Scene
                     ? Address::prefixOf(parsed.section, parsed.owner) + "active"
                     : "";
    // A button that sends one value is learned like one that fires a trigger.
    kind_ = value ? Kind::Trigger : spec.kind;
    const bool hasFixedChoices = kind_ == Kind::Choice && !spec.has(Trait::NamesPlaylist) && !spec.has(Trait::OfShader);
    range_ = hasFixedChoices ? std::optional(spec.knob) : std::nullopt;
    targetIsMomentary_ = spec.has(Trait::Momentary);
    targetIsMixFader_ = spec.has(Trait::SteersMix) && spec.kind == Kind::Number;
    seen_.clear();
}

bool Learner::observe(const Gesture& gesture, const DeviceFilter& device) {
    const ControlSource& source = gesture.source;
    if (address_.empty() || isBackgroundChatter(source.name) || gesture.isFirstValue) return false;
    // Pairs are never guessed, and the controllers that select an NRPN are not controls.
    const bool selectsNrpn = source.kind == ControlKind::Cc && source.number >= 98 && source.number <= 101;
    if (source.kind == ControlKind::Dmx16) return false;
    if (source.kind == ControlKind::Cc14 || selectsNrpn) return source.kind == ControlKind::Cc14;
    const bool isRelease =
        gesture.position == 0 && (source.kind == ControlKind::Note || source.kind == ControlKind::Key);
    if (!seen_.empty() && announces(seen_.back(), gesture)) seen_.clear();
    if (seen_.empty() ? isRelease : !sameControl(seen_[0], gesture)) return false;
    device_ = device;
    if (seen_.size() < kEnoughGestures) seen_.push_back(gesture);
    return true;
}

void Learner::makeButton(Binding& binding, bool momentary) const {
    if (holds_ && momentary) binding.mode = Mode::Hold;
    if (kind_ == Kind::Trigger || !momentary) return;
    if (kind_ == Kind::Choice) {
        binding.step = 1;
    } else {
        binding.mode = kind_ == Kind::Switch && !targetIsMomentary_ ? Mode::Toggle : Mode::Hold;
    }
}

// A CC that sends only 0 and 127 is a button. One that keeps repeating small steps from 0, 64 or 128 is an encoder,
// and the side that the steps lie on gives its dialect. Anything else is a fader.
bool Learner::describeCc(Binding& binding) const {
    const auto any = [this](int low, int high) {
        return std::ranges::any_of(seen_, [=](const Gesture& g) { return g.raw >= low && g.raw <= high; });
    };
    std::size_t repeats = 0;
    for (std::size_t at = 1; at < seen_.size(); ++at) repeats += seen_[at].raw == seen_[at - 1].raw ? 1 : 0;
    const bool wantsButton = kind_ == Kind::Switch || kind_ == Kind::Trigger;

    if (!any(1, 126) && (any(0, 0) || repeats == 0 || wantsButton)) {
        const bool momentary = any(0, 0) && any(127, 127);
        makeButton(binding, momentary || repeats > 0);
        return momentary;
    }
    // A fader sends only when its value changes; an encoder repeats a few values near 0 or 64.
    const bool nearTicks =
        !any(kLargestTick + 1, 63 - kLargestTick) && !any(65 + kLargestTick, 127 - kLargestTick) && !any(0, 0);
    if (!nearTicks || repeats * 4 < seen_.size()) return seen_.size() >= 4;
    const bool small = any(1, kLargestTick);
    const bool overMiddle = any(65, 65 + kLargestTick);
    const bool underMiddle = any(63 - kLargestTick, 63);
    binding.encoder = overMiddle || underMiddle ? Encoder::Offset : Encoder::TwosComplement;
    if (small && overMiddle) binding.encoder = Encoder::SignBit;
    return underMiddle || any(128 - kLargestTick, 127) || (small && overMiddle);
}

bool Learner::describeOsc(Binding& binding) const {
    // The value is the argument that moved most; of several that did not, the last.
    std::size_t index = 0;
    Range span{0, 0};
    bool onlyEnds = true;
    for (std::size_t at = 0; at < seen_[0].arguments.size(); ++at) {
        std::vector<double> values;
        for (const Gesture& gesture : seen_) {
            const double* number =
                at < gesture.arguments.size() ? std::get_if<double>(&gesture.arguments[at]) : nullptr;
            if (number != nullptr && std::isfinite(*number)) values.push_back(*number);
        }
        if (values.empty()) continue;
        const auto [low, high] = std::ranges::minmax(values);
        if (high - low < span.high - span.low) continue;
        index = at;
        span = {low, high};
        onlyEnds = std::ranges::all_of(values, [](double value) { return value == 0 || value == 1; });
    }
    const std::vector<OscArgument>& first = seen_[0].arguments;
    const auto isIndex = [](const OscArgument& argument) {
        const auto* number = std::get_if<double>(&argument);
        return number == nullptr || *number == std::floor(*number);
    };
    const auto leadingEnd = first.begin() + static_cast<std::ptrdiff_t>(index);
    if (std::all_of(first.begin(), leadingEnd, isIndex) &&
        std::equal(first.begin(), leadingEnd, seen_.back().arguments.begin(),
                   seen_.back().arguments.begin() + std::min(index, seen_.back().arguments.size()))) {
        binding.source.match.assign(first.begin(), leadingEnd);
    } else {
        binding.argument = index;
    }
    if (span.low < 0 || span.high > 1) binding.from = {std::min(span.low, 0.0), std::max(span.high, 1.0)};
    if (!onlyEnds) return true;
    const bool momentary = first.empty() || span == Range{0, 1};
    makeButton(binding, momentary);
    return momentary;
}

std::optional<Binding> Learner::conclude(double now) {
    if (address_.empty() || seen_.empty()) return std::nullopt;
    Binding binding;
    binding.source = seen_[0].source;
    binding.source.device = device_;
    binding.to = address_;
    binding.range = range_;
    binding.value = value_;
    // After `go`, a real fader is at the wrong end, and a touch would throw the old look back on the wall.
    if (targetIsMixFader_ && (binding.source.isMidi() || binding.source.isDmx())) binding.takeover = Takeover::Pickup;
    bool certain = true;
    switch (binding.source.kind) {
        case ControlKind::Cc: certain = describeCc(binding); break;
        case ControlKind::Osc: certain = describeOsc(binding); break;
        // A desk keeps the state of its own buttons, so a channel is followed like a fader.
        case ControlKind::Dmx: makeButton(binding, holds_); break;
        case ControlKind::Note:
        case ControlKind::Key:
        case ControlKind::Program: makeButton(binding, true); break;
        default: break;
    }
    const ControlSource& source = binding.source;
    const bool sendsOnlyEnds =
        std::ranges::all_of(seen_, [](const Gesture& one) { return one.raw == 0 || one.raw == 127; });
    const bool isCcButton = source.kind == ControlKind::Cc && binding.encoder == Encoder::None && sendsOnlyEnds;
    if (source.kind == ControlKind::Note || isCcButton) {
        binding.light = Light{.isNote = source.kind == ControlKind::Note,
                              .number = source.number,
                              .channel = std::max(source.channel, 1),
                              .range = {},
                              .from = lightFrom_};
    }
    const bool saidEnough = certain && seen_.size() == kEnoughGestures;
    if (!saidEnough && now - seen_.back().time < (certain ? kQuietSeconds : kPatientSeconds)) return std::nullopt;
    cancel();
    return binding;
}

}  // namespace pvj
