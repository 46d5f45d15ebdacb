// Edits of what playlists hold. None of them reads a folder: the sources are brought up to date as far as the edit
// knows, and the playlist's own scan brings the rest.

#include <set>

#include "picture/media_names.hpp"
#include "show/edits/each_edit.hpp"
#include "show/layers/clip_settings.hpp"
#include "show/look/running_parts.hpp"

namespace pvj::edits {
namespace {

std::vector<std::string> itemsFor(const std::vector<SourceSpec>& sources) {
    std::vector<std::string> items;
    items.reserve(sources.size());
    for (const SourceSpec& source : sources)
        items.push_back(source.isText() ? SourceSpec::itemForText(source.name) : source.name);
    return items;
}

PlaylistDescription& playlistNamed(SetWithValues& set, const std::string& name) {
    return set.playlists[requireNamed(set.playlists, "playlist", name)];
}

PlaylistDescription& playlistOfPicture(SetWithValues& set, const ListedPicture& picture) {
    PlaylistDescription& playlist = playlistNamed(set, picture.playlist);
    const std::vector<SourceSpec>& sources = *playlist.sources;
    if (picture.index >= sources.size() || sources[picture.index] != picture.source)
        throw Refusal("the playlist has changed meanwhile");
    return playlist;
}

/// Whether `path` is that folder or file, or lies in it.
bool isAtOrUnder(const std::string& path, const std::string& place) {
    if (!path.starts_with(place)) return false;
    return path.size() == place.size() || place.ends_with('/') || path[place.size()] == '/';
}

template <typename IsUnwanted>
void dropFrom(Shared<std::vector<std::string>>& list, const IsUnwanted& isUnwanted) {
    std::vector<std::string> files = *list;
    if (std::erase_if(files, isUnwanted) > 0) list = std::move(files);
}

void dropClipsWithoutItem(PlaylistDescription& playlist) {
    std::map<std::string, ClipSettings> clips = *playlist.clips;
    std::erase_if(clips, [&](const auto& entry) { return std::ranges::count(playlist.items, entry.first) == 0; });
    playlist.clips = std::move(clips);
}

/// A file that the playlist holds already is not added again. One that was taken out of a folder comes back.
void addMedia(PlaylistDescription& playlist, const ChosenMedia& media) {
    std::vector<std::string> files = itemsFor(*playlist.sources);
    const std::set<std::string> held(files.begin(), files.end());
    const std::set<std::string> added(media.files.begin(), media.files.end());
    const std::set<std::string> takenOut(playlist.without->begin(), playlist.without->end());
    for (const std::string& item : media.items) {
        const auto reachesIt = [&item](const std::string& other) { return isAtOrUnder(item, other); };
        const bool comesBack = takenOut.contains(item) && std::ranges::any_of(playlist.items, reachesIt);
        if (!held.contains(item) && !comesBack && std::ranges::count(playlist.items, item) == 0)
            playlist.items.push_back(item);
    }
    dropFrom(playlist.without, [&added](const std::string& file) { return added.contains(file); });
    std::ranges::copy_if(media.files, std::back_inserter(files),
                         [&held](const std::string& file) { return !held.contains(file); });
    requireRoom(files.size(), kMaxPlaylistFiles, "files in a playlist");
    playlist.sources = playlistSources(std::move(files), playlist);
}

}  // namespace

void apply(SetWithValues& set, const AddPictures& addition) {
    const RunningParts look = runningPartsOf(set);
    const PlaylistDescription& shown =
        look.playlistOf(requireNamed(look.composition().parts.layers, "layer", addition.layer));
    if (!shown.name.empty()) return addMedia(playlistNamed(set, shown.name), addition.media);

    // The layer's own picture becomes the first of a new playlist, which moves on only by hand.
    PlaylistDescription& playlist = addPlaylist(set, {.items = itemsFor(*shown.sources), .sources = shown.sources},
                                                shownName(layerNamed(set, addition.layer)));
    const std::string text = Address::ofLayer(addition.layer, "text").text();
    std::erase_if(set.settings, [&text](const Setting& setting) { return setting.address == text; });
    set.settings.push_back({Address::ofLayer(addition.layer, "playlist").text(), playlist.name});
    addMedia(playlist, addition.media);
}

void apply(SetWithValues& set, const AddToPlaylist& addition) {
    addMedia(playlistNamed(set, addition.playlist), addition.media);
}

// A file that has an item of its own loses that. One that a folder may reach is noted as left out.
void apply(SetWithValues& set, const RemovePicture& removal) {
    PlaylistDescription& playlist = playlistOfPicture(set, removal.picture);
    if (playlist.sources->size() == 1) throw Refusal("a playlist keeps its last picture");
    std::vector<std::string> files = itemsFor(*playlist.sources);
    const std::set<std::string> held(files.begin(), files.end());
    const std::string file = files[removal.picture.index];
    files.erase(files.begin() + static_cast<std::ptrdiff_t>(removal.picture.index));

    const auto item = std::ranges::find(playlist.items, file);
    const bool hadItem = item != playlist.items.end();
    if (hadItem) playlist.items.erase(item);
    const bool hasFolders =
        std::ranges::any_of(playlist.items, [&held](const std::string& each) { return !held.contains(each); });
    const bool stillPlays = hadItem && std::ranges::count(files, file) > 0;
    if (hasFolders && !stillPlays && !removal.picture.source.isText()) {
        std::vector<std::string> without = *playlist.without;
        without.push_back(file);
        playlist.without = std::move(without);
    }
    dropClipsWithoutItem(playlist);
    playlist.sources = playlistSources(std::move(files), playlist);
}

// Only the front of the playlist is written down, as far as the move reaches. Files that come later join at the end.
void apply(SetWithValues& set, const MovePicture& move) {
    PlaylistDescription& playlist = playlistOfPicture(set, move.picture);
    std::vector<std::string> files = itemsFor(*playlist.sources);
    moveWithin(files, move.picture.index, move.places);
    const std::size_t reach = move.picture.index + static_cast<std::size_t>(std::max(move.places, 0)) + 1;
    const std::size_t count = std::min(std::max(reach, playlist.first->size()), files.size());
    playlist.first = std::vector(files.begin(), files.begin() + static_cast<std::ptrdiff_t>(count));
    playlist.sources = playlistSources(std::move(files), playlist);
}

void apply(SetWithValues& set, const RemoveItem& removal) {
    PlaylistDescription& playlist = playlistNamed(set, removal.playlist);
    if (std::ranges::count(playlist.items, removal.item) == 0) throw Refusal("the playlist has changed meanwhile");
    const std::size_t wildcard = removal.item.find_first_of("*?");
    const std::string place =
        wildcard == std::string::npos ? removal.item : Path(removal.item.substr(0, wildcard)).parent_path().string();
    const auto wasInItem = [&place](const std::string& file) { return isAtOrUnder(file, place); };

    // The items that only carry the settings of its clips go too.
    std::erase_if(playlist.items, [&](const std::string& item) {
        return item == removal.item || (playlist.clips->contains(item) && wasInItem(item));
    });
    dropClipsWithoutItem(playlist);
    dropFrom(playlist.without, wasInItem);
    dropFrom(playlist.first, wasInItem);
    std::vector<std::string> files = itemsFor(*playlist.sources);
    std::erase_if(files, wasInItem);
    playlist.sources = playlistSources(std::move(files), playlist);
}

void apply(SetWithValues& set, const BringBackPictures& wish) {
    playlistNamed(set, wish.playlist).without = {};
}

void apply(SetWithValues& set, const Relink& relink) {
    const auto follow = [&relink](std::string& path) {
        // Of a folder and one inside it, the inner one comes later in the map, and wins.
        for (auto move = relink.newPaths.rbegin(); move != relink.newPaths.rend(); ++move) {
            if (!isAtOrUnder(path, move->first)) continue;
            const Path rest = Path(path.substr(move->first.size())).relative_path();
            path = rest.empty() ? move->second : (move->second / rest).string();
            return;
        }
    };
    const auto followed = [&follow](std::vector<std::string> paths) {
        std::ranges::for_each(paths, follow);
        return paths;
    };
    forEachPath(set, follow);
    for (PlaylistDescription& playlist : set.playlists) {
        std::map<std::string, ClipSettings> clips;
        for (const auto& [file, settings] : *playlist.clips) clips[followed({file}).front()] = settings;
        playlist.clips = std::move(clips);
        playlist.without = followed(*playlist.without);
        playlist.first = followed(*playlist.first);
        playlist.sources = playlistSources(followed(itemsFor(*playlist.sources)), playlist);
    }
}

// The file gets an item of its own to carry the settings. That changes nothing about which files play.
void apply(SetWithValues& set, const SetClip& change) {
    PlaylistDescription& playlist = set.playlists[requireNamed(set.playlists, "playlist", change.playlist)];
    const auto source = std::ranges::find(*playlist.sources, change.file, &SourceSpec::name);
    if (source == playlist.sources->end() || source->kind != SourceKind::File)
        throw Refusal("the playlist has no such clip");

    ClipSettings settings;
    for (const ParamSpec* spec : clipSettingSpecs()) {
        const auto given = change.settings.find(spec->name);
        if (given == change.settings.end()) continue;
        const double value = spec->limits.clamp(given->second);
        settings[spec->name] = spec->kind == Kind::Number ? std::get<double>(asWritten(value)) : std::round(value);
    }
    std::map<std::string, ClipSettings> clips = *playlist.clips;
    if (settings.empty() && !clips.contains(change.file)) return;
    clips[change.file] = std::move(settings);
    playlist.clips = std::move(clips);
    if (std::ranges::count(playlist.items, change.file) == 0) playlist.items.push_back(change.file);
}

}  // namespace pvj::edits
