#pragma once

#include <variant>

#include "show/description.hpp"

namespace pvj {

// Changes to what a show is made of. They name their objects, so one that comes a moment after a reload still hits the
// right one, or does nothing.

/// What a new layer starts as.
enum class LayerPreset { Portal, Tunnel, Gallery, FullScreen, Logo };

/// A layer of one file or, with several, of a playlist of `item`.
struct AddLayer {
    std::string item;
    std::vector<std::string> files;
    LayerPreset preset = LayerPreset::Portal;
    std::vector<std::string> otherItems{};  ///< Their files are among `files` too.
};
/// A layer of words, clean and on top.
struct AddTextLayer {
    std::string text;
};
/// Makes a picture's outline the layer's window.
struct SetMask {
    std::string layer;
    std::string file;
};
struct DuplicateLayer {
    std::string name;
};
/// With its values, its part in the written scenes, and the modulators that moved nothing else.
struct RemoveLayer {
    std::string name;
};
/// Scenes, modulators and macros follow the new name.
struct RenameLayer {
    std::string name, newName;
};
struct MoveLayer {
    std::string name;
    int places = 0;  ///< Towards the end of the list.
};
/// A look as its own file has it.
struct LookDesign {
    ShowDescription show{};
    std::optional<double> energy{};
    bool recallsOnCommand = false;
    bool operator==(const LookDesign&) const = default;
};
/// Brings a ready-made look into the set, with a scene for it.
struct AddLook {
    std::string name;
    Shared<LookDesign> design;
    std::string playlist{};  ///< The one that it is to show. If the set has no such, it finds one.
};
struct SetMacro {
    std::size_t index = 0;  ///< From 0.
    MacroDescription macro;
    std::string look{};  ///< The named look whose macro it is. Empty for the set's.
};
struct AddModulator {
    std::string target;
    ModulatorShape shape = ModulatorShape::Sine;
    double depth = 0;
};
struct RemoveModulator {
    std::string name;
};
struct SetPlaylistTiming {
    std::string name;
    std::optional<Duration> hold;
    Duration fade;
    PlayOrder order = PlayOrder::Listed;
};

struct SetTransition {
    std::string playlist;
    std::string file;  ///< Empty for a dissolve.
};
/// To the end of the playlist that the layer shows. A layer of one picture gets a playlist for it.
struct AddPictures {
    std::string layer;
    std::string item;
    std::vector<std::string> files;
};
/// One of a playlist's sources.
struct ListedPicture {
    std::string playlist;
    std::size_t index = 0;
    SourceSpec source;
};
/// The last one stays.
struct RemovePicture {
    ListedPicture picture;
};
struct MovePicture {
    ListedPicture picture;
    int places = 0;
};
/// The fields are those of SceneDescription.
struct SetSceneTiming {
    std::string name;
    Duration fade{1};
    Quantize quantize = Quantize::None;
    std::optional<std::string> transition{};
    std::optional<Duration> after{};
    bool followsAfterClip = false;
    std::string then{};
    std::optional<double> energy{};
};
struct RenameScene {
    std::string name, newName;
};
struct MoveScene {
    std::string name;
    int places = 0;
};
struct RemoveScene {
    std::string name;
};
// For these three, an empty layer is the master.
struct AddEffect {
    std::string layer;
    std::string file;
};
struct RemoveEffect {
    std::string layer;
    std::string name;
};
struct MoveEffect {
    std::string layer;
    std::string name;
    int places = 0;  ///< Towards the end of the chain.
};

using ShowEdit =
    std::variant<AddLayer, AddTextLayer, SetMask, DuplicateLayer, RemoveLayer, RenameLayer, MoveLayer, AddModulator,
                 RemoveModulator, SetMacro, SetPlaylistTiming, SetTransition, AddPictures, RemovePicture, MovePicture,
                 AddEffect, RemoveEffect, MoveEffect, SetSceneTiming, RenameScene, MoveScene, RemoveScene, AddLook>;

/// Leaves a description that a set file could hold. At a limit it does nothing.
void applyEdit(ShowDescription& show, const ShowEdit& change);
/// Makes the design a named look of the show, and adds its scene. Its layers show `playlist`, or if that is empty their
/// own playlists. Its parts keep their names where those are free. At a limit it does nothing.
void addLook(ShowDescription& show, const std::string& name, const LookDesign& design, const std::string& playlist);
/// Why one of `names` cannot be given that new name; empty when it can.
std::string renamingProblem(const std::vector<std::string>& names, const std::string& name, const std::string& newName);

}  // namespace pvj
