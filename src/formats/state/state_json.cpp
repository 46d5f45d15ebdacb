#include "formats/state/state_json.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/state/json_types.hpp"
#include "formats/state/state_check.hpp"

namespace pvj {

// The names of these fields are the file format. A field that is missing in a file keeps its default, so one may be
// added freely. Renaming one needs a migration. Enums are written by number.
#define SAVED_FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT

SAVED_FIELDS(Color, r, g, b, a)
SAVED_FIELDS(Hsv, hue, saturation, value)
SAVED_FIELDS(Range, low, high)
SAVED_FIELDS(Duration, amount, unit)
SAVED_FIELDS(MusicalTime, beat, bpm, beatsPerBar, stride)
SAVED_FIELDS(Phase, cycles)

SAVED_FIELDS(ParamSpec, name, kind, defaultValue, knob, limits, choices, choiceNumbers, usualChoices, automaticWord,
             taper, role, traits, unit, label, group, help)
SAVED_FIELDS(ShaderUse, name, file, isDeclared, inputs, images, undeclaredValues)
SAVED_FIELDS(PlaylistDescription, name, items, sources, order, hold, fade, subfolders, transition)
SAVED_FIELDS(LayerDescription, name, image, mask, generator, effects, look)
SAVED_FIELDS(ModulatorDescription, name, targets, look)
SAVED_FIELDS(SceneDescription, name, fade, quantize, values, stored, isWhole, transition, pictures, after,
             followsAfterClip, then, energy, followsLooks)
SAVED_FIELDS(MacroTarget, address, range, middle)
SAVED_FIELDS(MacroDescription, name, targets)
SAVED_FIELDS(NamedLook, name, values, macros, recallsOnCommand)
SAVED_FIELDS(ShowStructure, seed, playlists, layers, modulators, scenes, effects, macros, looks, mixTransition)

SAVED_FIELDS(PictureShare, source, weight, clipSeconds, clipLoops, clipSpan, transition)
SAVED_FIELDS(ShaderRun, place, file, time, mix, values, images)
SAVED_FIELDS(LayerShaders, generator, effects)
SAVED_FIELDS(Sound, wave, spectrum)
SAVED_FIELDS(Grade, hue, saturation, brightness)
SAVED_FIELDS(Portal, values, time, distance, centerX, centerY, halfHeight, pictures, layer, mask, haze, blur)
SAVED_FIELDS(Entrance, progress, shader)
SAVED_FIELDS(FramePlan, portals, background, level, grade, trailSeconds, trailZoom, hazeColor, bloom, rays, farEndX,
             farEndY, seconds, layerShaders, transitions, effects, sound, look, parts, entrance)

SAVED_FIELDS(Glide, from, secondsLeft, seconds)
SAVED_FIELDS(Morph, from, to, length, progress)
SAVED_FIELDS(ParameterState, value, automatic, hsv, glide, morph)
SAVED_FIELDS(BeatClock::State, music, time, beat, error, lead, barShift, started, tapTimes, waitingTaps,
             waitingDownbeat)
SAVED_FIELDS(Flight, copiesPassed, distanceFlown)
SAVED_FIELDS(Crossfade::Share, source, weight, transition)
SAVED_FIELDS(Crossfade, shares, presence)
SAVED_FIELDS(CopyPictures, crossfade, emptySeconds, used)
SAVED_FIELDS(Playhead, seconds, loops, startBeat, laps, duration, span, wasSeen, used)
SAVED_FIELDS(PictureTrack::State, position, direction, heldSeconds, lastBeat, awaited, restartsClips, hasMoved, seeksTo,
             copies, playheads, recent)
SAVED_FIELDS(MaskTrack::State, shown)
SAVED_FIELDS(VisibilityFade, from, length, progress)
SAVED_FIELDS(Layer::State, time, driftTime, track, mask, fade, driftSeed)
SAVED_FIELDS(Modulator::HeardLevel, time, level)
SAVED_FIELDS(Modulator::State, seed, values, phase, time, cycleSeconds, fireTimes, heard)
SAVED_FIELDS(ScenePlayer::State, active, waiting, autopilotSteps, isPlaying, playedSeconds, playedBeats, hasClipEnded)
SAVED_FIELDS(ShaderPlanner::State, time, events)
SAVED_FIELDS(LookState, parameters, flight, layers, modulators, shaders, selectedLayer)
SAVED_FIELDS(SceneEntrance, transition, length, progress, isWaiting, waitedSeconds)
SAVED_FIELDS(DeckState::Earlier, look, number, entrance)
SAVED_FIELDS(DeckState, parameters, flight, layers, modulators, shaders, selectedLayer, scenes, number, entrance,
             earlier)
SAVED_FIELDS(Tempo::Hearing, wantedBpm, shift, source)
SAVED_FIELDS(MusicListener::State, passage, seconds, silentSeconds, sinceLow, lowPeak, level, levelPeak, recentLows,
             sliceSeconds)
SAVED_FIELDS(Autopilot::State, listener, phraseStart, sceneBeats, waitingBars, played, transition, openingStep,
             mayLeave, changes, macroPassage)
SAVED_FIELDS(Mix::State, restingEnd, progress, glideSeconds, hasReachedEnd, awaitsGrid, isGoing, waitedSeconds,
             transition)
SAVED_FIELDS(ShowState, parameters, flight, layers, modulators, shaders, selectedLayer, scenes, number, entrance,
             earlier, clock, hearing, autopilot, cue, mix, swaps, lastPlan)
SAVED_FIELDS(StateLine, state, setupFile)

SAVED_FIELDS(DeviceFilter, part, except)
SAVED_FIELDS(ControlSource, kind, number, channel, name, device, match)
SAVED_FIELDS(Light, isNote, number, channel, on, off, empty, range, from)
SAVED_FIELDS(Binding, source, to, argument, from, whenShift, whenBank, value, range, curve, smooth, mode, takeover,
             encoder, step, accelerate, light)
SAVED_FIELDS(Mapping, name, device, bindings, greeting, automatic)
SAVED_FIELDS(ShowDescription, seed, playlists, layers, modulators, scenes, effects, macros, looks, mixTransition,
             settings)
SAVED_FIELDS(SetFile, show, writtenScenes, lookFiles, mappingFiles, mappings, bindings, isSavedByProgram)
SAVED_FIELDS(VenueFiles, written, adjusted)
SAVED_FIELDS(CueSetup, setPath, set, mappings, hasUnsavedWork)
SAVED_FIELDS(Sending, shares, streams, streamAddress)
SAVED_FIELDS(Setup, setPath, structure, set, mappings, learned, venue, overrides, unsavedScenes, crashStateName,
             otherStructures, cue, hasUnsavedWork, sending, lanInPanel)

#undef SAVED_FIELDS

namespace {

using Json = nlohmann::json;

/// JSON holds only Unicode, but a path is any bytes. One that is not UTF-8 is written as {"bytes": [...]}.
void wrapRawBytes(Json& node) {
    if (node.is_structured()) {
        for (Json& child : node) wrapRawBytes(child);
    } else if (node.is_string() && firstInvalidByte(node.get_ref<const std::string&>())) {
        const std::string text = node;
        node = {{"bytes", std::vector<std::uint8_t>(text.begin(), text.end())}};
    }
}

void unwrapRawBytes(Json& node, int depth) {
    constexpr int kMaxJsonDepth = 32;
    if (depth > kMaxJsonDepth) throw Failure("it is nested too deep");
    if (node.is_object() && node.size() == 1 && node.contains("bytes") && node["bytes"].is_array()) {
        const std::vector<std::uint8_t> bytes = node["bytes"];
        node = std::string(bytes.begin(), bytes.end());
    } else if (node.is_structured()) {
        for (Json& child : node) unwrapRawBytes(child, depth + 1);
    }
}

template <typename Content>
std::string toLine(const Content& content) {
    Json root{{"version", kStateVersion}, {"content", content}};
    wrapRawBytes(root);
    return root.dump();
}

template <typename Content>
Content fromLine(std::string_view text) try {
    Json root = Json::parse(text);
    if (root.at("version") != kStateVersion) throw Failure("it needs a newer portalvj");
    unwrapRawBytes(root, 0);
    return root.at("content").get<Content>();
} catch (const Json::exception& error) {
    throw Failure(error.what());
} catch (const std::bad_variant_access&) {
    throw Failure("a value is of the wrong kind");
}

}  // namespace

std::string setupText(const Setup& setup) {
    return toLine(setup);
}

Setup readSetup(std::string_view text) {
    auto setup = fromLine<Setup>(text);
    checkStructure(*setup.structure);
    checkStructure(setup.set->show);
    if (setup.cue) checkStructure(setup.cue->set->show);
    for (const Shared<ShowStructure>& other : setup.otherStructures) checkStructure(*other);
    return setup;
}

std::string structureText(const ShowStructure& structure) {
    return toLine(structure);
}

ShowStructure readStructure(std::string_view text) {
    auto structure = fromLine<ShowStructure>(text);
    checkStructure(structure);
    return structure;
}

std::string structuresText(const OtherStructures& structures) {
    return toLine(structures);
}

OtherStructures readStructures(std::string_view text) {
    auto structures = fromLine<OtherStructures>(text);
    for (const Shared<ShowStructure>& structure : structures) checkStructure(*structure);
    return structures;
}

std::string stateText(const StateLine& line) {
    return toLine(line);
}

StateLine readState(std::string_view text) {
    auto line = fromLine<StateLine>(text);
    checkState(line.state);
    return line;
}

std::string quotedText(const std::string& text) {
    return toLine(text);
}

std::string readQuotedText(std::string_view text) {
    return fromLine<std::string>(text);
}

std::string missingPicturesText(const MissingPictures& pictures) {
    return toLine(pictures);
}

MissingPictures readMissingPictures(std::string_view text) {
    return fromLine<MissingPictures>(text);
}

}  // namespace pvj
