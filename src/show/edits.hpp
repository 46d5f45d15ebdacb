#pragma once

#include <variant>

#include <map>
#include "base/diagnostics.hpp"
#include "show/set/set.hpp"

namespace pvj {

// Changes to what a set is made of. They name their objects, so one that comes a moment after a reload still hits the
// right one, or is refused. New layers, modulators and effects are the set's own, unless the look that plays keeps
// changes.

/// What a new layer starts as.
enum class LayerPreset { Portal, Tunnel, Gallery, FullScreen, Logo };

/// A layer of one file or, with several, of a playlist of `item`. With no item, it shows the act's pictures.
struct AddLayer {
    std::string item{};
    std::vector<std::string> files{};
    LayerPreset preset = LayerPreset::Portal;
    std::vector<std::string> otherItems{};  ///< Their files are among `files` too.
};
/// A layer of words, clean and on top.
struct AddTextLayer {
    std::string text;
};
/// Some files and folders that the performer has chosen.
struct ChosenMedia {
    std::vector<std::string> items{};
    std::vector<std::string> files{};  ///< All that the items hold.
};
/// In place of what the layer showed.
struct ShowInLayer {
    std::string layer;
    ChosenMedia media;
};
/// Makes the outline of a picture or of a word the layer's window.
struct SetMask {
    std::string layer;
    std::string file{};
    std::string word{};  ///< Used if there is no file.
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
struct LookFile {
    SetWithValues set{};
    std::optional<double> energy{};
    bool recallsOnCommand = false;
    bool operator==(const LookFile&) const = default;
};
/// Brings a ready-made look into the set, with a scene for it.
struct AddLook {
    std::string name;
    Shared<LookFile> file;
    std::string playlist{};  ///< The one that it is to show. If the set has no such, it follows the act or finds one.
};
/// A look that keeps changes, with a scene and the eight macros. A blank one has a single portal.
struct NewLook {
    std::string name;
    bool copiesPicture = false;  ///< It starts as what the deck shows.
};
struct SetLookKeeping {
    std::string name;
    bool keepsChanges = false;
};
/// With the scenes that bring it on. The look that plays stays.
struct RemoveLook {
    std::string name;
};
/// Of the look that plays if that has targets for it or keeps changes, or else of the set.
struct SetMacro {
    std::size_t index = 0;  ///< From 0.
    MacroDescription macro;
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
    ChosenMedia media;
};
struct AddToPlaylist {
    std::string playlist;
    ChosenMedia media;
};
/// One of the folders, globs or files that a playlist names.
struct RemoveItem {
    std::string playlist;
    std::string item;
};
/// Those that were taken out of the playlist, and that its folders still have.
struct BringBackPictures {
    std::string playlist;
};
/// An empty one.
struct AddPlaylist {
    std::string name;
};
struct CopyPlaylist {
    std::string name;
};
/// Layers, scenes and acts follow the new name.
struct RenamePlaylist {
    std::string name, newName;
};
struct MovePlaylist {
    std::string name;
    int places = 0;
};
/// One that is in use stays.
struct RemovePlaylist {
    std::string name;
};
/// For files and folders that have moved.
struct Relink {
    std::map<std::string, std::string> newPaths;  ///< By the path that the set has.
};
/// One of a playlist's sources.
struct ListedPicture {
    std::string playlist;
    std::size_t index = 0;
    SourceSpec source;
};
/// The last one stays. With this edit and the next, the playlist goes on following its folders.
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
struct SetSceneColor {
    std::string name;
    std::optional<Color> color{};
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

/// A new act, with a playlist of the items and their subfolders. In a set that has no acts written, the one that it
/// plays is written first, and the layers that follow it are put on `act`.
struct AddAct {
    std::string name;
    ChosenMedia media{};
};
/// The copy has a playlist of its own.
struct CopyAct {
    std::string name;
};
/// Also gives the act another name.
struct SetAct {
    std::string name;
    ActDescription act;
};
struct MoveAct {
    std::string name;
    int places = 0;
};
/// Its playlist goes too, if nothing else uses that. The last act stays.
struct RemoveAct {
    std::string name;
};

/// At the end of the line-up. One without a name is called after its words or its file.
struct AddTitle {
    TitleDescription title;
};
/// Also gives the title another name.
struct SetTitle {
    std::string name;
    TitleDescription title;
};
struct MoveTitle {
    std::string name;
    int places = 0;
};
struct RemoveTitle {
    std::string name;
};

/// It takes the place of the set's own palette of that name, or else joins the others.
struct PutPalette {
    PaletteDescription palette;
};
/// Acts and scenes follow the new name.
struct RenamePalette {
    std::string name, newName;
};
/// One of the set's own.
struct RemovePalette {
    std::string name;
};

/// Replaces all that a file of that playlist has for itself.
struct SetClip {
    std::string playlist;
    std::string file;
    ClipSettings settings;
};

struct AddRackEffect {
    std::string file;
};
struct MoveRackEffect {
    std::string name;
    int places = 0;
};
struct RemoveRackEffect {
    std::string name;
};

using ShowEdit =
    std::variant<AddLayer, AddTextLayer, SetMask, DuplicateLayer, RemoveLayer, RenameLayer, MoveLayer, AddModulator,
                 RemoveModulator, SetMacro, SetPlaylistTiming, SetTransition, AddPictures, RemovePicture, MovePicture,
                 AddEffect, RemoveEffect, MoveEffect, SetSceneTiming, RenameScene, MoveScene, RemoveScene, AddLook,
                 AddAct, SetAct, MoveAct, RemoveAct, AddTitle, SetTitle, MoveTitle, RemoveTitle, SetClip, AddRackEffect,
                 MoveRackEffect, RemoveRackEffect, ShowInLayer, NewLook, SetLookKeeping, RemoveLook, AddToPlaylist,
                 RemoveItem, BringBackPictures, AddPlaylist, CopyPlaylist, RenamePlaylist, MovePlaylist, RemovePlaylist,
                 Relink, SetSceneColor, CopyAct, PutPalette, RenamePalette, RemovePalette>;

/// Thrown by an edit that cannot be made. Its message says why, in words for the performer.
class Refusal : public Failure {
public:
    using Failure::Failure;
};

/// Leaves a set that a file could hold, or throws Refusal.
void applyEdit(SetWithValues& set, const ShowEdit& change);
/// What Undo calls it, such as "remove the layer moon".
std::string nameOfEdit(const ShowEdit& change);
/// Whether it changes the picture of the deck that it is made in. Such an edit stays in that deck until a mix, so that
/// work in the cue is unseen. Any other is made in both decks.
bool changesPicture(const ShowEdit& change);
/// Whether it changes the titles, the palettes or the rack. The show plays those of the live deck's set, whichever deck
/// is edited.
bool isOfShow(const ShowEdit& change);

/// Makes the file a ready-made look of the set, and adds its scene. Its layers show `playlist`, or if that is empty
/// their own playlists. Its parts keep their names where those are free. Throws Refusal at a limit.
void addLook(SetWithValues& set, const std::string& name, const LookFile& file, const std::string& playlist);
/// The one act of a new set. While it is empty, the first act that is added takes its place.
inline constexpr std::string_view kActOfNewSet = "First act";

/// Why one of `names` cannot be given that new name; empty when it can.
std::string renamingProblem(const std::vector<std::string>& names, const std::string& name, const std::string& newName);

}  // namespace pvj
