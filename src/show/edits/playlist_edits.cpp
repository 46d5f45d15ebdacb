#include "base/files.hpp"
#include "base/named.hpp"
#include "picture/media_names.hpp"
#include "show/edits/each_edit.hpp"
#include "show/look.hpp"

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
void changePictures(ShowDescription& show, const ListedPicture& picture, const Change& change) {
    const std::optional<std::size_t> index = indexNamed(show.playlists, picture.playlist);
    if (!index) return;
    PlaylistDescription& playlist = show.playlists[*index];
    std::vector<SourceSpec> sources = *playlist.sources;
    if (picture.index >= sources.size() || sources[picture.index] != picture.source) return;
    change(sources, picture.index);
    if (sources == *playlist.sources) return;
    std::vector<std::string> items = itemsFor(sources);
    // To name a shader is to let it open the audio input. Moving a picture must not do that for those of a folder.
    for (std::size_t place = 0; place < items.size(); ++place) {
        if (sources[place].isShader() && !playlist.names(items[place])) items[place] = globFor(items[place]);
    }
    playlist.items = std::move(items);
    playlist.sources = std::move(sources);
    if (playlist.order == PlayOrder::Sorted) playlist.order = PlayOrder::Listed;
}

}  // namespace

const PlaylistDescription* playlistOfItems(ShowDescription& show, const std::vector<std::string>& items,
                                           const std::vector<std::string>& files) {
    const auto found = std::ranges::find(show.playlists, items, &PlaylistDescription::items);
    if (found != show.playlists.end()) return &*found;
    if (show.playlists.size() >= kMaxPlaylists) return nullptr;
    show.playlists.push_back({.name = freshName(show.playlists, Path(items.front()).stem()),
                              .items = items,
                              .sources = playlistSources(files, PlayOrder::Listed),
                              .hold = Duration{8, TimeUnit::Bars},
                              .fade = Duration{1, TimeUnit::Bars}});
    return &show.playlists.back();
}

void apply(ShowDescription& show, const SetPlaylistTiming& timing) {
    const std::optional<std::size_t> index = indexNamed(show.playlists, timing.name);
    if (!index) return;
    PlaylistDescription& playlist = show.playlists[*index];
    playlist.hold = timing.hold;
    playlist.fade = timing.fade;
    playlist.order = timing.order;
}

void apply(ShowDescription& show, const SetTransition& choice) {
    const std::optional<std::size_t> index = indexNamed(show.playlists, choice.playlist);
    if (!index || show.playlists[*index].transition.file == choice.file) return;
    show.playlists[*index].transition = {.file = choice.file};
    forgetAddresses(show, ShaderPlace::ofTransition(choice.playlist).prefix);
}

void apply(ShowDescription& show, const AddPictures& addition) {
    const std::optional<std::size_t> layer = indexNamed(show.layers, addition.layer);
    if (!layer || addition.files.empty()) return;
    const PlaylistDescription shown = Look(show).playlistOf(*layer);
    if (shown.name.empty()) {
        // The layer's own picture becomes the first of a new playlist, which moves on only by hand.
        if (show.playlists.size() >= kMaxPlaylists) return;
        const std::string name = freshName(show.playlists, addition.layer);
        show.playlists.push_back({.name = name, .items = itemsFor(*shown.sources), .sources = shown.sources});
        const std::string prefix = Address::ofLayer(addition.layer, "text").text();
        std::erase_if(show.settings, [&prefix](const Setting& setting) { return setting.address == prefix; });
        show.settings.push_back({Address::ofLayer(addition.layer, "playlist").text(), name});
    }
    PlaylistDescription& playlist =
        shown.name.empty() ? show.playlists.back() : show.playlists[indexNamed(show.playlists, shown.name).value()];
    std::vector<std::string> files = itemsFor(*playlist.sources);
    files.insert(files.end(), addition.files.begin(), addition.files.end());
    if (files.size() > kMaxPlaylistFiles) return;
    playlist.items.push_back(addition.item);
    playlist.sources = playlistSources(std::move(files), playlist.order);
}

void apply(ShowDescription& show, const RemovePicture& removal) {
    changePictures(show, removal.picture, [](std::vector<SourceSpec>& sources, std::size_t index) {
        if (sources.size() > 1) sources.erase(sources.begin() + static_cast<std::ptrdiff_t>(index));
    });
}

void apply(ShowDescription& show, const MovePicture& move) {
    changePictures(show, move.picture, [&move](std::vector<SourceSpec>& sources, std::size_t index) {
        moveWithin(sources, index, move.places);
    });
}

}  // namespace pvj::edits
