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
    require(!track.change || kCountable.contains(static_cast<double>(track.change->positionBefore)),
            "a playlist's position");
    for (const auto& [source, playhead] : track.playheads) {
        for (const double number : {playhead.seconds, playhead.loops.cycles, playhead.laps, playhead.duration})
            require(kCountable.contains(number), "a clip's position");
        require(Range{}.contains(playhead.span.low) && Range{}.contains(playhead.span.high), "a clip's in and out");
    }
    for (const auto& entry : track.copies)
        require(entry.second.crossfade.shares.size() <= kMaxMixedPictures, "a crossfade");
}

void checkPaletteColors(const std::vector<Color>& colors) {
    require(colors.size() <= PaletteDescription::kMostColors, "the size of a palette");
    for (const Color& color : colors)
        require(Range{}.contains(color.r) && Range{}.contains(color.g) && Range{}.contains(color.b),
                "a colour of a palette");
}

void checkVariables(const Look& look) {
    for (const Variable& variable : *look.vary) {
        require(!variable.choices.empty(), "what a look varies");
        for (const Variable::Choice& choice : variable.choices) {
            require(!variable.name.empty() || choice.size() == 1, "what a look varies");
            for (const VariedValue& varied : choice)
                require(!varied.upTo || std::holds_alternative<double>(varied.value), "a range that varies");
        }
    }
}

void checkPlan(const FramePlan& plan) {
    for (const PaletteShare& share : plan.palette.shares) {
        checkPaletteColors(share.colors);
        require(!share.colors.empty() && share.weight > 0, "a palette");
    }
    require(plan.parts.empty() || plan.parts.front().entrance.progress == 1, "the lowest look of a mix");
    std::set<std::int64_t> numbers{plan.number};
    for (const FramePlan& part : plan.parts) {
        require(numbers.insert(part.number).second, "the number of a look");
        checkPlan(part);
    }
    for (const Portal& portal : plan.portals) {
        require(!portal.pictures.empty() && portal.pictures.size() <= kMaxMixedPictures, "the pictures of a portal");
        for (const LayerKey key : {LayerKey("blend"), LayerKey("clip_colors"), LayerKey("shader_size"),
                                   LayerKey("shape"), LayerKey("sides")})
            require(kLayerTable[key.index].limits.contains(portal.values[key]),
                    fmt::format("a portal's {}", key.name()));
    }
}

template <typename State>
void checkLayersAndModulators(const State& state) {
    for (const auto& entry : state.layers) checkTrack(entry.second.track);
    for (const auto& entry : state.modulators) require(kCountable.contains(entry.second.phase.cycles), "a phase");
}

void checkLook(const LookState& look) {
    require(kCountable.contains(look.flight.copiesPassed.cycles), "a count of copies");
    checkLayersAndModulators(look);
    require(kCountable.contains(look.shaderTime), "the time of the effects");
}

void checkTime(const DeckTime& time) {
    const bool isCountable =
        kCountable.contains(time.seconds) && kCountable.contains(time.beats) && kCountable.contains(time.music.beat);
    require(isCountable && time.music.bpm > 0 && time.music.beatsPerBar > 0, "the time of a deck");
}

void checkDeck(const DeckState& deck) {
    checkLook(deck.look);
    checkTime(deck.time);
    require(kCountable.contains(static_cast<double>(deck.outgoing.number)), "the number of a look");
    for (const auto& outgoing : deck.outgoing.looks) {
        checkLook(outgoing.look);
        require(outgoing.number >= 0 && outgoing.number < deck.outgoing.number, "the number of a look");
    }
    for (const auto& entry : deck.otherLooks) {
        checkLayersAndModulators(*entry.second);
        checkTime(entry.second->since);
    }
}

}  // namespace

void checkSet(const Set& set) {
    const Look all = allParts(set);
    require(all.layers.size() <= kMaxLayers, "the number of layers");
    std::set<std::string> names;
    for (const LayerDescription& layer : all.layers)
        require(names.insert(foldCase(layer.name)).second, "the name of a layer");
    for (const Look& look : set.looks)
        require(!look.name.empty() && set.lookNamed(look.name) == &look, "the name of a look");
    for (const PlaylistDescription& playlist : set.playlists)
        require(!playlist.hold || playlist.hold->amount >= kShortestHold, "a playlist's hold");
    for (std::size_t act = 0; act < set.acts.size(); ++act)
        require(indexAddressedAs(set.acts, set.acts[act].name) == act, "the name of an act");
    for (std::size_t title = 0; title < set.titles.size(); ++title)
        require(indexAddressedAs(set.titles, set.titles[title].name) == title, "the name of a title");
    for (const PaletteDescription& palette : set.palettes) checkPaletteColors(palette.colors);
    forEachLook(set, checkVariables);
    forEachShader(set, [](const ShaderUse& use, const ShaderPlace&) { checkShader(use); });
    std::set<std::string> places;
    const Set flat{.playlists = set.playlists, .own = all, .rack = set.rack};
    forEachShader(flat, [&places](const ShaderUse&, const ShaderPlace& place) {
        const bool isItsOwn = Address::parse(place.prefix + "input").shaderPrefix() == place.prefix;
        require(isItsOwn && places.insert(foldCase(place.prefix)).second, "the name of an effect");
    });
}

void checkSetup(const Setup& setup) {
    checkSet(setup.live.file->show);
    if (setup.cue) checkSet(setup.cue->file->show);
    for (const Shared<Set>& set : setup.sets) checkSet(*set);
}

void checkDecision(const Decision& decision) {
    if (decision.scene) require(kCountable.contains(decision.scene->headStartSeconds), "the start of a scene");
    if (decision.harmony) checkPaletteColors(*decision.harmony);
}

void checkState(const ShowState& state) {
    const BeatClock::State& clock = state.clock;
    require(clock.music.bpm > 0 && clock.music.beatsPerBar > 0, "the tempo");
    for (const double count : {clock.beat, clock.error, clock.lead, clock.barShift, state.hearing.shift,
                               state.hearing.corrections, state.hearing.settledBeats})
        require(kCountable.contains(count), "a count of beats");
    require(Range{0.5, 2}.contains(state.hearing.factor.value_or(1)), "the tempo");
    require(Range{}.contains(state.autopilot.heard.tension), "the music that was heard");
    checkDeck(state.live);
    if (state.cue) checkDeck(*state.cue);
    require(Range{}.contains(state.mix.transition.progress) && Range{}.contains(state.mix.restingEnd), "the mix");
    require(state.swaps >= 0 && kCountable.contains(static_cast<double>(state.swaps)), "the count of mixes");
    if (state.lastPlan) checkPlan(*state.lastPlan);
    checkPlan(state.lastOverlays);
    for (const std::vector<Color>& colors : {state.palette.harmony, state.autopilot.harmony.next})
        checkPaletteColors(colors);
    std::ranges::for_each(state.autopilot.harmony.recent, checkPaletteColors);
    for (const PaletteShare& share : state.palette.shares) {
        checkPaletteColors(share.colors);
        require(kCountable.contains(share.weight) && share.weight >= 0, "the fade of a palette");
    }
    checkTrack(state.clips.full.track);
    require(Range{}.contains(state.clips.full.presence) && Range{}.contains(state.logoPresence.value_or(0)), "a fade");
    require(!state.titles.on || Range{}.contains(state.titles.on->left.value_or(0)), "the exit of a title");
}

}  // namespace pvj
