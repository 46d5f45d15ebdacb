#include "show/set/acts.hpp"

#include <fmt/format.h>

#include "picture/media_names.hpp"

namespace pvj {
namespace {

constexpr std::size_t kLongestTypedName = 128;

}  // namespace

std::vector<ActDescription> actsOf(const Set& set) {
    if (!set.acts.empty() || set.playlists.empty()) return set.acts;
    return {{.name = shownName(set.playlists.front()), .playlist = set.playlists.front().name}};
}

ActDescription actOrFirst(const Set& set, const std::string& name) {
    if (const std::optional<std::size_t> index = indexNamed(set.acts, name)) return set.acts[*index];
    const std::vector<ActDescription> acts = actsOf(set);
    return acts.empty() ? ActDescription{} : acts.front();
}

const PlaylistDescription* playlistOfAct(const Set& set, const std::string& act) {
    if (set.acts.empty()) return set.playlists.empty() ? nullptr : &set.playlists.front();
    const std::string& name = set.acts[indexNamed(set.acts, act).value_or(0)].playlist;
    const std::optional<std::size_t> index = indexNamed(set.playlists, name);
    return index ? &set.playlists[*index] : nullptr;
}

bool standsForAct(const Set& set, const PlaylistDescription& playlist) {
    if (!set.acts.empty() || set.playlists.empty()) return false;
    const PlaylistDescription& first = set.playlists.front();
    return playlist.name == first.name || (!first.items.empty() && playlist.sources == first.sources);
}

ActSigns signsOfAct(const Set& set, const std::string& act, const std::optional<SourceSpec>& logoOfSet) {
    const ActDescription described = actOrFirst(set, act);
    ActSigns signs{.name = SourceSpec::ofText(described.name), .logo = logoOfSet};
    const std::optional<std::size_t> index = indexAddressedAs(set.titles, described.title);
    if (!index) return signs;
    const TitleDescription& title = set.titles[*index];
    signs.hasTitleWords = title.image.empty();
    if (signs.hasTitleWords) signs.name = SourceSpec::ofText(title.text, title.font);
    if (!signs.hasTitleWords) signs.logo = SourceSpec::fromPath(title.image);
    return signs;
}

std::string typedNameProblem(const std::string& name) {
    if (trim(name).empty()) return "a name cannot be empty";
    if (name.size() > kLongestTypedName) return fmt::format("a name is at most {} bytes long", kLongestTypedName);
    return printable(name) == name ? "" : "a name is one line of plain text";
}

std::string typedNameFrom(const std::string& wanted) {
    constexpr std::size_t kRoomForNumber = 8;
    std::string name = wanted;
    std::ranges::replace(name, '\n', ' ');
    name = printable(trim(name)).substr(0, kLongestTypedName - kRoomForNumber);
    // The cut may have gone through a letter.
    name.resize(firstInvalidByte(name).value_or(name.size()));
    return trim(name).empty() ? "unnamed" : name;
}

std::string actNameFor(const Path& fileOrFolder) {
    const Path normal = fileOrFolder.lexically_normal();
    const Path named = normal.has_filename() ? normal : normal.parent_path();
    return typedNameFrom(isMediaFile(named) ? named.stem() : named.filename());
}

}  // namespace pvj
