#pragma once

#include "base/named.hpp"
#include "show/edits.hpp"
#include "show/edits/addresses.hpp"
#include "show/look/running_parts.hpp"
#include "show/set/acts.hpp"

/// The work behind `applyEdit`, in one file for each kind of thing that is edited.
namespace pvj::edits {

void apply(SetWithValues& set, const AddLayer& addition);
void apply(SetWithValues& set, const AddTextLayer& addition);
void apply(SetWithValues& set, const ShowInLayer& choice);
void apply(SetWithValues& set, const SetMask& choice);
void apply(SetWithValues& set, const DuplicateLayer& duplication);
void apply(SetWithValues& set, const RemoveLayer& removal);
void apply(SetWithValues& set, const RenameLayer& renaming);
void apply(SetWithValues& set, const MoveLayer& move);
void apply(SetWithValues& set, const AddModulator& addition);
void apply(SetWithValues& set, const RemoveModulator& removal);
void apply(SetWithValues& set, const SetMacro& choice);
void apply(SetWithValues& set, const SetPlaylistTiming& timing);
void apply(SetWithValues& set, const SetTransition& choice);
void apply(SetWithValues& set, const AddPictures& addition);
void apply(SetWithValues& set, const AddToPlaylist& addition);
void apply(SetWithValues& set, const RemoveItem& removal);
void apply(SetWithValues& set, const BringBackPictures& wish);
void apply(SetWithValues& set, const AddPlaylist& addition);
void apply(SetWithValues& set, const CopyPlaylist& copy);
void apply(SetWithValues& set, const RenamePlaylist& renaming);
void apply(SetWithValues& set, const MovePlaylist& move);
void apply(SetWithValues& set, const RemovePlaylist& removal);
void apply(SetWithValues& set, const Relink& relink);
void apply(SetWithValues& set, const RemovePicture& removal);
void apply(SetWithValues& set, const MovePicture& move);
void apply(SetWithValues& set, const AddEffect& addition);
void apply(SetWithValues& set, const RemoveEffect& removal);
void apply(SetWithValues& set, const MoveEffect& move);
void apply(SetWithValues& set, const SetSceneTiming& timing);
void apply(SetWithValues& set, const SetSceneColor& choice);
void apply(SetWithValues& set, const RenameScene& renaming);
void apply(SetWithValues& set, const MoveScene& move);
void apply(SetWithValues& set, const RemoveScene& removal);
void apply(SetWithValues& set, const AddLook& addition);
void apply(SetWithValues& set, const NewLook& wish);
void apply(SetWithValues& set, const SetLookKeeping& choice);
void apply(SetWithValues& set, const RemoveLook& removal);
void apply(SetWithValues& set, const AddAct& addition);
void apply(SetWithValues& set, const CopyAct& copy);
void apply(SetWithValues& set, const SetAct& change);
void apply(SetWithValues& set, const MoveAct& move);
void apply(SetWithValues& set, const RemoveAct& removal);
void apply(SetWithValues& set, const AddTitle& addition);
void apply(SetWithValues& set, const SetTitle& change);
void apply(SetWithValues& set, const MoveTitle& move);
void apply(SetWithValues& set, const RemoveTitle& removal);
void apply(SetWithValues& set, const PutPalette& change);
void apply(SetWithValues& set, const RenamePalette& renaming);
void apply(SetWithValues& set, const RemovePalette& removal);
void apply(SetWithValues& set, const SetClip& change);
void apply(SetWithValues& set, const AddRackEffect& addition);
void apply(SetWithValues& set, const MoveRackEffect& move);
void apply(SetWithValues& set, const RemoveRackEffect& removal);

/// The playlist of just those items, which is made if need be.
const PlaylistDescription& playlistOfItems(SetWithValues& set, const std::vector<std::string>& items,
                                           const std::vector<std::string>& files);
/// Adds it after the others, under a free name near `name`. The playlist must not be one of the set's.
PlaylistDescription& addPlaylist(SetWithValues& set, PlaylistDescription playlist, const std::string& name);
/// Returns the name of the copy.
std::string copyPlaylist(SetWithValues& set, const std::string& playlist, const std::string& name);
/// Whether an act, a layer, a look or a scene names it.
bool isPlaylistInUse(SetWithValues& set, const std::string& playlist);
/// Writes down the one act of a set that has none written, and puts the layers that follow it on `act`.
void writeFirstAct(SetWithValues& set);
/// Before a look is added. Its scene hides the set's own layers, so there has to be a scene that brings them back.
void keepWayBack(SetWithValues& set);
/// In whichever look has it.
LayerDescription& layerNamed(SetWithValues& set, const std::string& name);

/// `what` is a plural, such as "layers".
inline void requireRoom(std::size_t count, std::size_t limit, const std::string& what) {
    if (count > limit) throw Refusal("there is room for only " + std::to_string(limit) + " " + what);
}

/// `kind` is a word such as "scene".
template <typename Named>
std::size_t requireNamed(const std::vector<Named>& things, const std::string& kind, const std::string& name) {
    const std::optional<std::size_t> index = indexNamed(things, name);
    if (!index) throw Refusal("there is no " + kind + " '" + name + "'");
    return *index;
}

inline void requireNewName(const std::vector<std::string>& names, const std::string& name, const std::string& newName) {
    if (const std::string problem = renamingProblem(names, name, newName); !problem.empty()) throw Refusal(problem);
}

/// Calls `visit` for the set's values, those of its looks and those of its scenes. It may change them.
template <typename Visit>
void forEachListOfValues(SetWithValues& set, const Visit& visit) {
    const auto visitShared = [&visit](Shared<std::vector<Setting>>& shared) {
        std::vector<Setting> values = *shared;
        visit(values);
        if (values != *shared) shared = std::move(values);
    };
    visit(set.settings);
    for (Look& look : set.looks) visitShared(look.values);
    for (SceneDescription& scene : set.scenes) visitShared(scene.values);
}

/// The name of the playlist that the setting gives to a layer. Null for any other setting.
const std::string* playlistChosenBy(const Setting& setting);

/// For the act or title at `index`.
template <typename Named>
void requireTypedName(const std::vector<Named>& things, std::size_t index, const std::string& name) {
    if (const std::string problem = typedNameProblem(name); !problem.empty()) throw Refusal(problem);
    if (indexAddressedAs(things, name).value_or(index) != index) throw Refusal("that name is taken");
}

/// `places` counts towards the end. It stops at either end.
template <typename Thing>
void moveWithin(std::vector<Thing>& things, std::size_t index, int places) {
    const auto from = static_cast<std::ptrdiff_t>(index);
    Thing thing = std::move(things[index]);
    things.erase(things.begin() + from);
    things.insert(things.begin() + std::clamp<std::ptrdiff_t>(from + places, 0, std::ssize(things)), std::move(thing));
}

/// Moves a layer or a master effect among those of its kind that play. They share out the places that they had.
template <typename Part>
void movePart(SetWithValues& set, std::vector<Part> Look::*kind, const std::string& word, const std::string& name,
              int places) {
    const std::vector<Part> before = composeLook(Set(set), set.playingLook()).parts.*kind;
    std::vector<Part> after = before;
    moveWithin(after, requireNamed(before, word, name), places);
    forEachLook(set, [&](Look& look) {
        for (Part& part : look.*kind) {
            if (const std::optional<std::size_t> index = indexNamed(after, part.name))
                part.place = before[*index].place;
        }
        std::ranges::stable_sort(look.*kind, {}, &Part::place);
    });
}

}  // namespace pvj::edits
