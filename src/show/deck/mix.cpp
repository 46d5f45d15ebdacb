#include "show/deck/mix.hpp"

#include "base/files.hpp"

namespace pvj {
namespace {

constexpr double kCatchUpSeconds = 0.3;
/// No hand moves a fader this far between two MIDI messages, so the fader was somewhere else than its value.
constexpr double kLargestHandStep = 0.25;

}  // namespace

std::string shippedTransition(const std::string& name) {
    return name == kDissolve ? "" : (dataFolder() / "shaders/transitions" / (name + ".fs")).string();
}

std::string chosenTransition(const ParameterStore& store, const Set& set) {
    constexpr GlobalKey kKey("/mix/transition");
    if (store.number(kKey) == kKey.choice("own")) return set.mixTransition;
    return shippedTransition(std::get<std::string>(store.portable({kKey.index})));
}

double Mix::wanted(const ParameterStore& store) const {
    if (store.number("/cue/on") == 0) return 0;
    return state_.hasReachedEnd ? 1 : std::abs(store.number("/mix/fader") - state_.restingEnd);
}

void Mix::begin(ParameterStore& store) {
    state_ = {.restingEnd = store.number("/mix/fader") > 0.5 ? 1.0 : 0.0};
    store.set("/mix/fader", state_.restingEnd);
}

void Mix::followHand(const Command& command, double before, const ParameterStore& store) {
    const double fader = store.number("/mix/fader");
    const bool leaps = command.origin.kind == Origin::Kind::Midi && std::abs(fader - before) > kLargestHandStep;
    const double glide = state_.isGoing || leaps ? kCatchUpSeconds : 0;
    state_.glideSeconds = std::max({state_.glideSeconds, command.glide, glide});
    state_.isGoing = state_.awaitsGrid = false;
    state_.hasReachedEnd = wanted(store) >= 1;
}

void Mix::go(const ParameterStore& store) {
    if (store.number("/cue/on") == 0 || state_.isGoing || state_.hasReachedEnd) return;
    state_.awaitsGrid = store.number("/mix/quantize") != GlobalKey("/mix/quantize").choice("none");
    state_.isGoing = !state_.awaitsGrid;
}

void Mix::withdraw(ParameterStore& store) {
    state_.isGoing = state_.awaitsGrid = state_.hasReachedEnd = false;
    state_.glideSeconds = kCatchUpSeconds;
    store.set("/mix/fader", state_.restingEnd);
}

bool Mix::waitsForCue(const Frame& frame) {
    return progress() == 0 && state_.transition.waitsFor(frame.isCueReady, frame.seconds);
}

void Mix::moveFader(const Frame& frame, ParameterStore& store) {
    double beats = frame.music.stride;
    if (state_.awaitsGrid) {
        const auto quantize = static_cast<Quantize>(store.number("/mix/quantize"));
        const std::optional<double> late =
            beatsSinceGrid(frame.music, quantize == Quantize::Bar ? frame.music.beatsPerBar : 1);
        if (!late) return;
        beats = *late;
        state_.awaitsGrid = false;
        state_.isGoing = true;
    }
    if (!state_.isGoing || waitsForCue(frame)) return;
    constexpr double kRoundingSlack = 1e-9;
    const double length = store.number("/mix/beats");
    double share = length > 0 ? saturate(wanted(store) + beats / length) : 1;
    if (share > 1 - kRoundingSlack) share = 1;
    store.set("/mix/fader", std::abs(state_.restingEnd - share));
    state_.hasReachedEnd = share >= 1;
}

bool Mix::advance(const Frame& frame, ParameterStore& store) {
    if (progress() == 0) state_.transition.shader = frame.transition;
    moveFader(frame, store);
    const double target = wanted(store);
    if (target == 0 && !state_.isGoing) state_.transition.waitedSeconds = 0;
    if (target > 0 && waitsForCue(frame)) {
        state_.glideSeconds = kCatchUpSeconds;
        return false;
    }
    const double seconds = std::abs(frame.seconds);
    const double share = seconds < state_.glideSeconds ? seconds / state_.glideSeconds : 1;
    state_.transition.progress = std::lerp(progress(), target, share);
    state_.glideSeconds = std::max(state_.glideSeconds - seconds, 0.0);
    if (progress() < 1) return false;

    state_ = {.restingEnd = 1 - state_.restingEnd};
    if (wanted(store) > 0) state_.glideSeconds = kCatchUpSeconds;
    return true;
}

void Mix::report(ParameterStore& store) const {
    store.set("/mix/progress", progress());
    store.set("/mix/busy", state_.isGoing || state_.awaitsGrid ? 1 : 0);
}

}  // namespace pvj
