#pragma once

#include <array>

#include "params/table_row.hpp"

namespace pvj {

inline constexpr int kMaxLayers = 256;
inline constexpr int kMaxCopies = 128;
inline constexpr int kMaxSides = 32;

/// What stands under /layer/<name>/. Shaders see each row that is no text as `layer_<name>`.
inline constexpr auto kLayerTable = [] {
    constexpr RowGroup window{"Window"}, fog{"Fog"}, place{"Place"}, mix{"Mix"}, stack{"Stack"}, picture{"Picture"};
    constexpr RowGroup clip{"Clip"}, light{"Light"}, text{"Text"};
    constexpr Range far{-1000, 1000};
    // clang-format off
    return std::array{
        window.number("size", 0.8, {0, 1.5}, {0, 10}, "Size of the window; 1 reaches the picture's edge"),
        window.number("radius", 0.25, {0, 1}, {0, 10}, "Rounding of the box's corners"),
        window.number("wobble", 0.35, {0, 1.5}, {0, 10}, "How far the noise tears the edge"),
        window.number("noise_scale", 1, {0.1, 8}, {0, 64}, "Fineness of the tears and the fog").logarithmic(),
        window.number("inner_fade", -0.08, {-0.5, 0.5}, {-5, 5}, "Where the picture starts to fade, from the edge"),
        window.number("outer_fade", 0.04, {-0.5, 0.5}, {-5, 5}, "Where the picture has gone, from the edge"),
        window.choice("shape", "box circle polygon star mask none", "Outline of the window; with none the picture stands clean"),
        window.integer("sides", 5, {3, 12}, {3, kMaxSides}, "Of a polygon, or the points of a star"),
        window.number("star_waist", 0.5, {0.1, 1}, {0.01, 1}, "How far out a star's inner corners lie; at 1 it is a polygon"),
        window.text("mask_text", "A word as the mask, in place of a file; the old mask stays until it is ready. Thin letters want wobble 0.03, fades of 0.006 and no fog"),
        window.choice("mask_from", "own name logo", "The mask may be the name or the logo of the deck's act, in place of the layer's own"),
        window.onOff("invert", false, "A torn hole in the picture, with the farther layers seen through it"),
        window.onOff("clean_edge", false, "The picture fades out in its own colours, with no line of the fog's"),

        fog.color("fog_color", 0, "Colour of the fog"),
        fog.number("fog_density", 1, {0, 3}, {0, 20}, "Thickness of the fog"),
        fog.number("outer_edge", 0.35, {0, 1.5}, {0, 10}, "How far the fog reaches past the edge"),
        fog.number("pad", 0.5, {0, 2}, {0, 10}, "Room around the picture for the fog to grow in"),
        fog.number("speed", 1, {-8, 8}, {-100, 100}, "How fast the noise drifts; 0 holds it still"),
        fog.number("time_offset", 0, {0, 60}, {-1e300, 1e300}, "Seconds added to the layer's time").in("s"),

        light.number("glow", 0, {0, 3}, {0, 20}, "Light along the torn edge, which also falls on the picture beside it"),
        light.color("glow_color", 1, "Colour of the glow"),
        light.number("glow_width", 0.008, {0.002, 0.08}, {0.0005, 1}, "Of the bright line; its light reaches 30 times as far").logarithmic(),
        light.number("glow_auto", 0, {0, 1}, {0, 1}, "How far the glow takes its colour from the picture"),
        light.number("shadow", 0, {0, 1}, {0, 1}, "Darkens what lies behind the edge"),
        light.number("shadow_width", 0.35, {0.02, 1}, {0.001, 10}, "How far the shadow reaches past the edge"),

        place.number("depth", 0, {-0.8, 10}, far, "How far away; at 1 it appears half as large"),
        place.number("x", 0, {-2, 2}, far, "To the right, in half heights of the output"),
        place.number("y", 0, {-2, 2}, far, "Upwards, in half heights of the output"),
        place.number("scale", 1, {0, 4}, {0, 1000}, "At 1, and depth 0, the picture is as high as the output"),
        place.number("rotation", 0, {-180, 180}, {-1e6, 1e6}, "Degrees anticlockwise").in("°"),
        place.number("aspect", 0, {0.25, 4}, {0.01, 100}, "Width over height; unset, the image's own or, with a playlist, the output's").logarithmic()
            .orAutomatic("auto"),
        place.choice("fit", "cover contain", "Crops the picture to fill the aspect, or shows it whole and clear around it"),
        place.onOff("overlay", false, "Drawn last and whole, whatever the camera and the master's effects do"),
    place.choice("anchor", "centre top bottom left right top_left top_right bottom_left bottom_right", "The edge at which an overlay stands whole; x and y count from there. They and scale then go by the shorter side"),

        mix.number("opacity", 1, {0, 1}, {0, 1}, "0 is invisible"),
        mix.onOff("visible", true, "Off hides the layer"),
        mix.onOff("solo", false, "While any layer is solo, only those show").as(Role::Transient).with(Trait::OnTablet),
        mix.choice("blend", "normal add screen multiply", "How it combines with what is behind"),
        mix.number("hue", 0, {-180, 180}, {-1e6, 1e6}, "Degrees round the colour wheel, for picture and fog").in("°"),
        mix.number("saturation", 1, {0, 2}, {0, 10}, "0 is grey"),
        mix.number("brightness", 1, {0, 2}, {0, 10}, "Gain; above 1 it burns out"),
        mix.number("brightness_auto", 0, {0, 1}, {0, 1}, "How far dark and bright pictures are brought to one level"),
        mix.number("lift", 0, {0, 1}, {0, 1}, "How far dark pictures are raised to a usual level; bright ones stay as they are"),
        mix.number("deepen", 0, {0, 1}, {0, 1}, "Darkens a picture's middle tones, and keeps its highlights"),
        mix.trigger("select", "Makes this the selected layer").with(Trait::HasOwnWidget),
        mix.reading("selected", Kind::Switch, {0, 1}, "Whether this is the selected layer"),

        stack.integer("copies", 1, {1, 24}, {1, kMaxCopies}, "How many of this layer stand behind each other"),
        stack.number("depth_ratio", 1.38, {1, 2.5}, {0.1, 10}, "Each copy is this many times as far away"),
        stack.number("time_step", 3, {0, 10}, {-1e9, 1e9}, "Seconds added per copy").in("s"),
        stack.number("x_step", 0, {-1, 1}, far, "Added to x per copy"),
        stack.number("y_step", 0, {-1, 1}, far, "Added to y per copy"),
        stack.number("scale_step", 0, {-0.5, 0.5}, far, "Added to scale per copy"),
        stack.number("rotation_step", 0, {-45, 45}, {-360, 360}, "Degrees added per copy").in("°"),
        stack.number("hue_step", 0, {-90, 90}, {-360, 360}, "Degrees of hue added per copy").in("°"),
        stack.integer("item_step", 0, {0, 4}, far, "Playlist items skipped forward per copy"),
        stack.number("orbit_x", 0, {0, 4}, far, "Half the width of the ellipse on which the copies stand"),
        stack.number("orbit_y", 0, {0, 4}, far, "Half its height"),
        stack.number("orbit_angle", 0, {-180, 180}, {-1e6, 1e6}, "Where on it the first copy stands, anticlockwise from the right").in("°"),
        stack.number("orbit_step", 0, {-180, 180}, {-360, 360}, "Degrees round it per copy; 180 alternates, 137.5 scatters").in("°"),
        stack.onOff("wrap", false, "The copies recycle as the camera flies through them"),

        picture.choice("playlist", "", "The playlist that the layer shows, or `act` for that of the deck's act")
            .with(Trait::NamesPlaylist).orAutomatic("own image"),
        picture.integer("item", 1, {1, 1}, {1, 1e6}, "Place in the playlist, from 1")
            .with(Trait::AppliesLast).with(Trait::MovesByItself),
        picture.onOff("in_order", false, "Shows even a shuffled playlist in its listed order"),
    picture.trigger("previous", "Fades to the previous picture"),
        picture.trigger("next", "Fades to the next picture"),
        picture.integer("hold_beats", 0, {0, 32}, {0, 4096}, "Beats from one picture to the next; 0 leaves that to the playlist"),
        picture.number("fade_beats", 0, {0, 8}, {0, 4096}, "Beats that the change takes; 0 leaves that to the playlist"),
        picture.number("zoom", 1, {0.5, 4}, {0.05, 100}, "Enlarges the picture inside its window").logarithmic(),
        picture.number("pan_x", 0, {-1, 1}, {-2, 2}, "Moves the picture to the right, in half its widths"),
        picture.number("pan_y", 0, {-1, 1}, {-2, 2}, "Moves the picture upwards, in half its heights"),
        picture.number("drift", 0, {0, 1}, {0, 4}, "How far zoom and pan wander by themselves; the picture's edge never comes into view"),

        picture.choice("shader_size", "full 1440p 1080p 720p 480p", "The most pixels that the layer's generator, effects and transitions draw; half the height costs a quarter"),
        picture.text("drift_as", "It drifts as a layer of this name would, so that two layers can move together; empty for its own way"),

        text.text("text", "Words that stand in place of the picture; always plain text"),
        text.text("font", "Of text and of a word as the mask, such as DejaVu Serif Bold; empty for Inter Bold. The system may put in a family that it names as equal"),
        text.color("text_color", 1, "Colour of the text"),

        clip.number("clip_rate", 1, {0, 4}, {0, 16}, "How fast a clip plays"),
        clip.integer("clip_beats", 0, {0, 32}, {0, 4096}, "Stretches a clip to this many beats; 0 leaves it its own length"),
        clip.onOff("clip_pause", false, "Holds a clip on its frame"),
        clip.trigger("clip_restart", "Starts a clip again"),
        clip.choice("clip_mode", "loop hold clear next", "After one run: again, stay on the last frame, show nothing, or go to the next item"),
        clip.number("clip_in", 0, {0, 1}, {0, 1}, "Where a run starts, as a share of the clip").with(Trait::Jumps),
        clip.number("clip_out", 1, {0, 1}, {0, 1}, "Where a run ends, as a share of the clip").with(Trait::Jumps),
        clip.number("clip_position", 0, {0, 1}, {0, 1}, "Where the clip is, as a share of it; setting it seeks").as(Role::Option)
            .with(Trait::Seeks).with(Trait::Jumps).with(Trait::NeverSaved),
        clip.reading("clip_left", Kind::Number, {0, 600}, "Seconds until the run ends, rounded up to a tenth").in("s"),
        clip.choice("clip_colors", "auto bt601 bt709", "The colour matrix of a clip that names none; auto goes by size"),
        clip.choice("clip_direction", "forward reverse bounce", "From the in point to the out point, the other way, or there and back, which under clip_beats is twice as fast; a change turns round on the frame"),
    };
    // clang-format on
}();

using LayerKey = Key<kLayerTable>;

enum class WindowShape {
    Box = LayerKey("shape").choice("box"),
    Circle = LayerKey("shape").choice("circle"),
    Polygon = LayerKey("shape").choice("polygon"),
    Star = LayerKey("shape").choice("star"),
    Mask = LayerKey("shape").choice("mask"),
    None = LayerKey("shape").choice("none"),
};

enum class Anchor {
    Centre = LayerKey("anchor").choice("centre"),
    Top = LayerKey("anchor").choice("top"),
    Bottom = LayerKey("anchor").choice("bottom"),
    Left = LayerKey("anchor").choice("left"),
    Right = LayerKey("anchor").choice("right"),
    TopLeft = LayerKey("anchor").choice("top_left"),
    TopRight = LayerKey("anchor").choice("top_right"),
    BottomLeft = LayerKey("anchor").choice("bottom_left"),
    BottomRight = LayerKey("anchor").choice("bottom_right"),
};

enum class MaskOrigin {
    Own = LayerKey("mask_from").choice("own"),
    Name = LayerKey("mask_from").choice("name"),
    Logo = LayerKey("mask_from").choice("logo"),
};

enum class PictureFit { Cover = LayerKey("fit").choice("cover"), Contain = LayerKey("fit").choice("contain") };

enum class ClipMode {
    Loop = LayerKey("clip_mode").choice("loop"),
    Hold = LayerKey("clip_mode").choice("hold"),
    Clear = LayerKey("clip_mode").choice("clear"),
    Next = LayerKey("clip_mode").choice("next"),
};

enum class ClipDirection {
    Forward = LayerKey("clip_direction").choice("forward"),
    Reverse = LayerKey("clip_direction").choice("reverse"),
    Bounce = LayerKey("clip_direction").choice("bounce"),
};

enum class ClipColors {
    Auto = LayerKey("clip_colors").choice("auto"),
    Bt601 = LayerKey("clip_colors").choice("bt601"),
    Bt709 = LayerKey("clip_colors").choice("bt709"),
};

/// The rows that `shader_size` stands for, in its order. 0 sets no limit.
inline constexpr std::array kShaderRows{0, 1440, 1080, 720, 480};

enum class Blend {
    Normal = LayerKey("blend").choice("normal"),
    Add = LayerKey("blend").choice("add"),
    Screen = LayerKey("blend").choice("screen"),
    Multiply = LayerKey("blend").choice("multiply"),
};

}  // namespace pvj
