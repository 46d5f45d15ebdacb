#include "formats/set/lost_files.hpp"

#include <deque>
#include <set>

#include "formats/set/media_files.hpp"
#include "formats/set/pack_layout.hpp"
#include "picture/media_names.hpp"

namespace pvj {
namespace {

/// A path may be a glob, or be written in another letter case.
bool isPresent(const Path& path) {
    return isThere(path) || !findMedia(path).files.empty();
}

/// What has moved from one folder to another has probably moved with its neighbours. So the two folders are tried,
/// then their parents, and so on up to the root.
std::optional<Path> findMovedAlong(const Path& path, Path from, Path to) {
    for (; from.has_relative_path(); from = from.parent_path(), to = to.parent_path()) {
        if (!liesIn(path, from)) continue;
        const Path moved = normalPath(to / path.lexically_relative(from));
        if (isPresent(moved)) return moved;
    }
    return std::nullopt;
}

/// All that lies in or under the folder, by its name in folded case. The search ends early in a very large tree.
std::multimap<std::string, Path> entriesUnder(const Path& folder) {
    constexpr std::size_t kMostFolders = 5000;
    std::multimap<std::string, Path> entries;
    std::deque<Path> waiting{folder};
    for (std::size_t count = 0; count < kMostFolders && !waiting.empty(); ++count, waiting.pop_front()) {
        for (const Path entry : entriesOf(waiting.front())) {
            entries.emplace(foldCase(entry.filename().string()), entry);
            if (std::error_code ignored; isFolder(entry) && !std::filesystem::is_symlink(entry, ignored))
                waiting.push_back(entry);
        }
    }
    return entries;
}

}  // namespace

std::vector<std::string> lostPathsOf(const Set& set) {
    std::set<std::string> paths;
    forEachPath(set, [&paths](const std::string& path) {
        if (!path.empty() && SourceSpec::fromPath(path).isFile()) paths.insert(path);
    });
    std::vector<std::string> lost;
    std::ranges::remove_copy_if(paths, std::back_inserter(lost), isPresent);
    return lost;
}

// What has not moved along with `one` is looked for by its name under the folder. A name that stands there twice is
// left alone, since a wrong picture is worse than a missing one.
std::map<std::string, std::string> findAgain(const std::vector<std::string>& lost, const std::string& one,
                                             const Path& folder) {
    const Path known = normalPath(one);
    const std::multimap<std::string, Path> byName = entriesUnder(normalPath(folder));
    const auto findByName = [&byName](const Path& path) {
        const std::string name = foldCase(path.filename().string());
        return byName.count(name) == 1 ? std::optional(byName.find(name)->second) : std::nullopt;
    };

    // The performer may have chosen a folder above the new place, or for a lost folder that folder under a new name.
    Path newPlace = normalPath(folder) / known.filename();
    const bool mayBeFolder = !isMediaFile(known) && known.string().find('*') == std::string::npos;
    if (!isPresent(newPlace)) newPlace = findByName(known).value_or(mayBeFolder ? normalPath(folder) : newPlace);

    std::map<std::string, std::string> found;
    for (const std::string& path : lost) {
        std::optional<Path> place = findMovedAlong(normalPath(path), known, newPlace);
        if (!place) place = findByName(normalPath(path));
        if (place) found[path] = *place;
    }
    return found;
}

}  // namespace pvj
