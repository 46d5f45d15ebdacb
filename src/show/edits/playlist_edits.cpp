#include "base/files.hpp"
#include "picture/media_names.hpp"
#include "show/edits/each_edit.hpp"
#include "show/layers/clip_settings.hpp"

namespace pvj::edits {
namespace {

std::vector<std::string> itemsFor(const std::vector<SourceSpec>& sources) {
    std::vector<std::string> items;
    items.reserve(sources.size());
    for (const SourceSpec& source : sources)
        items.push_back(source.isText() ? SourceSpec::itemForText(source.name) : source.name);
    return items;
}

/// A glob that matches only that file.
std::string globFor(const Path& file) {
    const std::string name = file.filename();
    std::string glob;
    for (const char letter : name)
        glob += std::string_view("*?[.").find(letter) == std::string_view::npos ? std::string{letter}
                                                                                : std::string{'[', letter, ']'};
    return file.parent_path() / glob;
}

/// A folder has no order of its own and lacks no file, so afterwards the playlist names its files one by one.
template <typename Change>
void changePictures(SetWithValues& set, const ListedPicture& picture, const Change& change) {
    PlaylistDescription& playlist = set.playlists[requireNamed(set.playlists, "playlist", picture.playlist)];
    std::vector<SourceSpec> sources = *playlist.sources;
    if (picture.index >= sources.size() || sources[picture.index] != picture.source)
        throw Refusal("the playlist has changed meanwhile");
    change(sources, picture.index);
    if (sources == *playlist.sources) return;
    std::vector<std::string> items = itemsFor(sources);
    // To name a shader is to let it open the audio input. Moving a picture must not do that for those of a folder.
    for (std::size_t place = 0; place < items.size(); ++place) {
        if (sources[place].isShader() && !playlist.names(items[place])) items[place] = globFor(items[place]);
    }
    std::map<std::string, ClipSettings> clips = *playlist.clips;
    std::erase_if(clips, [&items](const auto& entry) { return std::ranges::count(items, entry.first) == 0; });
    playlist.clips = std::move(clips);
    playlist.items = std::move(items);
    playlist.sources = std::move(sources);
    if (playlist.order == PlayOrder::Sorted) playlist.order = PlayOrder::Listed;
}

}  // namespace

const PlaylistDescription& playlistOfItems(SetWithValues& set, const std::vector<std::string>& items,
                                           const std::vector<std::string>& files) {
    const auto found = std::ranges::find(set.playlists, items, &PlaylistDescription::items);
    if (found != set.playlists.end()) return *found;
    requireRoom(set.playlists.size() + 1, kMaxPlaylists, "playlists");
    set.playlists.push_back({.name = freshName(set.playlists, Path(items.front()).stem()),
                             .items = items,
                             .sources = playlistSources(files, PlayOrder::Listed),
                             .hold = Duration{8, TimeUnit::Bars},
                             .fade = Duration{1, TimeUnit::Bars}});
    return set.playlists.back();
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

void apply(SetWithValues& set, const AddPictures& addition) {
    const RunningParts look = runningPartsOf(set);
    const PlaylistDescription& shown =
        look.playlistOf(requireNamed(look.composition().parts.layers, "layer", addition.layer));
    if (shown.name.empty()) {
        // The layer's own picture becomes the first of a new playlist, which moves on only by hand.
        requireRoom(set.playlists.size() + 1, kMaxPlaylists, "playlists");
        const std::string name = freshName(set.playlists, addition.layer);
        set.playlists.push_back({.name = name, .items = itemsFor(*shown.sources), .sources = shown.sources});
        const std::string prefix = Address::ofLayer(addition.layer, "text").text();
        std::erase_if(set.settings, [&prefix](const Setting& setting) { return setting.address == prefix; });
        set.settings.push_back({Address::ofLayer(addition.layer, "playlist").text(), name});
    }
    PlaylistDescription& playlist =
        shown.name.empty() ? set.playlists.back() : set.playlists[indexNamed(set.playlists, shown.name).value()];
    std::vector<std::string> files = itemsFor(*playlist.sources);
    files.insert(files.end(), addition.files.begin(), addition.files.end());
    requireRoom(files.size(), kMaxPlaylistFiles, "files in a playlist");
    playlist.items.push_back(addition.item);
    playlist.sources = playlistSources(std::move(files), playlist.order);
}

void apply(SetWithValues& set, const RemovePicture& removal) {
    changePictures(set, removal.picture, [](std::vector<SourceSpec>& sources, std::size_t index) {
        if (sources.size() == 1) throw Refusal("a playlist keeps its last picture");
        sources.erase(sources.begin() + static_cast<std::ptrdiff_t>(index));
    });
}

void apply(SetWithValues& set, const MovePicture& move) {
    changePictures(set, move.picture, [&move](std::vector<SourceSpec>& sources, std::size_t index) {
        moveWithin(sources, index, move.places);
    });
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
