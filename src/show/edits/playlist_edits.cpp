// Edits of playlists as wholes. picture_edits.cpp has those of what they hold.

#include "show/edits/addresses.hpp"
#include "show/edits/each_edit.hpp"

namespace pvj::edits {

const std::string* playlistChosenBy(const Setting& setting) {
    const Address address = Address::parse(setting.address);
    const bool choosesOne = address.section != Section::Global && sameName(address.leaf, LayerKey("playlist").name());
    return choosesOne ? std::get_if<std::string>(&setting.value) : nullptr;
}

bool isPlaylistInUse(SetWithValues& set, const std::string& playlist) {
    bool isShown = false;
    forEachListOfValues(set, [&](const std::vector<Setting>& values) {
        for (const Setting& setting : values) {
            const std::string* name = playlistChosenBy(setting);
            isShown = isShown || (name != nullptr && sameName(*name, playlist));
        }
    });
    return isShown || std::ranges::count(set.acts, playlist, &ActDescription::playlist) > 0;
}

PlaylistDescription& addPlaylist(SetWithValues& set, PlaylistDescription playlist, const std::string& name) {
    requireRoom(set.playlists.size() + 1, kMaxPlaylists, "playlists");
    std::vector<PlaylistDescription> taken = set.playlists;
    taken.push_back({.name = std::string(kPlaylistOfAct)});
    giveFreshName(playlist, taken, name);
    return set.playlists.emplace_back(std::move(playlist));
}

const PlaylistDescription& playlistOfItems(SetWithValues& set, const std::vector<std::string>& items,
                                           const std::vector<std::string>& files) {
    const auto found = std::ranges::find(set.playlists, items, &PlaylistDescription::items);
    if (found != set.playlists.end()) return *found;
    const PlaylistDescription playlist{.items = items,
                                       .sources = playlistSources(files, {}),
                                       .hold = Duration{8, TimeUnit::Bars},
                                       .fade = Duration{1, TimeUnit::Bars}};
    return addPlaylist(set, playlist, Path(items.front()).stem());
}

std::string copyPlaylist(SetWithValues& set, const std::string& playlist, const std::string& name) {
    std::string copy = addPlaylist(set, set.playlists[requireNamed(set.playlists, "playlist", playlist)], name).name;
    const std::string prefix = ShaderPlace::ofTransition(playlist).prefix;
    for (const Setting& setting : std::vector(set.settings)) {
        if (!setting.address.starts_with(prefix)) continue;
        set.settings.push_back(
            {ShaderPlace::ofTransition(copy).prefix + setting.address.substr(prefix.size()), setting.value});
    }
    return copy;
}

void apply(SetWithValues& set, const AddPlaylist& addition) {
    addPlaylist(set, {.hold = Duration{8, TimeUnit::Bars}, .fade = Duration{1, TimeUnit::Bars}, .subfolders = true},
                addition.name);
}

void apply(SetWithValues& set, const CopyPlaylist& copy) {
    copyPlaylist(set, copy.name, shownNameAmong(set.playlists, copy.name));
}

void apply(SetWithValues& set, const RenamePlaylist& renaming) {
    PlaylistDescription& playlist = set.playlists[requireNamed(set.playlists, "playlist", renaming.name)];
    requireNewName(namesOf(set.playlists), renaming.name, renaming.newName);
    if (sameName(renaming.newName, kPlaylistOfAct))
        throw Refusal("'act' stands for the playlist of whichever act plays");
    giveName(playlist, renaming.newName);

    for (ActDescription& act : set.acts) {
        if (act.playlist == renaming.name) act.playlist = playlist.name;
    }
    const std::string oldPrefix = ShaderPlace::ofTransition(renaming.name).prefix;
    const auto follow = [&](std::string& address) {
        if (sameName(address.substr(0, oldPrefix.size()), oldPrefix))
            address.replace(0, oldPrefix.size(), ShaderPlace::ofTransition(playlist.name).prefix);
    };
    forEachListOfValues(set, [&](std::vector<Setting>& values) {
        for (Setting& setting : values) {
            const std::string* chosen = playlistChosenBy(setting);
            if (chosen != nullptr && sameName(*chosen, renaming.name)) setting.value = playlist.name;
            follow(setting.address);
        }
    });
    forEachLook(set, [&follow](Look& look) {
        for (ModulatorDescription& modulator : look.modulators) std::ranges::for_each(modulator.targets, follow);
        for (MacroDescription& macro : look.macros) std::ranges::for_each(macro.targets, follow, &MacroTarget::address);
    });
}

// A set without written acts plays its first playlist, which a move must not change.
void apply(SetWithValues& set, const MovePlaylist& move) {
    const std::size_t index = requireNamed(set.playlists, "playlist", move.name);
    if (index == 0 || static_cast<int>(index) + move.places <= 0) writeFirstAct(set);
    moveWithin(set.playlists, index, move.places);
}

void apply(SetWithValues& set, const RemovePlaylist& removal) {
    const std::size_t index = requireNamed(set.playlists, "playlist", removal.name);
    if (isPlaylistInUse(set, removal.name) || playlistOfAct(set, "") == &set.playlists[index])
        throw Refusal("an act, a layer or a scene still shows it");
    set.playlists.erase(set.playlists.begin() + static_cast<std::ptrdiff_t>(index));
    forgetAddresses(set, ShaderPlace::ofTransition(removal.name).prefix);
}

void apply(SetWithValues& set, const SetPlaylistTiming& timing) {
    PlaylistDescription& playlist = set.playlists[requireNamed(set.playlists, "playlist", timing.name)];
    playlist.hold = timing.hold;
    playlist.fade = timing.fade;
    playlist.order = timing.order;
}

void apply(SetWithValues& set, const SetTransition& choice) {
    ShaderUse& transition = set.playlists[requireNamed(set.playlists, "playlist", choice.playlist)].transition;
    if (transition.file == choice.file) return;
    transition = {.file = choice.file};
    forgetAddresses(set, ShaderPlace::ofTransition(choice.playlist).prefix);
}

}  // namespace pvj::edits
