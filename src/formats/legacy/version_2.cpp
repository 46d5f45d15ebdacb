#include "formats/legacy/version_2.hpp"

#include "formats/set/flat_parts.hpp"
#include "formats/state/state_check.hpp"
#include "formats/state/state_fields.hpp"

namespace pvj::legacy {
namespace {

using Json = nlohmann::json;
constexpr int kVersion = 2;

/// Null for a field that is not there. Version 2 gained fields over time.
const Json& fieldOf(const Json& node, const char* name) {
    static const Json kNull;
    const auto found = node.find(name);
    return found != node.end() ? *found : kNull;
}

/// The master effects all stay the set's own, so that a take can still turn up the effect of another look.
SetWithValues setOf(const Json& node) {
    auto set = node.get<SetWithValues>();
    set.own = node.get<Look>();
    LooksOfParts looks;
    for (std::size_t place = 0; place < set.own.layers.size(); ++place) {
        LayerDescription& layer = set.own.layers[place];
        layer.place = place;
        layer.identity = freshIdentity(layer.name);
        looks.layers[layer.name] = node.at("layers").at(place).value("look", "");
    }
    for (std::size_t place = 0; place < set.own.modulators.size(); ++place) {
        set.own.modulators[place].place = place;
        looks.modulators[set.own.modulators[place].name] = node.at("modulators").at(place).value("look", "");
    }
    for (std::size_t place = 0; place < set.own.effects.size(); ++place) set.own.effects[place].place = place;
    movePartsIntoLooks(set, looks);
    checkSet(set);
    return set;
}

OpenSet openSetOf(const Json& node) {
    SetFile file;
    if (const Json& written = fieldOf(node, "set"); !written.is_null()) {
        file = written.get<SetFile>();
        file.show = setOf(written.at("show"));
    }
    auto open = node.get<OpenSet>();
    open.file = std::move(file);
    return open;
}

LookState lookOf(const Json& node) {
    auto look = node.get<LookState>();
    const Json& shaders = fieldOf(node, "shaders");
    FieldReader{shaders}("time", look.shaderTime)("events", look.shaderEvents);
    const auto name = look.parameters.find(std::string(kGlobalTable[kLookName].name));
    if (name != look.parameters.end()) look.name = std::get<std::string>(name->second.value);
    return look;
}

Transition transitionOf(const Json& node, double progress) {
    Transition transition{.progress = progress};
    FieldReader{node}("transition", transition.shader)("progress", transition.progress)("waitedSeconds",
                                                                                        transition.waitedSeconds);
    return transition;
}

SceneEntrance entranceOf(const Json& node) {
    SceneEntrance entrance{.transition = transitionOf(node, 1)};
    FieldReader{node}("length", entrance.length)("isWaiting", entrance.isWaiting);
    return entrance;
}

DeckState deckOf(const Json& node, const MusicalTime& music) {
    DeckState deck{.look = lookOf(node), .time = {.music = music}};
    FieldReader{node}("scenes", deck.scenes)("number", deck.outgoing.number);
    deck.outgoing.entrance = entranceOf(fieldOf(node, "entrance"));
    for (const Json& earlier : fieldOf(node, "earlier"))
        deck.outgoing.looks.push_back(
            {lookOf(earlier.at("look")), earlier.at("number"), entranceOf(earlier.at("entrance"))});
    return deck;
}

/// A layer that had been renamed kept the drift of its old name in its state.
void takeIdentities(const Json& node, LookState& look) {
    Set set = *look.set;
    forEachLook(set, [&node](Look& parts) {
        for (LayerDescription& layer : parts.layers) {
            const Json& seed = fieldOf(fieldOf(fieldOf(node, "layers"), layer.name.c_str()), "driftSeed");
            if (!seed.is_null()) layer.identity = seed;
        }
    });
    if (set != *look.set) look.set = std::move(set);
}

/// The deck's look has its set by now.
void putOtherLooksAway(const Json& node, DeckState& deck) {
    takeIdentities(node, deck.look);
    for (std::size_t index = 0; index < deck.outgoing.looks.size(); ++index)
        takeIdentities(node.at("earlier").at(index).at("look"), deck.outgoing.looks[index].look);
    OtherLooks others;
    for (const Look& look : deck.look.set->looks) {
        if (!sameName(look.name, deck.look.name)) others.putAway(deck.look.set, look, deck.look, deck.time);
    }
    deck.otherLooks = others.memories();
}

Version2State stateOf(const Json& node, const StateSets& sets) {
    Version2State read;
    ShowState& show = read.show;
    FieldReader{node}("parameters", show.values)("clock", show.clock)("hearing", show.hearing)(
        "autopilot", show.autopilot)("swaps", show.swaps)("lastPlan", show.lastPlan);
    const Json& mix = fieldOf(node, "mix");
    show.mix.transition = transitionOf(mix, 0);
    FieldReader{mix}("restingEnd", show.mix.restingEnd)("glideSeconds", show.mix.glideSeconds)(
        "hasReachedEnd", show.mix.hasReachedEnd)("awaitsGrid", show.mix.awaitsGrid)("isGoing", show.mix.isGoing);
    const Json& cue = fieldOf(node, "cue");
    show.live = deckOf(node, show.clock.music);
    if (!cue.is_null()) show.cue = deckOf(cue, show.clock.music);
    checkState(show);

    attachSets(show, sets);
    putOtherLooksAway(node, show.live);
    if (show.cue) putOtherLooksAway(cue, *show.cue);

    OldAutopilot::State& old = read.autopilot;
    const Json& autopilot = fieldOf(node, "autopilot");
    FieldReader{autopilot}("phraseStart", old.phraseStart)("sceneBeats", old.sceneBeats)(
        "waitingBars", old.waitingBars)("played", old.played)("transition", old.transition)(
        "openingStep", old.openingStep)("mayLeave", old.mayLeave)("changes", old.changes)("macroPassage",
                                                                                          old.macroPassage);
    OldListener& heard = old.listener;
    FieldReader{fieldOf(autopilot, "listener")}("passage", heard.passage)("seconds", heard.seconds)(
        "silentSeconds", heard.silentSeconds)("sinceLow", heard.sinceLow)("lowPeak", heard.lowPeak)(
        "level", heard.level)("levelPeak", heard.levelPeak)("recentLows", heard.recentLows)("sliceSeconds",
                                                                                            heard.sliceSeconds);
    const auto liveNumber = static_cast<std::size_t>(show.swaps % 2);
    FieldReader{fieldOf(node, "scenes")}("autopilotSteps", old.shuffles.at(liveNumber));
    FieldReader{fieldOf(cue, "scenes")}("autopilotSteps", old.shuffles.at(1 - liveNumber));
    return read;
}

}  // namespace

Set readVersion2Set(std::string_view text) {
    return readJsonLine(text, kVersion, setOf);
}

StateSets readVersion2Sets(std::string_view text) {
    return readJsonLine(text, kVersion, [](const Json& list) {
        StateSets sets;
        for (const Json& node : list) sets.emplace_back(setOf(node));
        return sets;
    });
}

Setup readVersion2Setup(std::string_view text) {
    return readJsonLine(text, kVersion, [](const Json& node) {
        Setup setup{.live = openSetOf(node), .sets = {Set(setOf(node.at("structure")))}};
        for (const Json& other : fieldOf(node, "otherStructures")) setup.sets.emplace_back(setOf(other));
        if (const Json& cue = fieldOf(node, "cue"); !cue.is_null()) setup.cue = openSetOf(cue);
        FieldReader{node}("overrides", setup.overrides)("unsavedScenes", setup.unsavedScenes)("lanInPanel",
                                                                                              setup.lanInPanel);
        return setup;
    });
}

std::string setupFileOfVersion2(std::string_view text) {
    return readJsonLine(text, kVersion, [](const Json& line) { return line.at("setupFile").get<std::string>(); });
}

Version2State readVersion2State(std::string_view text, const StateSets& sets) {
    return readJsonLine(text, kVersion, [&sets](const Json& line) { return stateOf(line.at("state"), sets); });
}

}  // namespace pvj::legacy
