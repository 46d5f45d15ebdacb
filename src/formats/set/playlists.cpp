#include "formats/set/playlists.hpp"

#include <fmt/format.h>

#include <set>
#include "formats/set/addresses.hpp"
#include "formats/set/layers.hpp"
#include "formats/set/scenes.hpp"
#include "show/layers/clip_settings.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;

void readTiming(Reader& reader, const Node& node, PlaylistDescription& playlist) {
    const Node* fade = node.find("fade");
    playlist.order = static_cast<PlayOrder>(reader.choice(node.find("order"), kPlayOrderNames).value_or(0));
    playlist.fade = reader.duration(fade).value_or(playlist.fade);
    playlist.hold = reader.duration(node.find("hold"));
    if (!playlist.hold) return;
    const Duration hold = *playlist.hold;
    const bool fadesTooLong = hold.seconds({}) < playlist.fade.seconds({});
    if (hold.amount < kShortestHold) {
        reader.error(*node.find("hold"),
                     "this hold is too short; leave `hold` out for a playlist that moves only when told to");
    } else if (fadesTooLong && fade == nullptr) {
        playlist.fade = {hold.amount / 2, hold.unit};
    } else if (fadesTooLong && playlist.fade.unit == hold.unit) {
        reader.warn(*fade, "`hold` includes the fade, so no picture will be seen alone");
    }
}

ClipSettings readClipSettings(Reader& reader, const Node& item) {
    std::vector<std::string> keys{"file"};
    ClipSettings settings;
    for (const ParamSpec* spec : clipSettingSpecs()) {
        keys.push_back(spec->name);
        const std::optional<Value> value = reader.value(item.find(spec->name), *spec, spec->choices);
        if (!value) continue;
        const auto* choice = std::get_if<std::string>(&*value);
        settings[spec->name] =
            choice != nullptr ? static_cast<double>(std::ranges::find(spec->choices, *choice) - spec->choices.begin())
                              : std::get<double>(*value);
    }
    reader.expectMap(&item, "a clip", keys);
    if (item.find("file") == nullptr)
        reader.error(item, "an item with keys is {file: PATH, clip_in: ...} or {text: WORDS}");
    return settings;
}

/// Reads the items of one playlist, and looks their files up.
class ItemReader {
public:
    ItemReader(Reader& reader, const SetOptions& options, PlaylistDescription& playlist)
        : reader_(reader), options_(options), playlist_(playlist) {}

    void read(std::span<const Node> items) {
        std::size_t count = 0;
        for (const Node& item : items) {
            readItem(item);
            count += filesByItem_.empty() ? 0 : filesByItem_.back().size();
            if (count <= kMaxPlaylistFiles + clips_.size()) continue;
            reader_.error(item, fmt::format("the playlist has more than the limit of {} files", kMaxPlaylistFiles));
            break;
        }
        playlist_.clips = std::move(clips_);
        playlist_.sources = playlistSources(filesOfItems(playlist_, filesByItem_), playlist_);
    }

private:
    void readItem(const Node& item) {
        if (item.type != Node::Type::Map) {
            readPath(item);
        } else if (item.find("text") != nullptr || item.keys.empty()) {
            playlist_.items.push_back(SourceSpec::itemForText(readTextMap(reader_, item).value_or("")));
            filesByItem_.push_back({playlist_.items.back()});
        } else {
            readClip(item);
        }
    }

    std::optional<FoundMedia> readPath(const Node& node) {
        const std::optional<std::string> written = reader_.text(&node);
        if (!written) return std::nullopt;
        std::string& item = playlist_.items.emplace_back(reader_.picturePath(*written));
        FoundMedia found = options_.lookUp(item, playlist_.subfolders ? Subfolders::Yes : Subfolders::No);
        if (const std::optional<Path> generator = generatorNamed(*written, found)) {
            item = *generator;
            found.files = {*generator};
        }
        for (const std::string& message : found.leftOut) reader_.warnOnce(node, message);
        if (found.isKnown && found.files.empty()) reader_.warn(node, fmt::format("no picture found at '{}'", *written));
        filesByItem_.push_back(found.files);
        return found;
    }

    void readClip(const Node& item) {
        ClipSettings settings = readClipSettings(reader_, item);
        const Node* file = item.find("file");
        const std::optional<FoundMedia> found = file != nullptr ? readPath(*file) : std::nullopt;
        if (!found) return;
        if (found->isFolder || found->files.size() > 1)
            return reader_.error(*file, "`file` is one file; a folder or a glob is an item by itself");
        // The settings go by the file's real name, in whatever letter case it was written.
        if (!found->files.empty()) playlist_.items.back() = found->files.front();
        if (!clips_.insert_or_assign(playlist_.items.back(), std::move(settings)).second)
            reader_.warn(*file, "this file has settings further up, and a file has only one set of them; these win");
    }

    Reader& reader_;
    const SetOptions& options_;
    PlaylistDescription& playlist_;
    std::vector<std::vector<std::string>> filesByItem_;
    std::map<std::string, ClipSettings> clips_;
};

/// Under `without` or `first`. A file that has gone does nothing there, so that is no warning.
std::vector<std::string> readFileList(Reader& reader, const Node* list, const SetOptions& options) {
    std::vector<std::string> files;
    for (const Node& entry : Reader::items(list)) {
        if (entry.type == Node::Type::Map) {
            files.push_back(SourceSpec::itemForText(readTextMap(reader, entry).value_or("")));
        } else if (const std::optional<std::string> written = reader.text(&entry)) {
            // The file may have been written in another letter case.
            const Path path = reader.picturePath(*written);
            const FoundMedia found = options.lookUp(path, Subfolders::No);
            if (found.isFolder || found.files.size() > 1)
                reader.error(entry, "this must be one file, and no folder or glob");
            files.push_back(found.files.size() == 1 ? found.files.front() : path.string());
        }
    }
    return files;
}

Node pathOrTextNode(const std::string& item, const Path& folder) {
    const SourceSpec source = SourceSpec::fromPath(item);
    if (!source.isText()) return Node::plain(pathAsWritten(item, folder));
    Node words = Node::map(true);
    words.add("text", textNode(source.name));
    return words;
}

Node clipNode(const std::string& file, const ClipSettings& settings) {
    Node node = Node::map(true);
    node.add("file", file);
    for (const ParamSpec* spec : clipSettingSpecs()) {
        const auto given = settings.find(spec->name);
        if (given == settings.end()) continue;
        const double value = spec->limits.clamp(given->second);
        node.add(spec->name,
                 spec->kind == Kind::Choice ? spec->choices[static_cast<std::size_t>(value)] : toText(*spec, value));
    }
    return node;
}

}  // namespace

PlaylistDescription readPlaylist(Reader& reader, const Node& key, const Node& node, const SetOptions& options,
                                 ShaderUseReader& shaders) {
    PlaylistDescription playlist;
    giveName(playlist, reader.label(&key).value_or(key.text));
    const Node* items = &node;
    if (node.type == Node::Type::Map) {
        reader.expectMap(&node, "a playlist",
                         {"items", "without", "first", "subfolders", "order", "hold", "fade", "transition"});
        playlist.subfolders = reader.flag(node.find("subfolders")).value_or(false);
        items = node.find("items");
        playlist.without = readFileList(reader, reader.limited(node, "without", kMaxPlaylistFiles), options);
        playlist.first = readFileList(reader, reader.limited(node, "first", kMaxPlaylistFiles), options);
        readTiming(reader, node, playlist);
        playlist.transition = shaders.readTransition(node.find("transition"), ShaderPlace::ofTransition(playlist.name));
    }
    if (items == nullptr || items->type == Node::Type::Null)
        reader.error(key, "a playlist needs `items`: files, folders, globs or texts; write `items: []` for none");
    ItemReader(reader, options, playlist).read(Reader::items(items));
    return playlist;
}

Node playlistItemsNode(const PlaylistDescription& playlist, const Path& folder) {
    Node items = Node::list(playlist.clips->empty());
    // A file may be listed twice, and has its settings only once.
    std::set<std::string> written;
    for (const std::string& item : playlist.items) {
        const SourceSpec source = SourceSpec::fromPath(item);
        const bool isFirst = written.insert(item).second;
        const ClipSettings* settings = source.isText() || !isFirst ? nullptr : playlist.settingsOf(source);
        items.items.push_back(settings != nullptr ? clipNode(pathAsWritten(item, folder), *settings)
                                                  : pathOrTextNode(item, folder));
    }
    return items;
}

Node fileListNode(const std::vector<std::string>& files, const Path& folder) {
    Node list = Node::list();
    for (const std::string& file : files) list.items.push_back(pathOrTextNode(file, folder));
    return list;
}

}  // namespace pvj
