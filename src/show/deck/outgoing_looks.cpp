#include "show/deck/outgoing_looks.hpp"

#include "show/plan/plan_parts.hpp"

namespace pvj {
namespace {

/// Each look costs a whole frame's drawing, so with this many under the newest, the oldest transition hurries.
constexpr std::size_t kUnhurriedLooks = 2;
constexpr double kHurrySeconds = 0.25;
/// Only a flood of recalls gets this far.
constexpr std::size_t kMostOutgoingLooks = 4;

/// An outgoing look gains no part, even if one has stopped being an overlay since.
PartNames withPartsThatItLacks(PartNames names, const LookState& state) {
    for (const LayerDescription& layer : state.set->own.layers) {
        if (!state.layers.contains(layer.name)) names.layers.insert(layer.name);
    }
    for (const ModulatorDescription& modulator : state.set->own.modulators) {
        if (!state.modulators.contains(modulator.name)) names.modulators.insert(modulator.name);
    }
    return names;
}

}  // namespace

OutgoingLooks::OutgoingLooks(const State& state, const PartNames& overlays)
    : number_(state.number), entrance_(state.entrance) {
    for (const auto& [look, number, entrance] : state.looks)
        looks_.push_back({PlayingLook(look, withPartsThatItLacks(overlays, look)), number, entrance});
}

OutgoingLooks::State OutgoingLooks::capture() const {
    State state{.number = number_, .entrance = entrance_};
    for (const auto& [look, number, entrance] : looks_) state.looks.push_back({look.capture(), number, entrance});
    return state;
}

void OutgoingLooks::begin(const PlayingLook& newest, const SceneEntrance& entrance) {
    // A look of which nothing has been seen yet need not be kept.
    const bool hasBeenSeen = looks_.empty() || entrance_.transition.progress > 0;
    if (hasBeenSeen) looks_.push_back({.look = newest, .number = number_++, .entrance = entrance_});
    if (looks_.size() > kMostOutgoingLooks) looks_.erase(looks_.begin());
    entrance_ = entrance;
}

void OutgoingLooks::advanceValues(const LookFrame& frame) {
    for (Entry<PlayingLook>& entry : looks_) entry.look.parts().advanceValues(frame);
}

void OutgoingLooks::advanceEntrances(bool hasArrived, const LookFrame& frame) {
    const double seconds = std::abs(frame.input.seconds);
    Transition& newest = entrance_.transition;
    if (entrance_.isWaiting)
        entrance_.isWaiting = newest.waitsFor(hasArrived && !newest.isLoading(frame.loader), seconds);
    const auto advance = [&](SceneEntrance& entrance) {
        entrance.transition.progress =
            progressAfter(entrance.transition.progress, entrance.length, seconds, frame.music);
    };
    if (!entrance_.isWaiting) advance(entrance_);
    for (Entry<PlayingLook>& entry : looks_) advance(entry.entrance);
    if (looks_.size() > kUnhurriedLooks) looks_[1].entrance.transition.progress += seconds / kHurrySeconds;

    // A look that has come in all the way covers those before it.
    if (newest.progress >= 1) looks_.clear();
    for (std::size_t index = looks_.size(); index-- > 1;) {
        if (looks_[index].entrance.transition.progress < 1) continue;
        looks_.erase(looks_.begin(), looks_.begin() + static_cast<std::ptrdiff_t>(index));
        break;
    }
}

FramePlan OutgoingLooks::plan(FramePlan newest, bool hasArrived, const LookFrame& frame, int deckNumber) {
    // The live deck's looks have even numbers and the cue's have odd ones, or the other way round.
    const auto numberInShow = [deckNumber](std::int64_t numberInDeck) { return 2 * numberInDeck + deckNumber; };
    newest.number = numberInShow(number_);
    if (!looks_.empty()) advanceEntrances(hasArrived, frame);
    if (looks_.empty()) return newest;

    FramePlan whole = emptyMix(newest, FramePlan::kFirstDeckMix - deckNumber);
    for (Entry<PlayingLook>& entry : looks_) {
        FramePlan part = entry.look.plan(frame);
        part.number = numberInShow(entry.number);
        addPart(whole, std::move(part), entry.entrance.transition.plan(frame.music, frame.loader));
    }
    addPart(whole, std::move(newest), entrance_.transition.plan(frame.music, frame.loader));
    return whole;
}

void OutgoingLooks::keep(PictureLoader& loader) const {
    for (const Entry<PlayingLook>& entry : looks_) entry.look.parts().keep(loader);
}

std::optional<double> OutgoingLooks::progress() const {
    return looks_.empty() ? std::nullopt : std::optional(saturate(entrance_.transition.progress));
}

}  // namespace pvj
