#pragma once

#include "formats/state/json_types.hpp"

namespace pvj {

// The file format of saved state and takes. The texts here are the names in the files, so a field or an enumerator can
// be renamed in C++ with no effect on them. A field that is missing in a file keeps its default, so one may be added
// freely. Changing a text needs a new version, and a migration in formats/legacy/.

// clang-format off
FILE_WORDS(TimeUnit, {Seconds, "seconds"}, {Beats, "beats"}, {Bars, "bars"})
FILE_WORDS(PlayOrder, {Listed, "listed"}, {Sorted, "sorted"}, {Shuffle, "shuffle"})
FILE_WORDS(Quantize, {None, "none"}, {Beat, "beat"}, {Bar, "bar"})
FILE_WORDS(TitleStyle, {Plain, "plain"}, {Outline, "outline"}, {LowerThird, "lower-third"}, {Burn, "burn"},
           {FlyThrough, "fly-through"})
FILE_WORDS(Kind, {Number, "number"}, {Integer, "integer"}, {Switch, "switch"}, {Choice, "choice"}, {Color, "color"},
           {Trigger, "trigger"}, {Text, "text"})
FILE_WORDS(ClipDirection, {Forward, "forward"}, {Reverse, "reverse"}, {Bounce, "bounce"})
FILE_WORDS(Mirror, {None, "none"}, {Left, "left"}, {Top, "top"}, {TopLeft, "top_left"})
FILE_WORDS(Taper, {Linear, "linear"}, {Logarithmic, "logarithmic"})
FILE_WORDS(Role, {Look, "look"}, {Option, "option"}, {Transient, "transient"}, {Action, "action"},
           {ReadOnly, "readOnly"}, {Telemetry, "telemetry"})
FILE_WORDS(TempoSource, {Internal, "internal"}, {Midi, "midi"}, {Ableton, "ableton"}, {Link, "link"}, {Audio, "audio"})
FILE_WORDS(MusicPassage, {NoInput, "noInput"}, {Silence, "silence"}, {Calm, "calm"}, {Beat, "beat"}, {Drop, "drop"})
FILE_WORDS(ControlKind, {Cc, "cc"}, {Note, "note"}, {Cc14, "cc14"}, {Nrpn, "nrpn"}, {Program, "program"},
           {PitchBend, "pitchBend"}, {Osc, "osc"}, {Key, "key"}, {Dmx, "dmx"}, {Dmx16, "dmx16"})
FILE_WORDS(Mode, {Follow, "follow"}, {Toggle, "toggle"}, {Hold, "hold"}, {Trigger, "trigger"})
FILE_WORDS(Takeover, {Jump, "jump"}, {Pickup, "pickup"}, {Scale, "scale"})
FILE_WORDS(Encoder, {None, "none"}, {TwosComplement, "twosComplement"}, {Offset, "offset"}, {SignBit, "signBit"})

FILE_FIELDS(Color) { field("r", of.r)("g", of.g)("b", of.b)("a", of.a); }
FILE_FIELDS(Hsv) { field("hue", of.hue)("saturation", of.saturation)("value", of.value); }
FILE_FIELDS(Range) { field("low", of.low)("high", of.high); }
FILE_FIELDS(Duration) { field("amount", of.amount)("unit", of.unit); }
FILE_FIELDS(MusicalTime) { field("beat", of.beat)("bpm", of.bpm)("beatsPerBar", of.beatsPerBar)("stride", of.stride)
    ("headStart", of.headStart); }
FILE_FIELDS(Phase) { field("cycles", of.cycles); }

FILE_FIELDS(ParamSpec) { field("name", of.name)("kind", of.kind)("defaultValue", of.defaultValue)("knob", of.knob)
    ("limits", of.limits)("choices", of.choices)("choiceNumbers", of.choiceNumbers)
    ("automaticWord", of.automaticWord)("taper", of.taper)("role", of.role)("traits", of.traits)("unit", of.unit)
    ("label", of.label)("group", of.group)("help", of.help); }
FILE_FIELDS(ShaderUse) { field("name", of.name)("file", of.file)("isDeclared", of.isDeclared)("inputs", of.inputs)
    ("images", of.images)("undeclaredValues", of.undeclaredValues)("place", of.place); }
FILE_FIELDS(PlaylistDescription) { field("name", of.name)("items", of.items)("sources", of.sources)
    ("order", of.order)("hold", of.hold)("fade", of.fade)("subfolders", of.subfolders)("transition", of.transition)
    ("clips", of.clips)("label", of.label)("without", of.without)("first", of.first); }
FILE_FIELDS(LayerDescription) { field("name", of.name)("image", of.image)("mask", of.mask)
    ("generator", of.generator)("effects", of.effects)("identity", of.identity)("place", of.place)
    ("label", of.label); }
FILE_FIELDS(ModulatorDescription) { field("name", of.name)("targets", of.targets)("place", of.place); }
FILE_FIELDS(SceneDescription) { field("name", of.name)("fade", of.fade)("quantize", of.quantize)
    ("values", of.values)("stored", of.stored)("isWhole", of.isWhole)("transition", of.transition)
    ("pictures", of.pictures)("after", of.after)("followsAfterClip", of.followsAfterClip)("then", of.then)
    ("energy", of.energy)("label", of.label)("color", of.color); }
FILE_FIELDS(MacroTarget) { field("address", of.address)("range", of.range)("middle", of.middle); }
FILE_FIELDS(MacroDescription) { field("name", of.name)("targets", of.targets); }
FILE_FIELDS(VariedValue) { field("address", of.address)("value", of.value)("upTo", of.upTo); }
FILE_FIELDS(Variable) { field("name", of.name)("choices", of.choices); }
FILE_FIELDS(PaletteDescription) { field("name", of.name)("colors", of.colors); }
FILE_FIELDS(Look) { field("name", of.name)("layers", of.layers)("modulators", of.modulators)("effects", of.effects)
    ("macros", of.macros)("values", of.values)("recallsOnCommand", of.recallsOnCommand)
    ("keepsChanges", of.keepsChanges)("vary", of.vary); }
FILE_FIELDS(ActDescription) { field("name", of.name)("playlist", of.playlist)("title", of.title)("scenes", of.scenes)
    ("energy", of.energy)("palette", of.palette); }
FILE_FIELDS(TitleDescription) { field("name", of.name)("text", of.text)("image", of.image)("style", of.style)
    ("hold", of.hold)("font", of.font)("color", of.color); }
FILE_FIELDS(Set) { field("seed", of.seed)("playlists", of.playlists)("own", of.own)("looks", of.looks)
    ("scenes", of.scenes)("mixTransition", of.mixTransition)("acts", of.acts)("titles", of.titles)("rack", of.rack)
    ("palettes", of.palettes);
    field.ifMissing("rack", of.rack, shippedRack); }
FILE_FIELDS(SavedPicture) { field("file", of.file)("item", of.item)("round", of.round); }
FILE_FIELDS(SetWithValues) { fileFields(field, static_cast<Set&>(of)); field("settings", of.settings)
    ("pictures", of.pictures)("scene", of.scene); }

FILE_FIELDS(PictureShare) { field("source", of.source)("weight", of.weight)("clipSeconds", of.clipSeconds)
    ("clipLoops", of.clipLoops)("clipSpan", of.clipSpan)("clipDirection", of.clipDirection)
    ("transition", of.transition); }
FILE_FIELDS(ShaderRun) { field("place", of.place)("file", of.file)("time", of.time)("mix", of.mix)
    ("values", of.values)("images", of.images); }
FILE_FIELDS(LayerShaders) { field("generator", of.generator)("effects", of.effects); }
FILE_FIELDS(Sound) { field("wave", of.wave)("spectrum", of.spectrum); }
FILE_FIELDS(Grade) { field("hue", of.hue)("saturation", of.saturation)("brightness", of.brightness); }
FILE_FIELDS(Portal) { field("values", of.values)("time", of.time)("distance", of.distance)("centerX", of.centerX)
    ("centerY", of.centerY)("halfHeight", of.halfHeight)("pictures", of.pictures)("layer", of.layer)
    ("mask", of.mask)("haze", of.haze)("blur", of.blur); }
FILE_FIELDS(PaletteShare) { field("colors", of.colors)("weight", of.weight)("isHarmony", of.isHarmony); }
FILE_FIELDS(PlannedPalette) { field("shares", of.shares)("natural", of.natural); }
FILE_FIELDS(Entrance) { field("progress", of.progress)("shader", of.shader); }
FILE_FIELDS(FramePlan) { field("portals", of.portals)("background", of.background)("level", of.level)
    ("grade", of.grade)("trailSeconds", of.trailSeconds)("trailZoom", of.trailZoom)("hazeColor", of.hazeColor)
    ("bloom", of.bloom)("rays", of.rays)("farEndX", of.farEndX)("farEndY", of.farEndY)("seconds", of.seconds)
    ("layerShaders", of.layerShaders)("transitions", of.transitions)("effects", of.effects)("sound", of.sound)
    ("look", of.number)("parts", of.parts)("entrance", of.entrance)("natural", of.natural)("palette", of.palette)
    ("mirror", of.mirror); }

FILE_FIELDS(Glide) { field("from", of.from)("secondsLeft", of.secondsLeft)("seconds", of.seconds); }
FILE_FIELDS(Morph) { field("from", of.from)("to", of.to)("length", of.length)("progress", of.progress); }
FILE_FIELDS(ParameterState) { field("value", of.value)("automatic", of.automatic)("hsv", of.hsv)("glide", of.glide)
    ("morph", of.morph); }
FILE_FIELDS(BeatClock::State) { field("music", of.music)("time", of.time)("beat", of.beat)("error", of.error)
    ("lead", of.lead)("barShift", of.barShift)("started", of.started)("tapTimes", of.tapTimes)
    ("waitingTaps", of.waitingTaps)("waitingDownbeat", of.waitingDownbeat); }
FILE_FIELDS(Flight) { field("copiesPassed", of.copiesPassed)("distanceFlown", of.distanceFlown); }
FILE_FIELDS(Crossfade::Share) { field("source", of.source)("weight", of.weight)("transition", of.transition); }
FILE_FIELDS(Crossfade) { field("shares", of.shares)("presence", of.presence); }
FILE_FIELDS(CopyPictures) { field("crossfade", of.crossfade)("emptySeconds", of.emptySeconds)("used", of.used); }
FILE_FIELDS(Playhead) { field("seconds", of.seconds)("loops", of.loops)("startBeat", of.startBeat)("laps", of.laps)
    ("duration", of.duration)("span", of.span)("direction", of.direction)("wasSeen", of.wasSeen)("used", of.used); }
FILE_FIELDS(LaunchedClip) { field("source", of.source)("playlist", of.playlist); }
FILE_FIELDS(PictureChange) { field("fadeSeconds", of.fadeSeconds)("seconds", of.seconds)("launched", of.launched)
    ("positionBefore", of.positionBefore); }
FILE_FIELDS(PictureTrack::State) { field("position", of.position)("direction", of.direction)
    ("heldSeconds", of.heldSeconds)("lastBeat", of.lastBeat)("awaited", of.awaited)
    ("restartsClips", of.restartsClips)("hasMoved", of.hasMoved)("seeksTo", of.seeksTo)("copies", of.copies)
    ("playheads", of.playheads)("recent", of.recent)("change", of.change)("settingsFrom", of.settingsFrom); }
FILE_FIELDS(MaskTrack::State) { field("shown", of.shown); }
FILE_FIELDS(VisibilityFade) { field("from", of.from)("length", of.length)("progress", of.progress); }
FILE_FIELDS(Layer::State) { field("time", of.time)("driftTime", of.driftTime)("track", of.track)("mask", of.mask)
    ("fade", of.fade); }
FILE_FIELDS(Modulator::HeardLevel) { field("time", of.time)("level", of.level); }
FILE_FIELDS(Modulator::State) { field("seed", of.seed)("values", of.values)("phase", of.phase)("time", of.time)
    ("cycleSeconds", of.cycleSeconds)("fireTimes", of.fireTimes)("heard", of.heard); }
FILE_FIELDS(LookState) { field("parameters", of.parameters)("layers", of.layers)("modulators", of.modulators)
    ("shaderEvents", of.shaderEvents)("name", of.name)("flight", of.flight)("shaderTime", of.shaderTime)
    ("selectedLayer", of.selectedLayer)("act", of.act); }
FILE_FIELDS(DeckTime) { field("seconds", of.seconds)("beats", of.beats)("music", of.music); }
FILE_FIELDS(LookMemory) { field("settings", of.settings)("layers", of.layers)("modulators", of.modulators)
    ("since", of.since); }
FILE_FIELDS(Transition) { field("shader", of.shader)("progress", of.progress)("waitedSeconds", of.waitedSeconds); }
FILE_FIELDS(SceneEntrance) { field("transition", of.transition)("length", of.length)("isWaiting", of.isWaiting); }
FILE_FIELDS(OutgoingLooks::Entry<LookState>) { field("look", of.look)("number", of.number)("entrance", of.entrance); }
FILE_FIELDS(OutgoingLooks::State) { field("looks", of.looks)("number", of.number)("entrance", of.entrance); }
FILE_FIELDS(ScenePlayer::State) { field("active", of.active)("waiting", of.waiting)("isPlaying", of.isPlaying)
    ("playedSeconds", of.playedSeconds)("playedBeats", of.playedBeats)("hasClipEnded", of.hasClipEnded)
    ("isByAutopilot", of.isByAutopilot); }
FILE_FIELDS(DeckState) { field("look", of.look)("otherLooks", of.otherLooks)("outgoing", of.outgoing)
    ("scenes", of.scenes)("time", of.time)("waitingAct", of.waitingAct); }
FILE_FIELDS(Tempo::Hearing) { field("wantedBpm", of.wantedBpm)("shift", of.shift)("source", of.source)
    ("track", of.track)("settledBeats", of.settledBeats)("corrections", of.corrections)("factor", of.factor); }
FILE_FIELDS(HeardMusic) { field("passage", of.passage)("tension", of.tension)("isFull", of.isFull)
    ("beatSureness", of.beatSureness)("barSureness", of.barSureness)("track", of.track)
    ("corrections", of.corrections); }
FILE_FIELDS(HarmonyPicker::State) { field("act", of.act)("heldBeats", of.heldBeats)("draws", of.draws)
    ("tries", of.tries)("recent", of.recent)("next", of.next); }
FILE_FIELDS(Autopilot::State) { field("listener", of.heard)("phraseStart", of.phraseStart)
    ("sceneBeats", of.sceneBeats)("waitingBars", of.waitingBars)("played", of.played)("transition", of.transition)
    ("openingStep", of.openingStep)("mayLeave", of.mayLeave)("upcoming", of.upcoming)("changes", of.changes)
    ("shuffles", of.shuffles)("macroPassage", of.macroPassage)("harmony", of.harmony)("variations", of.variations)
    ("macroTension", of.macroTension); }
FILE_FIELDS(Mix::State) { field("transition", of.transition)("restingEnd", of.restingEnd)
    ("glideSeconds", of.glideSeconds)("hasReachedEnd", of.hasReachedEnd)("awaitsGrid", of.awaitsGrid)
    ("isGoing", of.isGoing); }
FILE_FIELDS(FullClip::State) { field("track", of.track)("presence", of.presence)("isOn", of.isOn)
    ("fadeSeconds", of.fadeSeconds); }
FILE_FIELDS(ClipLauncher::Launch) { field("clip", of.clip)("isFull", of.isFull)("isDue", of.isDue); }
FILE_FIELDS(ClipLauncher::State) { field("waiting", of.waiting)("full", of.full); }
FILE_FIELDS(TitlePlayer::Showing) { field("title", of.title)("beats", of.beats)("seconds", of.seconds)
    ("isToLeave", of.isToLeave)("left", of.left)("isWhole", of.isWhole); }
FILE_FIELDS(TitlePlayer::State) { field("on", of.on)("waiting", of.waiting)("isDue", of.isDue)("last", of.last); }
FILE_FIELDS(PalettePlayer::State) { field("ofAct", of.ofAct)("putAside", of.putAside)("harmony", of.harmony)
    ("shares", of.shares); }
FILE_FIELDS(ShowState) { field("values", of.values)("live", of.live)("cue", of.cue)("clock", of.clock)
    ("hearing", of.hearing)("autopilot", of.autopilot)("mix", of.mix)("swaps", of.swaps)("lastPlan", of.lastPlan)
    ("lastOverlays", of.lastOverlays)("clips", of.clips)("titles", of.titles)("rackEvents", of.rackEvents)
    ("logoPresence", of.logoPresence)("palette", of.palette); }
FILE_FIELDS(StateLine) { field("state", of.state)("setupFile", of.setupFile); }
FILE_FIELDS(Decision::MacroMove) { field("index", of.index)("position", of.position)("glide", of.glide); }
FILE_FIELDS(Decision::SceneChange) { field("name", of.name)("fade", of.fade)("transition", of.transition)
    ("headStartSeconds", of.headStartSeconds)("variation", of.variation); }
FILE_FIELDS(Decision) { field("macro", of.macro)("scene", of.scene)("harmony", of.harmony); }

FILE_FIELDS(DeviceFilter) { field("part", of.part)("except", of.except); }
FILE_FIELDS(ControlSource) { field("kind", of.kind)("number", of.number)("channel", of.channel)("name", of.name)
    ("device", of.device)("match", of.match); }
FILE_FIELDS(Light) { field("isNote", of.isNote)("number", of.number)("channel", of.channel)("on", of.on)
    ("off", of.off)("empty", of.empty)("range", of.range)("from", of.from); }
FILE_FIELDS(Binding) { field("source", of.source)("to", of.to)("argument", of.argument)("from", of.from)
    ("whenShift", of.whenShift)("whenBank", of.whenBank)("value", of.value)("range", of.range)("curve", of.curve)
    ("smooth", of.smooth)("mode", of.mode)("takeover", of.takeover)("encoder", of.encoder)("step", of.step)
    ("accelerate", of.accelerate)("light", of.light); }
FILE_FIELDS(Mapping) { field("name", of.name)("device", of.device)("bindings", of.bindings)("greeting", of.greeting)
    ("automatic", of.automatic); }
FILE_FIELDS(SetFile) { field("show", of.show)("lookFiles", of.lookFiles)("mappingFiles", of.mappingFiles)
    ("mappings", of.mappings)("bindings", of.bindings)("isSavedByProgram", of.isSavedByProgram)
    ("draftOf", of.draftOf)
    ("placeToSave", of.placeToSave); }
FILE_FIELDS(VenueFiles) { field("written", of.written)("adjusted", of.adjusted)("file", of.file); }
FILE_FIELDS(OpenSet) { field("setPath", of.path)("set", of.file)("mappings", of.mappings)
    ("hasUnsavedWork", of.hasUnsavedWork); }
FILE_FIELDS(Sending) { field("shares", of.shares)("streams", of.streams)("streamAddress", of.streamAddress)
    ("servesRemote", of.servesRemote)("remoteKey", of.remoteKey); }
FILE_FIELDS(Setup) { field("live", of.live)("cue", of.cue)("sets", of.sets)("learned", of.learned)
    ("venue", of.venue)("overrides", of.overrides)("unsavedScenes", of.unsavedScenes)
    ("crashStateName", of.crashStateName)("sending", of.sending)("lanInPanel", of.lanInPanel)
    ("isRemoteOnInPanel", of.isRemoteOnInPanel); }
// clang-format on

}  // namespace pvj
