#pragma once

#include <array>

#include "params/table_row.hpp"

namespace pvj {

inline constexpr double kLastVariation = 1e6;

/// Every address that does not depend on the set.
inline constexpr auto kGlobalTable = [] {
    constexpr RowGroup master{"Master"}, camera{"Camera"}, atmosphere{"Atmosphere"};
    constexpr RowGroup scene{"Scenes"}, macro{"Macros"}, surface{"Surface"};
    constexpr auto ofShow = static_cast<unsigned>(Trait::OfShow);
    constexpr RowGroup tempo{"Tempo", ofShow}, audio{"Audio", ofShow}, autopilot{"Autopilot", ofShow};
    constexpr RowGroup mix{"Cue and mix", ofShow}, status{"Status", ofShow};
    constexpr RowGroup act{"Acts"}, clip{"Clips"}, title{"Titles", ofShow}, take{"Takes", ofShow};
    constexpr RowGroup palette{"Palette", ofShow};
    constexpr Range far{-1000, 1000};
    // clang-format off
    return std::array{
        master.color("/master/background", 0, "Colour behind all layers"),
        master.number("/master/level", 1, {0, 1}, {0, 1}, "Brightness of the whole output")
            .with(Trait::NeverSaved).with(Trait::SurvivesOpening).with(Trait::OfShow),
        master.onOff("/master/blackout", false, "Black at once").as(Role::Option)
            .with(Trait::NeverSaved).with(Trait::SurvivesOpening).with(Trait::OfShow),
        master.onOff("/master/freeze", false, "Holds the picture; the beat, the cue, level and blackout go on").as(Role::Option)
            .with(Trait::NeverSaved).with(Trait::OfShow),
        master.number("/master/lights", 1, {0, 1}, {0, 1}, "Brightness of the venue's lights").as(Role::Option)
            .with(Trait::NeverSaved).with(Trait::SurvivesOpening).with(Trait::OfShow).with(Trait::HasOwnWidget),
        master.number("/master/speed", 1, {0, 4}, {-100, 100}, "Multiplies every layer's speed"),
        master.number("/master/hue", 0, {-180, 180}, {-1e6, 1e6}, "Degrees round the colour wheel").in("°"),
        master.number("/master/saturation", 1, {0, 2}, {0, 10}, "0 is grey"),
        master.number("/master/brightness", 1, {0, 2}, {0, 10}, "Gain; above 1 it burns out"),
        master.choice("/master/mirror", "none left top top_left", "The half or quarter of the look that is mirrored onto the rest"),
        master.number("/master/trails", 0, {0, 1}, {0, 1}, "How long what has passed lingers; at 1, for seconds"),
        master.number("/master/trail_zoom", 0, {-1, 1}, {-10, 10}, "How fast trails grow from the centre"),
        master.text("/master/look", "The ready-made look that is on; setting it brings that one on")
            .with(Trait::HasOwnWidget),
        master.integer("/master/variation", 0, {0, 24}, {0, kLastVariation}, "Which variation of the look plays; 0 is the look as it is written")
            .with(Trait::OutlastsLook),
        master.trigger("/master/vary", "On to the next variation of the look").with(Trait::ChangesLook),
        master.number("/master/natural", 0, {0, 1}, {0, 1}, "How far skin and greys keep their own colours in the autopilot's harmony"),

        atmosphere.number("/master/bloom", 0, {0, 1}, {0, 10}, "Parts brighter than half spread their light; highlights roll off, and black stays black"),
        atmosphere.number("/master/rays", 0, {0, 1}, {0, 10}, "Light streams out from the far end"),
        atmosphere.number("/master/haze", 0, {0, 1}, {0, 10}, "Layers beyond distance 1 sink into the haze's colour; one that adds, screens or multiplies fades"),
        atmosphere.color("/master/haze_color", 0, "Colour of the haze"),
        atmosphere.number("/camera/focus", 1, {0.3, 12}, {0.05, 1000}, "The distance that is sharp; a layer stands at 1 + depth").logarithmic(),
        atmosphere.number("/camera/blur", 0, {0, 1}, {0, 10}, "How soft the other distances get"),

        camera.number("/camera/x", 0, {-1, 1}, far, "To the right; near layers shift more than far ones"),
        camera.number("/camera/y", 0, {-1, 1}, far, "Upwards"),
        camera.number("/camera/z", 0, {-2, 2}, far, "Into the stack"),
        camera.number("/camera/roll", 0, {-180, 180}, {-1e6, 1e6}, "Degrees anticlockwise, so the picture turns clockwise").in("°"),
        camera.number("/camera/zoom", 1, {0.5, 2}, {0.05, 20}, "Enlarges all layers about the far end, but for backdrops in the output's shape").logarithmic(),
        camera.number("/camera/shift_x", 0, {-1, 1}, {-10, 10}, "Moves them and the far end to the right; 1 is the output's edge"),
        camera.number("/camera/shift_y", 0, {-1, 1}, {-10, 10}, "The same, upwards"),
        camera.number("/camera/bend_x", 0, {-1, 1}, {-10, 10}, "The path ahead curves to the right"),
        camera.number("/camera/bend_y", 0, {-1, 1}, {-10, 10}, "The path ahead curves upwards"),
        camera.number("/camera/fly", 0, {-2, 2}, {-100, 100}, "Copies a second, through every layer with `wrap`"),
        camera.choice("/camera/fly_unit", "seconds beats bars", "With beats or bars, `fly` counts in those and locks to them"),
        camera.number("/camera/fly_surge", 0, {0, 1}, {0, 1}, "Rushes through each copy and eases before the next"),
        camera.onOff("/camera/adapt", false, "Spreads or gathers layers that were placed for 16:9, to suit any output; upright, left to right becomes top to bottom"),
        camera.number("/camera/parallax", 0.1, {0, 1}, {-10, 10}, "How far the mouse moves the camera"),
        camera.number("/camera/mouse_x", 0, {-1, 1}, {-1, 1}, "Where the mouse is over the picture").as(Role::Transient)
            .with(Trait::OfShow),
        camera.number("/camera/mouse_y", 0, {-1, 1}, {-1, 1}, "Where the mouse is over the picture").as(Role::Transient)
            .with(Trait::OfShow),

        tempo.number("/tempo/bpm", 120, {60, 200}, {20, 999}, "Beats a minute").as(Role::Option).with(Trait::IsPlayed).with(Trait::SurvivesOpening).with(Trait::ChoosesTempo),
        tempo.choice("/tempo/source", "internal midi ableton link audio", "Where the beat comes from").as(Role::Option).with(Trait::ChoosesTempo),
        tempo.number("/tempo/offset", 0, {-200, 200}, {-2000, 2000}, "Milliseconds by which to run early, to make up for the projector's lag").in("ms").as(Role::Option),
        tempo.trigger("/tempo/tap", "Tap on the beat to set the tempo"),
        tempo.trigger("/tempo/downbeat", "This is the one: starts a bar here. It holds until the source changes, or from audio until a cut to other music"),
        tempo.trigger("/tempo/nudge_forward", "Moves the beat 10 ms earlier"),
        tempo.trigger("/tempo/nudge_back", "Moves the beat 10 ms later"),
        tempo.trigger("/tempo/half", "Halves the tempo"),
        tempo.trigger("/tempo/double", "Doubles the tempo"),
        tempo.reading("/tempo/locked", Kind::Switch, {0, 1}, "Whether an outside source is giving the beat"),
        tempo.reading("/tempo/pulse", Kind::Switch, {0, 1}, "On for the start of each beat, and longer on the one").as(Role::Telemetry),
        tempo.reading("/tempo/beat", Kind::Number, {0, 1}, "The count of beats. A bar starts at each multiple of its length").as(Role::Telemetry),

        audio.number("/audio/attack", 0.005, {0, 0.5}, {0, 60}, "Seconds that a band takes to rise").in("s").as(Role::Option),
        audio.number("/audio/release", 0.15, {0, 2}, {0, 60}, "Seconds that a band takes to fall").in("s").as(Role::Option),
        audio.reading("/audio/level", Kind::Number, {0, 1}, "Loudness, against its recent peak").as(Role::Telemetry),
        audio.reading("/audio/bass", Kind::Number, {0, 1}, "Below 250 Hz").as(Role::Telemetry),
        audio.reading("/audio/mid", Kind::Number, {0, 1}, "250 Hz to 2.5 kHz").as(Role::Telemetry),
        audio.reading("/audio/high", Kind::Number, {0, 1}, "Above 2.5 kHz").as(Role::Telemetry),
        audio.reading("/audio/onsets", Kind::Integer, {0, 1}, "Hits heard so far").as(Role::Telemetry),
        audio.reading("/audio/calm", Kind::Number, {0, 1}, "Fades to 1 in a calm passage or a silence").as(Role::Telemetry),
        audio.reading("/audio/build", Kind::Number, {0, 1}, "Rises to 1 through a riser or a roll").as(Role::Telemetry),
        audio.reading("/audio/drop", Kind::Number, {0, 1}, "1 on a drop, and back at 0 two bars later").as(Role::Telemetry),
        audio.reading("/audio/sure", Kind::Number, {0, 1}, "How sure the heard beat is").as(Role::Telemetry),
        audio.reading("/audio/bar_sure", Kind::Number, {0, 1}, "How sure the heard start of the bar is").as(Role::Telemetry),
        audio.reading("/audio/passage", Kind::Integer, {0, 4}, "As /autopilot/hears, also while the autopilot does not listen").as(Role::Telemetry),

        scene.integer("/scene/recall", 0, {1, 1}, {0, 1000}, "Recalls the scene of this number").as(Role::Action),
        scene.integer("/scene/store", 0, {1, 16}, {0, 1000}, "Stores the look and its values as this scene; empty ones fill any gap").as(Role::Action),
        scene.trigger("/scene/next", "Recalls the next scene, and goes round"),
        scene.trigger("/scene/previous", "Recalls the previous scene, and goes round"),
        scene.trigger("/scene/forward", "Recalls the next scene, and stops at the last; for a set list on a foot switch"),
        scene.trigger("/scene/back", "Recalls the previous scene, and stops at the first"),
        scene.reading("/scene/waiting", Kind::Integer, {0, 1}, "The number of the scene that waits for its beat or bar, or 0"),
        scene.reading("/scene/upcoming", Kind::Integer, {0, 1}, "The number of the scene that follows on or is next in the list, or 0"),
        scene.reading("/scene/current", Kind::Integer, {0, 1}, "The number of the scene last recalled"),
        scene.reading("/scene/progress", Kind::Number, {0, 1}, "How far the morph has come").as(Role::Telemetry),

        act.chooser("/act/start", "Starts the act of this number or name"),
    act.trigger("/act/next", "Starts the next act, and goes round"),
    act.trigger("/act/previous", "Starts the previous act, and goes round"),
    act.choice("/act/quantize", "none beat bar", "What an act waits for").startingAt(1).as(Role::Option).with(Trait::OfShow),
    act.number("/act/beats", 2, {0, 16}, {0, 4096}, "Beats in which the pictures cross over to a new act's").as(Role::Option).with(Trait::OfShow),
    act.reading("/act/current", Kind::Integer, {0, 1}, "The number of the act that plays"),
    act.reading("/act/waiting", Kind::Integer, {0, 1}, "The number of the act that waits for its beat or bar, or 0"),

    palette.text("/palette/current", "The palette that both decks are painted in, or `none`").startingAs(kNoPalette).as(Role::Option)
            .with(Trait::HasOwnWidget),
        palette.number("/palette/mix", 1, {0, 1}, {0, 1}, "At 1, every colour is from the palette or between its colours"),
        palette.number("/palette/beats", 4, {0, 16}, {0, 4096}, "Beats in which one palette fades into the next").as(Role::Option),
        palette.chooser("/palette/choose", "Chooses the palette of this number or name; 1 is `none`"),
        palette.trigger("/palette/next", "Chooses the next palette, and goes round"),
        palette.trigger("/palette/previous", "Chooses the previous palette, and goes round"),

        clip.chooser("/clip/launch", "Shows the picture or clip of this number or file name in the look").with(Trait::LaunchesClip),
    clip.chooser("/clip/full", "Shows it clean, over the whole mix").with(Trait::LaunchesClip).with(Trait::OfShow),
    clip.chooser("/clip/release", "Takes it away again, unless another has been launched since").with(Trait::OfShow),
    clip.trigger("/clip/stop", "Ends a launch that waits, or else the full-screen clip, or else lets the look go on").with(Trait::OfShow),
    clip.choice("/clip/quantize", "none beat bar", "What a launch waits for").as(Role::Option).with(Trait::OfShow),
    clip.number("/clip/fade", 0, {0, 4}, {0, 600}, "Seconds in which a launched clip comes and goes").in("s").as(Role::Option).with(Trait::OfShow),
    clip.choice("/clip/fit", "cover contain", "Crops a full-screen clip to fill the canvas, or shows it whole on black").as(Role::Option).with(Trait::OfShow),

    title.chooser("/title/show", "Shows the title of this number or name"),
    title.trigger("/title/next", "Shows the title after the one that was last shown"),
    title.trigger("/title/hide", "The title leaves"),
    title.text("/title/text", "Shows these words as a title; empty hides it").as(Role::Transient).with(Trait::Seeks).with(Trait::HasOwnWidget),
    title.choice("/title/style", "plain outline lower-third burn fly-through", "The style of `text`").as(Role::Option),
    title.choice("/title/quantize", "none beat bar", "What a title waits for, to enter and to leave").startingAt(1).as(Role::Option),
    title.reading("/title/current", Kind::Integer, {0, 1}, "The number of the title that is on, or 0"),
    title.reading("/title/waiting", Kind::Integer, {0, 1}, "The number of the title that waits, or 0"),
    title.onOff("/logo/on", true, "Off fades out the set's overlays that show a picture").as(Role::Option).with(Trait::IsPlayed),

    mix.onOff("/cue/on", false, "A second deck, which starts as a copy of the live one and is seen only in the panel")
            .as(Role::Transient).with(Trait::SurvivesOpening).with(Trait::SteersMix),
        mix.onOff("/cue/controls", false, "/slot and /selected mean the cue, and the panel edits it")
            .as(Role::Transient).with(Trait::SurvivesOpening).with(Trait::SteersMix),
        mix.number("/mix/fader", 0, {0, 1}, {0, 1}, "Brings the cue in; at the other end the two decks change places")
            .as(Role::Transient).with(Trait::SurvivesOpening).with(Trait::SteersMix).with(Trait::Jumps),
        mix.trigger("/mix/go", "Moves the fader to the other end by itself").with(Trait::SteersMix),
        mix.number("/mix/beats", 4, {0, 32}, {0, 4096}, "Beats that `go` takes; 0 cuts").as(Role::Option),
        mix.choice("/mix/quantize", "none beat bar", "What `go` waits for").as(Role::Option),
        mix.choice("/mix/transition", "dissolve portal hexagons lights-first ripple rush wipe own",
                   "How the cue comes in; own is the file that the set names, or else a dissolve").as(Role::Option),
        mix.reading("/mix/progress", Kind::Number, {0, 1}, "How far the cue has come in").as(Role::Telemetry),
        mix.reading("/mix/busy", Kind::Switch, {0, 1}, "Whether `go` is waiting or under way"),

        macro.number("/macro/1", 0, {0, 1}, {0, 1}, "Moves each of its targets over that target's own range"),
        macro.number("/macro/2", 0, {0, 1}, {0, 1}, "Moves each of its targets over that target's own range"),
        macro.number("/macro/3", 0, {0, 1}, {0, 1}, "Moves each of its targets over that target's own range"),
        macro.number("/macro/4", 0, {0, 1}, {0, 1}, "Moves each of its targets over that target's own range"),
        macro.number("/macro/5", 0, {0, 1}, {0, 1}, "Moves each of its targets over that target's own range"),
        macro.number("/macro/6", 0, {0, 1}, {0, 1}, "Moves each of its targets over that target's own range"),
        macro.number("/macro/7", 0, {0, 1}, {0, 1}, "Moves each of its targets over that target's own range"),
        macro.number("/macro/8", 0, {0, 1}, {0, 1}, "Moves each of its targets over that target's own range"),

        autopilot.onOff("/autopilot/on", false, "Walks the scenes by itself").as(Role::Option).with(Trait::IsPlayed),
        autopilot.integer("/autopilot/bars", 8, {1, 32}, {1, 1024}, "Bars from one scene to the next").as(Role::Option),
        autopilot.choice("/autopilot/order", "listed shuffle", "Which scene comes next").as(Role::Option),
        autopilot.onOff("/autopilot/listen", false, "Chooses scenes by their energy, to fit the music; it opens no input").as(Role::Option),
        autopilot.integer("/autopilot/wait", 16, {1, 64}, {1, 1024}, "Bars for which a listening autopilot gives way after a control has moved").as(Role::Option),
        autopilot.integer("/autopilot/macro", 0, {0, 8}, {0, 8}, "The macro that a listening autopilot moves with the energy; 0 for none").as(Role::Option),
        autopilot.integer("/autopilot/harmony", 0, {0, 256}, {0, 4096}, "With no palette chosen, it holds colours from one of the act's pictures for so many bars; 0 for never").as(Role::Option),
        autopilot.text("/autopilot/opening", "Scenes that a listening autopilot plays first, two bars each, with spaces between").as(Role::Option)
            .with(Trait::HasOwnWidget),
        autopilot.reading("/autopilot/energy", Kind::Number, {0, 1}, "The energy that a listening autopilot is after").as(Role::Telemetry),
        autopilot.reading("/autopilot/hears", Kind::Integer, {0, 4}, "0 no input, 1 silence, 2 a calm passage, 3 a beat, 4 a drop"),
        autopilot.reading("/autopilot/waiting", Kind::Switch, {0, 1}, "Whether it has given way; sending /autopilot/on ends that"),
    autopilot.reading("/autopilot/waits_for", Kind::Integer, {0, 4}, "0 nothing, 1 the performer, 2 the mix, 3 another scene than this one without an energy, 4 a scene that is coming"),
    autopilot.reading("/autopilot/bars_left", Kind::Integer, {0, 1}, "Bars for which it still gives way to the performer"),

        take.trigger("/take/mark", "Marks this moment in the take. From a key, a pad or the panel, it starts a take if none is running"),

        surface.integer("/selection/slot", 1, {1, 1}, {1, 256}, "The layer that /selected stands for").as(Role::Transient),
        surface.trigger("/selection/next", "Selects the next layer"),
        surface.trigger("/selection/previous", "Selects the previous layer"),
        surface.integer("/bank", 1, {1, 4}, {1, 64}, "Chooses among bindings with `when: {bank: N}`").as(Role::Transient)
            .with(Trait::OfShow),
        surface.onOff("/shift", false, "Chooses among bindings with `when: {shift: true}`").as(Role::Transient)
            .with(Trait::Momentary).with(Trait::SurvivesOpening).with(Trait::OfShow),

        surface.onOff("/keys/lock", false, "The keyboard plays nothing, until this is off or Escape is pressed").as(Role::Transient)
        .with(Trait::SurvivesOpening).with(Trait::OfShow),

    status.reading("/status/keys_locked", Kind::Switch, {0, 1}, "Whether the keys are locked, by /keys/lock or by a burst of letters"),
    status.reading("/status/frames", Kind::Integer, {0, 1}, "Frames drawn").as(Role::Telemetry),
        status.reading("/status/late_frames", Kind::Integer, {0, 1}, "Frames that took over one and a half refresh periods").as(Role::Telemetry),
        status.reading("/status/fps", Kind::Number, {0, 60}, "Frames a second").as(Role::Telemetry),
        status.reading("/status/render_scale", Kind::Number, {0, 1}, "Below 1 while the machine cannot keep up").as(Role::Telemetry),
        status.reading("/status/finishes", Kind::Number, {0, 1}, "Below 1 while bloom, rays, shadows and blur give way too").as(Role::Telemetry),
        status.reading("/status/panel_frames", Kind::Integer, {0, 1}, "Frames of the panel drawn").as(Role::Telemetry),
        status.reading("/status/panel_ms", Kind::Number, {0, 1}, "Processor time of the panel's last frame").as(Role::Telemetry),
        status.reading("/status/gl_objects", Kind::Integer, {0, 1}, "Textures, buffers and programs in use").as(Role::Telemetry),
        status.reading("/status/clip_frames", Kind::Integer, {0, 1}, "Frames of clips and cameras shown since the start").as(Role::Telemetry),
        status.reading("/status/hardware_clips", Kind::Integer, {0, 1}, "Clips that the graphics card decodes").as(Role::Telemetry),
        status.reading("/status/dropped_inputs", Kind::Integer, {0, 1}, "Messages lost to a flood").as(Role::Telemetry),
    };
    // clang-format on
}();

using GlobalKey = Key<kGlobalTable>;

enum class TempoSource {
    Internal = GlobalKey("/tempo/source").choice("internal"),
    Midi = GlobalKey("/tempo/source").choice("midi"),
    Ableton = GlobalKey("/tempo/source").choice("ableton"),
    Link = GlobalKey("/tempo/source").choice("link"),
    Audio = GlobalKey("/tempo/source").choice("audio"),
};

enum class TitleStyle {
    Plain = GlobalKey("/title/style").choice("plain"),
    Outline = GlobalKey("/title/style").choice("outline"),
    LowerThird = GlobalKey("/title/style").choice("lower-third"),
    Burn = GlobalKey("/title/style").choice("burn"),
    FlyThrough = GlobalKey("/title/style").choice("fly-through"),
};
inline constexpr std::string_view kTitleStyleNames = kGlobalTable[GlobalKey("/title/style").index].choices;

enum class Mirror {
    None = GlobalKey("/master/mirror").choice("none"),
    Left = GlobalKey("/master/mirror").choice("left"),
    Top = GlobalKey("/master/mirror").choice("top"),
    TopLeft = GlobalKey("/master/mirror").choice("top_left"),
};

/// What /autopilot/waits_for reads.
enum class AutopilotWait { Nothing, Performer, Mix, SceneWithoutEnergy, ComingScene };

inline constexpr std::size_t kLookName = GlobalKey("/master/look").index;

inline constexpr std::size_t kVariation = GlobalKey("/master/variation").index;
inline constexpr std::size_t kCurrentPalette = GlobalKey("/palette/current").index;
inline constexpr std::size_t kMacroCount = 8;
/// The ids of the others follow it.
inline constexpr std::size_t kFirstMacro = GlobalKey("/macro/1").index;
static_assert(GlobalKey("/macro/8").index == kFirstMacro + kMacroCount - 1);

inline constexpr bool isMacro(std::size_t id) {
    return id >= kFirstMacro && id < kFirstMacro + kMacroCount;
}

}  // namespace pvj
