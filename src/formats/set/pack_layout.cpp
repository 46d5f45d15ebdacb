#include "formats/set/pack_layout.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "picture/media_names.hpp"

namespace pvj {
namespace {

std::string nameInPack(const Path& root) {
    return root.has_filename() ? root.filename().string() : "root";
}

}  // namespace

Path normalPath(const Path& path) {
    const Path normal = path.lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

bool liesIn(const Path& path, const Path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

PackLayout::PackLayout(const std::set<Path>& folders, Path media, const std::vector<PlaylistDescription>& playlists)
    : media_(std::move(media)) {
    // In the order of paths, a folder comes just before those that lie in it.
    for (const Path& folder : folders) {
        if (roots_.empty() || !liesIn(folder, roots_.back())) roots_.push_back(folder);
    }
    std::ranges::sort(roots_, {}, [](const Path& root) { return root.string() + "/"; });
    const auto keepsOrder = [this](const PlaylistDescription& playlist) { return keepsOrderOf(playlist); };
    isNumbered_ = !hasDistinctNames() || !std::ranges::all_of(playlists, keepsOrder);
}

/// A stick does not tell letter cases apart.
bool PackLayout::hasDistinctNames() const {
    std::set<std::string> names;
    for (const Path& root : roots_) names.insert(foldCase(nameInPack(root)));
    return names.size() == roots_.size();
}

bool PackLayout::keepsOrderOf(const PlaylistDescription& playlist) const {
    if (playlist.order != PlayOrder::Sorted) return true;
    std::vector<std::string> copies;
    for (const SourceSpec& source : *playlist.sources) {
        if (source.isFile()) copies.push_back(copyOf(source.name));
    }
    std::vector<std::string> sorted = copies;
    sortByName(sorted);
    return sorted == copies;
}

Path PackLayout::copyOf(const Path& path) const {
    Path normal = normalPath(path);
    const auto root = std::ranges::find_if(roots_, [&normal](const Path& folder) { return liesIn(normal, folder); });
    if (root == roots_.end()) return normal;
    Path place = media_;
    if (isNumbered_) place /= fmt::format("{:0{}}", root - roots_.begin() + 1, std::to_string(roots_.size()).size());
    return normalPath(place / nameInPack(*root) / normal.lexically_relative(*root));
}

}  // namespace pvj
