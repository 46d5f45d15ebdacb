#include "show/edits.hpp"

#include "base/files.hpp"
#include "base/overloaded.hpp"
#include "show/edits/each_edit.hpp"
#include "show/edits/kept_changes.hpp"
#include "show/set/acts.hpp"
#include "show/set/words.hpp"

namespace pvj {

void applyEdit(SetWithValues& set, const ShowEdit& change) {
    const Look before = set.own;
    std::visit([&set](const auto& one) { edits::apply(set, one); }, change);
    if (Look* look = lookThatKeepsChanges(set)) moveNewPartsInto(*look, set, before, macroPositionsOf(set));
}

std::string nameOfEdit(const ShowEdit& change) {
    const auto stem = [](const std::string& file) { return Path(file).stem().string(); };
    const Overloaded names{
        [&](const AddLayer& edit) { return edit.item.empty() ? "add a layer" : "add the layer " + stem(edit.item); },
        [](const ShowInLayer& edit) { return "choose the pictures of " + edit.layer; },
        [](const AddTextLayer&) { return std::string("add a layer of words"); },
        [](const SetMask& edit) { return "choose the mask of " + edit.layer; },
        [](const DuplicateLayer& edit) { return "duplicate the layer " + edit.name; },
        [](const RemoveLayer& edit) { return "remove the layer " + edit.name; },
        [](const RenameLayer& edit) { return "rename the layer " + edit.name + " to " + edit.newName; },
        [](const MoveLayer& edit) { return "move the layer " + edit.name; },
        [](const AddModulator& edit) { return "modulate " + wordsFor(edit.target, {}); },
        [](const RemoveModulator& edit) { return "remove the modulator " + edit.name; },
        [](const SetMacro& edit) { return "edit macro " + std::to_string(edit.index + 1); },
        [](const SetPlaylistTiming& edit) { return "change the playlist " + edit.name; },
        [](const SetTransition& edit) { return "choose the transition of " + edit.playlist; },
        [](const AddPictures& edit) { return "add pictures to " + edit.layer; },
        [](const AddToPlaylist& edit) { return "add pictures to " + edit.playlist; },
        [](const RemoveItem& edit) { return "take " + actNameFor(edit.item) + " out of " + edit.playlist; },
        [](const BringBackPictures& edit) { return "bring back the pictures of " + edit.playlist; },
        [](const AddPlaylist& edit) { return "add the playlist " + edit.name; },
        [](const CopyPlaylist& edit) { return "copy the playlist " + edit.name; },
        [](const RenamePlaylist& edit) { return "rename the playlist " + edit.name + " to " + edit.newName; },
        [](const MovePlaylist& edit) { return "move the playlist " + edit.name; },
        [](const RemovePlaylist& edit) { return "remove the playlist " + edit.name; },
        [](const Relink&) { return std::string("use the files that were found"); },
        [&](const RemovePicture& edit) { return "remove the picture " + stem(edit.picture.source.name); },
        [&](const MovePicture& edit) { return "move the picture " + stem(edit.picture.source.name); },
        [&](const AddEffect& edit) { return "add the effect " + stem(edit.file); },
        [](const RemoveEffect& edit) { return "remove the effect " + edit.name; },
        [](const MoveEffect& edit) { return "move the effect " + edit.name; },
        [](const SetSceneTiming& edit) { return "change the scene " + edit.name; },
        [](const SetSceneColor& edit) { return "colour the scene " + edit.name; },
        [](const RenameScene& edit) { return "rename the scene " + edit.name + " to " + edit.newName; },
        [](const MoveScene& edit) { return "move the scene " + edit.name; },
        [](const RemoveScene& edit) { return "delete the scene " + edit.name; },
        [](const AddLook& edit) { return "add the look " + edit.name; },
        [](const NewLook& edit) { return "make the look " + edit.name; },
        [](const SetLookKeeping& edit) { return "change the look " + edit.name; },
        [](const RemoveLook& edit) { return "delete the look " + edit.name; },
        [](const AddAct& edit) { return "add the act " + edit.name; },
        [](const CopyAct& edit) { return "copy the act " + edit.name; },
        [](const SetAct& edit) { return "change the act " + edit.name; },
        [](const MoveAct& edit) { return "move the act " + edit.name; },
        [](const RemoveAct& edit) { return "remove the act " + edit.name; },
        [](const AddTitle&) { return std::string("add a title"); },
        [](const SetTitle& edit) { return "change the title " + edit.name; },
        [](const MoveTitle& edit) { return "move the title " + edit.name; },
        [](const RemoveTitle& edit) { return "remove the title " + edit.name; },
        [](const PutPalette& edit) { return "set the colours of " + edit.palette.name; },
        [](const RenamePalette& edit) { return "rename the palette " + edit.name + " to " + edit.newName; },
        [](const RemovePalette& edit) { return "remove the palette " + edit.name; },
        [&](const SetClip& edit) { return "change the clip " + stem(edit.file); },
        [&](const AddRackEffect& edit) { return "add " + stem(edit.file) + " to the rack"; },
        [](const MoveRackEffect& edit) { return "move " + edit.name + " in the rack"; },
        [](const RemoveRackEffect& edit) { return "remove " + edit.name + " from the rack"; },
    };
    return std::visit(names, change);
}

bool changesPicture(const ShowEdit& change) {
    const bool isOfScenes = holdsOneOf<SetSceneTiming, SetSceneColor, RenameScene, MoveScene, RemoveScene>(change);
    const bool isOfActs = holdsOneOf<AddAct, CopyAct, SetAct, MoveAct, RemoveAct>(change);
    const bool isOfPlaylists =
        holdsOneOf<AddToPlaylist, RemoveItem, BringBackPictures, RemovePicture, MovePicture, SetClip, AddPlaylist,
                   CopyPlaylist, RenamePlaylist, MovePlaylist, RemovePlaylist, Relink>(change);
    return !isOfShow(change) && !isOfScenes && !isOfActs && !isOfPlaylists &&
           !holdsOneOf<RenameLayer, SetMacro, SetLookKeeping, RemoveLook>(change);
}

bool isOfShow(const ShowEdit& change) {
    return holdsOneOf<AddTitle, SetTitle, MoveTitle, RemoveTitle, AddRackEffect, MoveRackEffect, RemoveRackEffect,
                      PutPalette, RenamePalette, RemovePalette>(change);
}

std::string renamingProblem(const std::vector<std::string>& names, const std::string& name,
                            const std::string& newName) {
    const auto isTaken = [&](const std::string& other) {
        return other != name && sameName(other, nameInAddress(newName));
    };
    return std::ranges::any_of(names, isTaken) ? "that name is taken" : labelProblem(newName);
}

}  // namespace pvj
