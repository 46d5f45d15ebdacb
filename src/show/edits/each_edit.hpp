#pragma once

#include "base/named.hpp"
#include "show/edits.hpp"

/// The work behind `applyEdit`, in one file for each kind of thing that is edited.
namespace pvj::edits {

void apply(ShowDescription& show, const AddLayer& addition);
void apply(ShowDescription& show, const AddTextLayer& addition);
void apply(ShowDescription& show, const SetMask& choice);
void apply(ShowDescription& show, const DuplicateLayer& duplication);
void apply(ShowDescription& show, const RemoveLayer& removal);
void apply(ShowDescription& show, const RenameLayer& renaming);
void apply(ShowDescription& show, const MoveLayer& move);
void apply(ShowDescription& show, const AddModulator& addition);
void apply(ShowDescription& show, const RemoveModulator& removal);
void apply(ShowDescription& show, const SetMacro& choice);
void apply(ShowDescription& show, const SetPlaylistTiming& timing);
void apply(ShowDescription& show, const SetTransition& choice);
void apply(ShowDescription& show, const AddPictures& addition);
void apply(ShowDescription& show, const RemovePicture& removal);
void apply(ShowDescription& show, const MovePicture& move);
void apply(ShowDescription& show, const AddEffect& addition);
void apply(ShowDescription& show, const RemoveEffect& removal);
void apply(ShowDescription& show, const MoveEffect& move);
void apply(ShowDescription& show, const SetSceneTiming& timing);
void apply(ShowDescription& show, const RenameScene& renaming);
void apply(ShowDescription& show, const MoveScene& move);
void apply(ShowDescription& show, const RemoveScene& removal);
void apply(ShowDescription& show, const AddLook& addition);

/// Takes out every mention of the addresses that start so. Stored scenes keep theirs: they also serve the set as its
/// file has it, and an address that is not there does nothing.
void forgetAddresses(ShowDescription& show, const std::string& prefix);
void forgetOwner(ShowDescription& show, Section section, const std::string& name);
/// In every address that the show holds.
void renameOwner(ShowDescription& show, Section section, const std::string& from, const std::string& to);
/// The playlist of just those items, which is made if need be. Null at the limit.
const PlaylistDescription* playlistOfItems(ShowDescription& show, const std::vector<std::string>& items,
                                           const std::vector<std::string>& files);

/// `places` counts towards the end. It stops at either end.
template <typename Thing>
void moveWithin(std::vector<Thing>& things, std::size_t index, int places) {
    const auto from = static_cast<std::ptrdiff_t>(index);
    Thing thing = std::move(things[index]);
    things.erase(things.begin() + from);
    things.insert(things.begin() + std::clamp<std::ptrdiff_t>(from + places, 0, std::ssize(things)), std::move(thing));
}

template <typename Named>
void moveNamed(std::vector<Named>& things, const std::string& name, int places) {
    if (const std::optional<std::size_t> index = indexNamed(things, name)) moveWithin(things, *index, places);
}

/// False if it is not there, or cannot have that name.
template <typename Named>
bool renameIn(std::vector<Named>& things, const std::string& name, const std::string& newName) {
    const std::optional<std::size_t> index = indexNamed(things, name);
    if (!index || !renamingProblem(namesOf(things), name, newName).empty()) return false;
    things[*index].name = newName;
    return true;
}

}  // namespace pvj::edits
