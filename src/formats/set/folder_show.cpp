#include "formats/set/folder_show.hpp"

#include <fmt/format.h>

#include "formats/yaml/tree.hpp"
#include "picture/media_names.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;

/// The acts of a folder's show, each with its playlist.
class FolderActs {
public:
    void add(const Path& folder, const std::string& item, Subfolders subfolders, const std::string& playlistName) {
        const PlaylistDescription playlist{.name = freshName(takenPlaylists_, playlistName)};
        takenPlaylists_.push_back(playlist);
        acts_.push_back({.name = freshTypedName(acts_, actNameFor(folder))});

        Node items = Node::list(true);
        items.items.push_back(Node::plain(item));
        Node entry = Node::map(true);
        entry.add("items", std::move(items));
        if (subfolders == Subfolders::Yes) entry.add("subfolders", "true");
        entry.add("order", "shuffle");
        playlistLines_ += lineOf(playlist.name, std::move(entry));

        Node act = Node::map(true);
        act.add("playlist", playlist.name);
        actLines_ += lineOf(acts_.back().name, std::move(act));
    }

    std::size_t count() const { return acts_.size(); }

    /// The shipped set, with these in place of its one playlist and its one act.
    std::string text() const {
        std::string text = readFile(dataFolder() / "sets/looks.yaml", yaml::Limits{}.maxBytes);
        // The later line goes first, so that no name of a folder is searched.
        for (const auto& [start, lines] :
             {std::pair("\n  pictures: {playlist", &actLines_), std::pair("\n  pictures: {items", &playlistLines_)}) {
            const std::size_t at = text.find(start);
            if (at == std::string::npos)
                throw Failure("the shipped set looks.yaml has been changed; install portalvj again");
            text.replace(at, text.find('\n', at + 1) - at, *lines);
        }
        return text;
    }

private:
    static std::string lineOf(const std::string& key, Node value) {
        Node map = Node::map();
        map.add(key, std::move(value));
        std::string lines;
        for (const std::string& line : split(yaml::write(map), '\n')) lines += "\n  " + line;
        return lines;
    }

    /// Scenes that 820b280 stored for a folder name `photos` and `shuffled`. As the set has no such playlists, the
    /// layers of those scenes stay on the act.
    std::vector<PlaylistDescription> takenPlaylists_{
        {.name = std::string(kPlaylistOfAct)}, {.name = "photos"}, {.name = "shuffled"}};
    std::vector<ActDescription> acts_;
    std::string playlistLines_, actLines_;
};

}  // namespace

std::optional<std::string> folderSetText(const Path& folder, const std::string& written, Subfolders subfolders,
                                         Diagnostics& diagnostics) {
    const auto warn = [&](const std::string& message) {
        diagnostics.add({.isError = false, .file = folder.string(), .position = {}, .message = message});
    };
    FolderActs acts;
    const FoundMedia own = findMedia(folder, subfolders);
    if (!own.files.empty()) acts.add(std::filesystem::absolute(folder), written, subfolders, "pictures");

    for (const Path inner : subfolders == Subfolders::No ? entriesOf(folder) : std::vector<std::string>{}) {
        const std::size_t files = isFolder(inner) ? findMedia(inner, Subfolders::Yes).files.size() : 0;
        if (files == 0) continue;
        if (acts.count() == kMaxActs) {
            warn(fmt::format("only {} folders can be acts, so {} and those after it are left out", kMaxActs,
                             inner.filename().string()));
            break;
        }
        if (files > kMaxPlaylistFiles) {
            warn(fmt::format("{} is left out: it has more than the limit of {} files", inner.filename().string(),
                             kMaxPlaylistFiles));
            continue;
        }
        acts.add(inner, Path(written) / inner.filename(), Subfolders::Yes, inner.filename());
    }
    if (acts.count() > 0) return acts.text();
    std::ranges::for_each(own.leftOut, warn);
    return std::nullopt;
}

}  // namespace pvj
