#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/shared.hpp"
#include "base/time.hpp"
#include "params/store.hpp"
#include "show/shader_use.hpp"

namespace pvj {

inline constexpr std::size_t kMaxPlaylists = 256;
inline constexpr std::size_t kMaxScenes = 256;
inline constexpr std::size_t kMaxModulators = 256;
inline constexpr std::size_t kMaxNamedLooks = 64;

/// In its own unit.
inline constexpr double kShortestHold = 0.01;

enum class PlayOrder { Listed, Sorted, Shuffle };
inline constexpr std::string_view kPlayOrderNames = "listed sorted shuffle";

struct PlaylistDescription {
    std::string name{};
    std::vector<std::string> items{};           ///< Files, folders and globs as written, made absolute, and texts.
    Shared<std::vector<SourceSpec>> sources{};  ///< What the items hold.
    PlayOrder order = PlayOrder::Listed;
    std::optional<Duration> hold{};
    Duration fade{1};
    bool subfolders = false;
    ShaderUse transition{};

    /// Whether an item is that very file, and not a folder or a glob that holds it.
    bool names(const std::string& file) const;
    bool operator==(const PlaylistDescription&) const = default;
};

struct LayerDescription {
    std::string name;
    /// Unset for a layer that starts on a playlist. A layer that starts on a text has an empty text here.
    std::optional<SourceSpec> image{};
    std::optional<SourceSpec> mask{};  ///< The file whose outline is the window with `shape: mask`.
    ShaderUse generator{};             ///< Its image once more, if that is a shader.
    std::vector<ShaderUse> effects{};
    std::string look{};  ///< The named look that it belongs to, if any.
    bool operator==(const LayerDescription&) const = default;
};

struct ModulatorDescription {
    std::string name;
    std::vector<std::string> targets{};
    std::string look{};  ///< The named look that it belongs to, if any.
    bool operator==(const ModulatorDescription&) const = default;
};

enum class Quantize { None, Beat, Bar };
inline constexpr std::string_view kQuantizeNames = "none beat bar";
static_assert(kQuantizeNames == kGlobalTable[GlobalKey("/mix/quantize").index].choices);
/// What a scene's `transition` is unless it names one.
inline constexpr std::string_view kMorph = "morph";

struct SceneDescription {
    std::string name{};
    Duration fade{1};
    Quantize quantize = Quantize::None;
    Shared<std::vector<Setting>> values{};
    bool stored = false;   ///< Made live, and kept in a file of its own.
    bool isWhole = false;  ///< It switches off what it does not name.
    /// Unset for a morph. Otherwise the look comes in as a whole, by that shader or, if empty, by a dissolve.
    std::optional<std::string> transition{};
    std::map<std::string, std::string> pictures{};  ///< By the layer's name: the end of the path of what it showed.
    std::optional<Duration> after{};                ///< Another scene follows this long after it was recalled.
    bool followsAfterClip = false;                  ///< Or when its clip ends.
    std::string then{};                             ///< That scene. Empty for the next in the list.
    /// From 0 for calm to 1 for a drop. A listening autopilot goes by it.
    std::optional<double> energy{};
    /// It came with the set's `looks`, or was stored after them. Other stored scenes go before these, so that the ones
    /// from a time when the set had no looks keep their numbers.
    bool followsLooks = false;

    bool followsOn() const { return after || followsAfterClip; }
    bool operator==(const SceneDescription&) const = default;
};

struct MacroTarget {
    std::string address;
    Range range;                     ///< Its values with the macro at 0 and at 1.
    std::optional<double> middle{};  ///< Its value at 0.5, if that is not half way.

    double valueAt(double position) const;
    bool liesWithin(Range limits) const {
        return limits.contains(range.low) && limits.contains(range.high) && limits.contains(middle.value_or(range.low));
    }
    bool operator==(const MacroTarget&) const = default;
};

struct MacroDescription {
    std::string name{};  ///< For the panel. It may be empty, and is no part of an address.
    std::vector<MacroTarget> targets{};
    bool operator==(const MacroDescription&) const = default;
};

using MacroList = std::array<MacroDescription, kMacroCount>;

inline constexpr std::size_t kMaxMacroTargets = 64;

/// A ready-made look within a set. Its layers and modulators stand among the set's, and rest unless /master/look names
/// it. See named_looks.hpp.
struct NamedLook {
    std::string name{};
    /// What it starts with, where that is not the default: for its own parts, the master, the camera and the macros.
    Shared<std::vector<Setting>> values{};
    MacroList macros{};             ///< While it is on, each that has targets takes the place of the set's.
    bool recallsOnCommand = false;  ///< A command to one of its layers or modulators brings it on.
    bool operator==(const NamedLook&) const = default;
};

/// Whether a macro can move it.
inline bool canFollowMacro(const ParamSpec& spec, ParamId id) {
    const bool hasRange = spec.kind == Kind::Number || spec.kind == Kind::Integer || spec.kind == Kind::Switch;
    return hasRange && isPartOfLook(spec) && !spec.has(Trait::SharedByLooks) && !isMacro(id);
}

/// What a show is made of, without the values of its parameters. The large parts are shared, so a copy is cheap.
struct ShowStructure {
    std::optional<std::uint64_t> seed{};
    std::vector<PlaylistDescription> playlists{};
    std::vector<LayerDescription> layers{};
    std::vector<ModulatorDescription> modulators{};
    std::vector<SceneDescription> scenes{};
    std::vector<ShaderUse> effects{};  ///< The master's.
    MacroList macros{};
    std::vector<NamedLook> looks{};
    std::string mixTransition{};  ///< The file that /mix/transition means by `own`.
    bool operator==(const ShowStructure&) const = default;
};

/// A show before it runs: what a set file says, as plain data.
struct ShowDescription : ShowStructure {
    std::vector<Setting> settings{};  ///< Later ones win.
    bool operator==(const ShowDescription&) const = default;
};

/// Calls `visit(use, place)` for each shader that a structure names, but for those among a playlist's items.
template <typename Structure, typename Visit>
void forEachShader(Structure& structure, const Visit& visit) {
    for (auto& effect : structure.effects) visit(effect, ShaderPlace::ofEffect("", effect.name));
    for (auto& playlist : structure.playlists) {
        if (!playlist.transition.file.empty()) visit(playlist.transition, ShaderPlace::ofTransition(playlist.name));
    }
    for (auto& layer : structure.layers) {
        if (!layer.generator.file.empty()) visit(layer.generator, ShaderPlace::ofGenerator(layer.name));
        for (auto& effect : layer.effects) visit(effect, ShaderPlace::ofEffect(layer.name, effect.name));
    }
}

/// Calls `visit` for each macro of the set and of its named looks.
template <typename Visit>
void forEachMacro(ShowStructure& structure, const Visit& visit) {
    std::ranges::for_each(structure.macros, visit);
    for (NamedLook& look : structure.looks) std::ranges::for_each(look.macros, visit);
}

std::shared_ptr<const Schema> schemaOf(const ShowStructure& structure);

/// Puts `scene` in the place of the one of its name, in any letter case, or else at the end. See `followsLooks`.
void putScene(std::vector<SceneDescription>& scenes, SceneDescription scene);

/// The sources of a playlist whose items hold these files, item by item.
std::vector<SourceSpec> playlistSources(std::vector<std::string> files, PlayOrder order);

}  // namespace pvj
