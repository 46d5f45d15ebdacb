#include "show/clips/clip_names.hpp"

#include <cctype>

#include "show/layers/playlist.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

/// As much of the source as a name of so many parts stands for.
std::string_view endOfSource(const SourceSpec& source, std::size_t parts) {
    return source.isText() ? source.name : lastParts(source.name, parts);
}

bool isPlainAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

/// To fold a name takes long, so plain names are compared letter by letter.
bool isSpeltAlike(std::string_view end, const std::string& name) {
    if (!isPlainAscii(end) || !isPlainAscii(name)) return sameName(printable(end), name);
    return std::ranges::equal(end, name, [](char a, char b) { return std::tolower(a) == std::tolower(b); });
}

/// The very spelling wins over another letter case, since a folder may hold both.
const SourceSpec* sourceNamed(const std::string& name, const PlaylistDescription& playlist) {
    const std::size_t parts = partsOf(name);
    for (const SourceSpec& source : *playlist.sources) {
        if (endOfSource(source, parts) == name) return &source;
    }

    for (const SourceSpec& source : *playlist.sources) {
        if (isSpeltAlike(endOfSource(source, parts), name)) return &source;
    }
    return nullptr;
}

}  // namespace

bool fitsClipName(const std::string& name, const SourceSpec& source) {
    const std::string_view end = endOfSource(source, partsOf(name));
    return end == name || isSpeltAlike(end, name);
}

std::optional<LaunchedClip> clipChosenBy(const Value& choice, const Set& set, const std::string& act) {
    const PlaylistDescription* ofAct = playlistOfAct(set, act);
    if (ofAct == nullptr) return std::nullopt;
    const auto* name = std::get_if<std::string>(&choice);
    if (name == nullptr) {
        const std::optional<std::size_t> index = indexChosenBy(*ofAct->sources, choice);
        if (!index) return std::nullopt;
        return LaunchedClip{.source = (*ofAct->sources)[*index], .playlist = ofAct->name};
    }
    if (const SourceSpec* source = sourceNamed(*name, *ofAct))
        return LaunchedClip{.source = *source, .playlist = ofAct->name};
    for (const PlaylistDescription& playlist : set.playlists) {
        const SourceSpec* source = &playlist == ofAct ? nullptr : sourceNamed(*name, playlist);
        if (source != nullptr) return LaunchedClip{.source = *source, .playlist = playlist.name};
    }
    return std::nullopt;
}

std::string clipNameOf(const SourceSpec& source, const Set& set) {
    std::size_t parts = 2;
    const auto isMistakenForIt = [&](const SourceSpec& other) {
        return other.name != source.name && endOfSource(other, parts) == endOfSource(source, parts);
    };
    for (const PlaylistDescription& playlist : set.playlists) {
        while (parts < partsOf(source.name) && std::ranges::any_of(*playlist.sources, isMistakenForIt)) ++parts;
    }
    return printable(endOfSource(source, parts));
}

}  // namespace pvj
