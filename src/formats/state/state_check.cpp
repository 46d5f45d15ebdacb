#include "formats/state/state_check.hpp"

#include <fmt/core.h>

#include <set>

#include "base/diagnostics.hpp"

namespace pvj {
namespace {

/// Far beyond any show, and small enough to round to a whole number safely.
constexpr Range kCountable{-1e15, 1e15};

void require(bool holds, std::string_view what) {
    if (!holds) throw Failure(fmt::format("{} cannot be right", what));
}

void checkInput(const ParamSpec& spec) {
    const auto* number = std::get_if<double>(&spec.defaultValue);
    const bool isColor = std::holds_alternative<Color>(spec.defaultValue);
    require(spec.kind == Kind::Color ? isColor : number != nullptr, "the default of an input");
    require(spec.kind != Kind::Text, "the kind of an input");
    if (spec.kind != Kind::Choice) return;
    const bool isAChoice = *number >= 0 && *number < static_cast<double>(spec.choices.size());
    require(isAChoice && spec.choiceNumbers.size() == spec.choices.size() && !spec.has(Trait::NamesPlaylist),
            "the choices of an input");
}

void checkShader(const ShaderUse& use) {
    std::ranges::for_each(use.inputs, checkInput);
    require(use.inputs.empty() || !use.inputs.back().has(Trait::StartsPoint), "a point");
}

void checkTrack(const PictureTrack::State& track) {
    require(kCountable.contains(static_cast<double>(track.position)), "a playlist's position");
    require(track.direction == 1 || track.direction == -1, "a playlist's direction");
    require(kCountable.contains(track.heldSeconds) && kCountable.contains(track.lastBeat.value_or(0)), "a hold");
    for (const auto& [source, playhead] : track.playheads) {
        for (const double number : {playhead.seconds, playhead.loops.cycles, playhead.laps, playhead.duration})
            require(kCountable.contains(number), "a clip's position");
        require(Range{}.contains(playhead.span.low) && Range{}.contains(playhead.span.high), "a clip's in and out");
    }
    for (const auto& entry : track.copies)
        require(entry.second.crossfade.shares.size() <= kMaxMixedPictures, "a crossfade");
}

void checkPlan(const FramePlan& plan) {
    require(plan.parts.empty() || plan.parts.front().entrance.progress == 1, "the lowest look of a mix");
    std::set<std::int64_t> looks{plan.look};
    for (const FramePlan& part : plan.parts) {
        require(looks.insert(part.look).second, "the number of a look");
        checkPlan(part);
    }
    for (const Portal& portal : plan.portals) {
        require(!portal.pictures.empty() && portal.pictures.size() <= kMaxMixedPictures, "the pictures of a portal");
        for (const LayerKey key : {LayerKey("blend"), LayerKey("clip_colors"), LayerKey("shape"), LayerKey("sides")})
            require(kLayerTable[key.index].limits.contains(portal.values[key]),
                    fmt::format("a portal's {}", key.name()));
    }
}

void checkLook(const LookState& look) {
    require(kCountable.contains(look.flight.copiesPassed.cycles), "a count of copies");
    for (const auto& entry : look.layers) checkTrack(entry.second.track);
    for (const auto& entry : look.modulators) require(kCountable.contains(entry.second.phase.cycles), "a phase");
    require(kCountable.contains(look.shaders.time), "the time of the effects");
}

void checkDeck(const DeckState& deck) {
    checkLook(deck);
    require(kCountable.contains(static_cast<double>(deck.number)), "the number of a look");
    for (const DeckState::Earlier& earlier : deck.earlier) {
        checkLook(earlier.look);
        require(earlier.number >= 0 && earlier.number < deck.number, "the number of a look");
    }
}

}  // namespace

void checkStructure(const ShowStructure& structure) {
    require(structure.layers.size() <= kMaxLayers, "the number of layers");
    for (const PlaylistDescription& playlist : structure.playlists)
        require(!playlist.hold || playlist.hold->amount >= kShortestHold, "a playlist's hold");
    std::set<std::string> places;
    forEachShader(structure, [&places](const ShaderUse& use, const ShaderPlace& place) {
        const bool isItsOwn = Address::parse(place.prefix + "input").shaderPrefix() == place.prefix;
        require(isItsOwn && places.insert(foldCase(place.prefix)).second, "the name of an effect");
        checkShader(use);
    });
}

void checkState(const ShowState& state) {
    const BeatClock::State& clock = state.clock;
    require(clock.music.bpm > 0 && clock.music.beatsPerBar > 0, "the tempo");
    for (const double count : {clock.beat, clock.error, clock.lead, clock.barShift, state.hearing.shift})
        require(kCountable.contains(count), "a count of beats");
    checkDeck(state);
    if (state.cue) checkDeck(*state.cue);
    require(Range{}.contains(state.mix.progress) && Range{}.contains(state.mix.restingEnd), "the mix");
    require(state.swaps >= 0 && kCountable.contains(static_cast<double>(state.swaps)), "the count of mixes");
    if (state.lastPlan) checkPlan(*state.lastPlan);
}

}  // namespace pvj
