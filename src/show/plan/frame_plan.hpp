#pragma once

#include <array>
#include <optional>
#include <vector>

#include "base/color.hpp"
#include "input/audio_levels.hpp"
#include "params/global_table.hpp"
#include "params/layer_table.hpp"
#include "params/shader_values.hpp"
#include "picture/source_spec.hpp"

namespace pvj {

/// Where each row of the layer table starts in LayerValues, and at the end their total. A colour takes four numbers.
inline constexpr auto kLayerOffsets = [] {
    std::array<std::size_t, kLayerTable.size() + 1> offsets{};
    for (std::size_t row = 0; row < kLayerTable.size(); ++row) {
        offsets[row + 1] = offsets[row] + (kLayerTable[row].kind == Kind::Color ? 4 : 1);
    }
    return offsets;
}();

/// The effective value of every layer parameter. A text has a place, which stays 0.
struct LayerValues {
    std::array<double, kLayerOffsets.back()> numbers{};

    double operator[](LayerKey key) const { return numbers[kLayerOffsets[key.index]]; }
    double& operator[](LayerKey key) { return numbers[kLayerOffsets[key.index]]; }
    bool isOn(LayerKey key) const { return numbers[kLayerOffsets[key.index]] != 0; }
    WindowShape shape() const { return static_cast<WindowShape>((*this)["shape"]); }
    Color color(LayerKey key) const { return std::get<Color>(row(key.index)); }
    Value row(std::size_t index) const {
        const std::size_t at = kLayerOffsets[index];
        if (kLayerTable[index].kind != Kind::Color) return numbers[at];
        return Color{numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]};
    }
    /// `value` must be of the row's kind.
    void setRow(std::size_t index, const Value& value) {
        double* first = &numbers[kLayerOffsets[index]];
        if (kLayerTable[index].kind == Kind::Color) {
            const auto& color = std::get<Color>(value);
            std::ranges::copy(std::array{color.r, color.g, color.b, color.a}, first);
        } else if (kLayerTable[index].kind != Kind::Text) {
            *first = std::get<double>(value);
        }
    }
    /// For a portal that belongs to no layer: an overlay with no window and no fog, and all else at its default.
    static LayerValues cleanOverlay();
    bool operator==(const LayerValues&) const = default;
};

inline constexpr std::size_t kMaxMixedPictures = 4;
/// The most portals in one frame, over all layers. Past it the farthest are left out.
inline constexpr std::size_t kMaxPortals = 1024;

struct PictureShare {
    SourceSpec source;
    double weight = 0;
    /// Where a clip is: so many seconds, plus so many times its length. The seconds are also a generator's time.
    double clipSeconds = 0, clipLoops = 0;
    Range clipSpan{0, 1};  ///< The part that plays, as shares of its length.
    ClipDirection clipDirection =
        ClipDirection::Forward;  ///< In a bounce, each way is a loop, and the odd ones go back.
    /// The playlist by whose transition it is coming in over the pictures before it. Empty for a dissolve.
    std::string transition{};
    bool operator==(const PictureShare&) const = default;
};

/// One shader, as it is to run in one frame.
struct ShaderRun {
    std::string place;  ///< The start of its addresses, which tells it from the show's other shaders.
    std::string file;
    double time = 0;  ///< Not for a generator.
    double mix = 1;
    ShaderValues values{};
    std::map<std::string, std::string> images{};  ///< The file for each image input that has one.
    bool operator==(const ShaderRun&) const = default;
};

/// What all the copies of one layer share.
struct LayerShaders {
    std::optional<ShaderRun> generator{};  ///< The inputs of its own image. Any other generator has its defaults.
    std::vector<ShaderRun> effects{};
    bool operator==(const LayerShaders&) const = default;
};

struct Grade {
    double hue = 0, saturation = 1, brightness = 1;
    bool operator==(const Grade&) const = default;
};

/// One of the palettes that a picture is painted in.
struct PaletteShare {
    std::vector<Color> colors{};
    double weight = 1;
    bool isHarmony = false;  ///< The autopilot has taken it from a picture.

    bool hasColorsOf(const PaletteShare& other) const { return colors == other.colors && isHarmony == other.isHarmony; }
    bool operator==(const PaletteShare&) const = default;
};

/// How a finished picture is repainted, after its grade and before its overlays.
struct PlannedPalette {
    std::vector<PaletteShare> shares{};  ///< What their weights leave of 1 keeps its own colours.
    double natural = 0;                  ///< How far skin and greys are spared.
    bool operator==(const PlannedPalette&) const = default;
};

/// One copy of one layer. Lengths are in half heights of the output.
struct Portal {
    /// With the copy's steps added, its drift, the camera's roll, and every fade folded into `opacity`.
    LayerValues values;
    double time = 0;
    double distance = 1;
    double centerX = 0, centerY = 0;
    double halfHeight = 1;                 ///< Of the picture as it appears.
    std::vector<PictureShare> pictures{};  ///< From 1 to kMaxMixedPictures, whose weights add up to 1.
    std::string layer{};                   ///< Its name.
    std::optional<SourceSpec> mask{};      ///< Set only with `shape: mask`.
    double haze = 0;                       ///< The share of its colour that is the haze's.
    double blur = 0;                       ///< The standard deviation by which it is out of focus.

    bool isOverlay() const { return values.isOn("overlay"); }
    Grade grade() const { return {wrap(values["hue"], 360), values["saturation"], values["brightness"]}; }
    bool operator==(const Portal&) const = default;
};

/// How one look's finished picture lies over the looks before it.
struct Entrance {
    double progress = 1;
    std::optional<ShaderRun> shader{};  ///< Unset for a dissolve.
    bool operator==(const Entrance&) const = default;
};

/// All that the renderer needs for one frame. It is plain data, and refers to nothing of the show that made it.
struct FramePlan {
    /// The numbers of plans that have parts. Each deck has its own, counting down.
    static constexpr std::int64_t kWallMix = -1, kFirstDeckMix = -2, kRack = -4;

    std::vector<Portal> portals;  ///< Far to near, and after them the overlays.
    Color background;
    double level = 1;
    Grade grade;
    Mirror mirror = Mirror::None;
    double natural = 0;  ///< The look's /master/natural.
    PlannedPalette palette;
    double trailSeconds = 0;  ///< In which a trail fades to a third; 0 for none.
    double trailZoom = 0;
    Color hazeColor;
    double bloom = 0, rays = 0;
    double farEndX = 0, farEndY = 0;  ///< Where the rays start, in half heights from the centre.
    double seconds = 0;               ///< By which the picture has moved since the last plan.

    std::map<std::string, LayerShaders> layerShaders;  ///< By the layer's name, for those that have any.
    std::map<std::string, ShaderRun> transitions;      ///< By the playlist's name, for those that are under way.
    std::vector<ShaderRun> effects;                    ///< The master's or, in a plan that has parts, the rack's.
    std::optional<Sound> sound;                        ///< Set while a shader listens.

    /// The same from frame to frame, so that trails and shaders' buffers stay with the picture that made them.
    std::int64_t number = 0;
    /// If there are any, the picture is their mix, the first lowest, and the plan's own portals are all overlays.
    std::vector<FramePlan> parts;
    Entrance entrance;           ///< Of a part.
    std::vector<FramePlan> cue;  ///< The cue's picture for the panel, if it is on. Never more than one.

    bool listens() const { return sound || (!cue.empty() && cue.front().sound); }
    /// Its own, and not those of its parts.
    std::vector<const ShaderRun*> shaderRuns() const {
        std::vector<const ShaderRun*> runs;
        for (const auto& [layer, shaders] : layerShaders) {
            if (shaders.generator) runs.push_back(&*shaders.generator);
            for (const ShaderRun& effect : shaders.effects) runs.push_back(&effect);
        }
        for (const auto& [playlist, transition] : transitions) runs.push_back(&transition);
        for (const ShaderRun& effect : effects) runs.push_back(&effect);
        if (entrance.shader) runs.push_back(&*entrance.shader);
        return runs;
    }

    /// The number of portals that are no overlays.
    std::size_t firstOverlay() const {
        return static_cast<std::size_t>(std::ranges::find_if(portals, &Portal::isOverlay) - portals.begin());
    }
    bool hasOverlays() const { return !portals.empty() && portals.back().isOverlay(); }
    bool operator==(const FramePlan&) const = default;
};

}  // namespace pvj
