#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/shared.hpp"
#include "base/time.hpp"
#include "params/store.hpp"
#include "show/set/shader_use.hpp"

namespace pvj {

inline constexpr std::size_t kMaxPlaylists = 256;
inline constexpr std::size_t kMaxScenes = 256;
inline constexpr std::size_t kMaxModulators = 1024;
inline constexpr std::size_t kMaxLooks = 64;
inline constexpr std::size_t kMaxActs = 64;
inline constexpr std::size_t kMaxTitles = 128;
inline constexpr std::size_t kMaxPalettes = 64;

/// In its own unit.
inline constexpr double kShortestHold = 0.01;

enum class PlayOrder { Listed, Sorted, Shuffle };
inline constexpr std::string_view kPlayOrderNames = "listed sorted shuffle";

/// What one clip has in place of the layer's values, by the names in `clipSettingSpecs`. A choice is its number.
using ClipSettings = std::map<std::string, double>;

struct PlaylistDescription {
    std::string name{};
    std::string label{};                        ///< See `shownName`.
    std::vector<std::string> items{};           ///< Files, folders and globs as written, made absolute, and texts.
    Shared<std::vector<SourceSpec>> sources{};  ///< What the items hold.
    PlayOrder order = PlayOrder::Listed;
    std::optional<Duration> hold{};
    Duration fade{1};
    bool subfolders = false;
    ShaderUse transition{};
    /// By the path of the file, which is among the items too.
    Shared<std::map<std::string, ClipSettings>> clips{};

    Shared<std::vector<std::string>> without{};  ///< Files that the items hold, and that are left out.
    Shared<std::vector<std::string>> first{};    ///< Files and texts that play in this order, before all others.

    /// Whether an item is that very file, and not a folder or a glob that holds it.
    bool names(const std::string& file) const;
    /// Whether the same files would give both playlists the same sources.
    bool listsSameFiles(const PlaylistDescription& other) const;
    /// Null for a source that has none.
    const ClipSettings* settingsOf(const SourceSpec& source) const;
    bool operator==(const PlaylistDescription&) const = default;
};

struct LayerDescription {
    std::string name;
    std::string label{};  ///< See `shownName`.
    /// Unset for a layer that starts on a playlist. A layer that starts on a text has an empty text here.
    std::optional<SourceSpec> image{};
    std::optional<SourceSpec> mask{};  ///< The file whose outline is the window with `shape: mask`.
    ShaderUse generator{};             ///< Its image once more, if that is a shader.
    std::vector<ShaderUse> effects{};
    /// Unique in its set, and it outlives a new name. It also makes the layer drift in its own way.
    std::uint64_t identity = 0;
    std::size_t place = 0;  ///< See `Look`.
    bool operator==(const LayerDescription&) const = default;
};

struct ModulatorDescription {
    std::string name;
    std::vector<std::string> targets{};
    std::size_t place = 0;  ///< See `Look`. It also gives each random modulator its own numbers.
    bool operator==(const ModulatorDescription&) const = default;
};

enum class Quantize { None, Beat, Bar };
inline constexpr std::string_view kQuantizeNames = "none beat bar";
static_assert(kQuantizeNames == kGlobalTable[GlobalKey("/mix/quantize").index].choices);
/// Whether something that waits for that may start in the frame that ends at `music`.
inline bool isOnGrid(Quantize quantize, const MusicalTime& music) {
    return quantize == Quantize::None || beatsSinceGrid(music, quantize == Quantize::Bar ? music.beatsPerBar : 1);
}

/// What a scene's `transition` is unless it names one.
inline constexpr std::string_view kMorph = "morph";

struct SceneDescription {
    std::string name{};
    std::string label{};  ///< See `shownName`.
    Duration fade{1};
    Quantize quantize = Quantize::None;
    Shared<std::vector<Setting>> values{};
    bool stored = false;   ///< Made live, and kept in a file of its own.
    bool isWhole = false;  ///< It switches off what it does not name.
    /// Unset for a morph. Otherwise the scene comes in as a whole picture, by that shader or, if empty, by a dissolve.
    std::optional<std::string> transition{};
    std::map<std::string, std::string> pictures{};  ///< By the layer's name: the end of the path of what it showed.
    std::optional<Duration> after{};                ///< Another scene follows this long after it was recalled.
    bool followsAfterClip = false;                  ///< Or when its clip ends.
    std::string then{};                             ///< That scene. Empty for the next in the list.
    /// From 0 for calm to 1 for a drop. A listening autopilot goes by it.
    std::optional<double> energy{};
    std::optional<Color> color{};  ///< Of its pad in the panel.

    bool followsOn() const { return after || followsAfterClip; }
    bool operator==(const SceneDescription&) const = default;
};

/// A part of the night. Its name may hold any signs, and `nameInAddress` gives its address.
struct ActDescription {
    std::string name{};
    std::string playlist{};
    std::string title{};                ///< It shows when the act starts. Empty for none.
    std::vector<std::string> scenes{};  ///< Those that the autopilot may play. Empty for all.
    Range energy{0, 1};                 ///< Of the scenes that the autopilot may play.
    std::string palette{};              ///< It fades in when the act starts. Empty for none.
    bool operator==(const ActDescription&) const = default;
};

/// Colours for the whole picture. It is named as an act is.
struct PaletteDescription {
    static constexpr std::size_t kFewestColors = 2, kMostColors = 5;

    std::string name{};
    std::vector<Color> colors{};  ///< From dark to light.
    bool operator==(const PaletteDescription&) const = default;
};

/// A name or a logo of the line-up. It is named as an act is.
struct TitleDescription {
    std::string name{};
    std::string text{};
    std::string image{};  ///< A file, which stands in place of the text.
    TitleStyle style = TitleStyle::Plain;
    std::optional<Duration> hold{};  ///< From its entry until it leaves. Unset, it stays.
    std::string font{};
    std::optional<Color> color{};  ///< Unset for the style's own.
    bool operator==(const TitleDescription&) const = default;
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

/// A value that a variation may give to a parameter.
struct VariedValue {
    std::string address;
    Value value;
    std::optional<double> upTo{};  ///< Makes it any number from `value` to this.
    bool operator==(const VariedValue&) const = default;
};

/// One thing about a look that may vary, such as its framing. Each variation takes one of the choices.
struct Variable {
    using Choice = std::vector<VariedValue>;

    std::string name{};  ///< Empty if each choice is one value for the same address.
    std::vector<Choice> choices{};
    bool operator==(const Variable&) const = default;
};

/// A design: layers, modulators, effects on their picture, and macros.
///
/// A ready-made look plays together with the set's own parts. The `place` of a layer, modulator or effect gives its
/// order among all of its kind in the set, so that the parts of the two can stand in any order.
struct Look {
    std::string name{};  ///< Empty for the set's own parts.
    std::vector<LayerDescription> layers{};
    std::vector<ModulatorDescription> modulators{};
    std::vector<ShaderUse> effects{};
    MacroList macros{};  ///< One of a ready-made look that has targets takes the place of the set's own.
    /// What a ready-made look starts with, where that is not the default: for its parts, master, camera and macros.
    /// The set's own parts have here only what they are written with at the addresses that they vary.
    Shared<std::vector<Setting>> values{};
    bool recallsOnCommand = false;  ///< A command to one of its layers or modulators brings it on.
    /// While it plays, new parts become its own. What is changed in its own scene becomes its `values`.
    bool keepsChanges = false;

    Shared<std::vector<Variable>> vary{};

    /// Whether the address is one of a layer or modulator of this look.
    bool owns(const Address& address) const;
    bool operator==(const Look&) const = default;
};

/// Whether a macro can move it.
inline bool canFollowMacro(const ParamSpec& spec, ParamId id) {
    const bool hasRange = spec.kind == Kind::Number || spec.kind == Kind::Integer || spec.kind == Kind::Switch;
    return hasRange && isPartOfLook(spec) && !spec.has(Trait::OfShow) && !isMacro(id);
}

/// The document that a show plays, without the values of its parameters. Layers and modulators have names that are
/// unique in the whole set, so an address finds its look.
struct Set {
    std::optional<std::uint64_t> seed{};
    std::vector<PlaylistDescription> playlists{};
    Look own{};
    std::vector<Look> looks{};
    std::vector<SceneDescription> scenes{};
    std::string mixTransition{};         ///< The file that /mix/transition means by `own`.
    std::vector<ActDescription> acts{};  ///< Those that are written. `actsOf` gives those that play.
    std::vector<TitleDescription> titles{};
    std::vector<ShaderUse> rack{};
    std::vector<PaletteDescription> palettes{};  ///< Its own. `palettesOf` gives the shipped ones too.

    /// In any letter case. Null if there is none, and for an empty name.
    const Look* lookNamed(std::string_view name) const;
    /// The ready-made look that has the layer or modulator of this address, or else null.
    const Look* lookOwning(const Address& address) const;
    bool operator==(const Set&) const = default;
};

/// The picture at which a layer stood when its set was saved.
struct SavedPicture {
    std::string file{};      ///< The end of its path.
    std::int64_t item = 1;   ///< The layer's `item` then. If that has been changed since, the rest does not count.
    std::int64_t round = 0;  ///< Of the playlist, from 0. Each round of a shuffle has its own order.
    bool operator==(const SavedPicture&) const = default;
};

/// A set with the values that it opens with, or that a deck has at one moment.
struct SetWithValues : Set {
    std::vector<Setting> settings{};                 ///< Later ones win.
    std::map<std::string, SavedPicture> pictures{};  ///< By the layer's name.
    /// The scene that these values come from. Empty for the own scene of the look.
    std::string scene{};

    /// The ready-made look that /master/look names, as the set spells it. Empty for none.
    std::string playingLook() const;
    bool operator==(const SetWithValues&) const = default;
};

/// Calls `visit` for the set's own parts, and then for each ready-made look.
template <typename AnySet, typename Visit>
void forEachLook(AnySet& set, const Visit& visit) {
    visit(set.own);
    for (auto& look : set.looks) visit(look);
}

/// Calls `visit(use, place)` for each effect and generator of a look.
template <typename AnyLook, typename Visit>
void forEachShaderOfLook(AnyLook& look, const Visit& visit) {
    for (auto& effect : look.effects) visit(effect, ShaderPlace::ofEffect("", effect.name));
    for (auto& layer : look.layers) {
        if (!layer.generator.file.empty()) visit(layer.generator, ShaderPlace::ofGenerator(layer.name));
        for (auto& effect : layer.effects) visit(effect, ShaderPlace::ofEffect(layer.name, effect.name));
    }
}

/// The same for each shader that a set names, but for those among a playlist's items.
template <typename AnySet, typename Visit>
void forEachShader(AnySet& set, const Visit& visit) {
    for (auto& playlist : set.playlists) {
        if (!playlist.transition.file.empty()) visit(playlist.transition, ShaderPlace::ofTransition(playlist.name));
    }
    forEachLook(set, [&visit](auto& look) { forEachShaderOfLook(look, visit); });
    for (auto& effect : set.rack) visit(effect, ShaderPlace::ofRack(effect.name));
}

/// Calls `visit(path)` for each playlist item, picture, mask and shader that a set names. A path may stand for words or
/// for a live source, and may be empty.
template <typename AnySet, typename Visit>
void forEachPath(AnySet& set, const Visit& visit) {
    for (auto& playlist : set.playlists) std::ranges::for_each(playlist.items, visit);
    forEachLook(set, [&visit](auto& look) {
        for (auto& layer : look.layers) {
            if (layer.image && !layer.image->isText()) visit(layer.image->name);
            if (layer.mask) visit(layer.mask->name);
        }
    });
    forEachShader(set, [&visit](auto& use, const ShaderPlace&) {
        visit(use.file);
        for (auto& image : use.images) visit(image.second);
    });
    for (auto& title : set.titles) visit(title.image);
}

/// Adds the parts of `more` to `parts`, and puts them all in the order of their places. Two looks may have the same
/// effect, which then stands once.
void addParts(Look& parts, const Look& more);
/// The layers, modulators and effects of all looks, and the set's own macros.
Look allParts(const Set& set);

/// In the look that has most, with the set's own.
std::size_t mostMasterEffects(const Set& set);

/// For a part that is to stand after all of `parts`.
template <typename Part>
std::size_t nextPlace(const std::vector<Part>& parts) {
    return parts.empty() ? 0 : std::ranges::max(parts, {}, &Part::place).place + 1;
}
/// For a new layer of that name.
std::uint64_t freshIdentity(const std::string& name, const std::vector<LayerDescription>& taken = {});

/// Puts `scene` in the place of the one of its name, in any letter case, or else at the end.
void putScene(std::vector<SceneDescription>& scenes, SceneDescription scene);

/// The sources of a playlist whose items hold these files, item by item.
std::vector<SourceSpec> playlistSources(std::vector<std::string> files, const PlaylistDescription& playlist);

/// The files of a playlist, given those of each of its items. An item that carries a clip's settings adds no file if a
/// folder or a glob has that file too.
std::vector<std::string> filesOfItems(const PlaylistDescription& playlist,
                                      const std::vector<std::vector<std::string>>& filesByItem);

}  // namespace pvj
