#include "formats/set/set_file.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "formats/file_kind.hpp"
#include "formats/mapping/bindings.hpp"
#include "formats/mapping/mapping_file.hpp"
#include "formats/set/media_files.hpp"
#include "formats/set/motion.hpp"
#include "params/address.hpp"
#include "params/global_table.hpp"
#include "params/layer_table.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;
constexpr std::size_t kMaxPlaylists = 256;
constexpr std::size_t kMaxMappings = 64;
constexpr double kShortestHold = 0.01;

PlaylistDescription readPlaylist(Reader& reader, const Node& key, const Node& node) {
    PlaylistDescription playlist;
    playlist.name = reader.name(&key).value_or(key.text);
    const Node* items = &node;
    if (node.type == Node::Type::Map) {
        reader.expectMap(&node, "a playlist", {"items", "order", "hold", "fade"});
        items = node.find("items");
        playlist.order = static_cast<PlayOrder>(reader.choice(node.find("order"), kPlayOrderNames).value_or(0));
        playlist.fade = reader.duration(node.find("fade")).value_or(playlist.fade);
        playlist.hold = reader.duration(node.find("hold"));
    }
    if (playlist.hold && playlist.hold->amount < kShortestHold) {
        reader.error(*node.find("hold"),
                     "this hold is too short; leave `hold` out for a playlist that moves only when told to");
    } else if (playlist.hold && playlist.hold->seconds({}) < playlist.fade.seconds({})) {
        if (node.find("fade") == nullptr) playlist.fade = {playlist.hold->amount / 2, playlist.hold->unit};
        if (node.find("fade") != nullptr && playlist.fade.unit == playlist.hold->unit) {
            reader.warn(*node.find("fade"), "`hold` includes the fade, so no picture will be seen alone");
        }
    }
    if (Reader::items(items).empty()) reader.error(key, "a playlist needs `items`: files, folders or globs");
    for (const Node& item : Reader::items(items)) {
        const std::optional<std::string> written = reader.text(&item);
        if (!written) continue;
        playlist.sources.push_back(reader.path(*written));
        const std::vector<std::string> found = findMedia(playlist.sources.back());
        if (found.empty()) reader.warn(item, fmt::format("no picture found at '{}'", *written));
        playlist.files.insert(playlist.files.end(), found.begin(), found.end());
        if (playlist.files.size() > kMaxPlaylistFiles) {
            reader.error(item, fmt::format("the playlist has more than the limit of {} files", kMaxPlaylistFiles));
            break;
        }
    }
    if (playlist.order == PlayOrder::Sorted) sortByName(playlist.files);
    return playlist;
}

std::string readImage(Reader& reader, const Node* node) {
    const std::optional<std::string> written = reader.text(node);
    if (!written) return "";
    const Path path = reader.path(*written);
    const std::vector<std::string> found = findMedia(path);
    std::error_code ignored;
    if (found.size() > 1 || std::filesystem::is_directory(path, ignored))
        reader.error(*node, "`image` is one file; put a folder or a glob in a playlist");
    if (found.empty()) reader.warn(*node, fmt::format("no picture found at '{}'; the layer is skipped", *written));
    return found.empty() ? path.string() : found[0];
}

void readLayer(Reader& reader, const Node& node, ShowDescription& show) {
    const Node* nameNode = node.find("name");
    LayerDescription layer{reader.name(nameNode).value_or(fmt::format("layer{}", show.layers.size() + 1)),
                           readImage(reader, node.find("image"))};
    if (!readSettings(reader, &node, "a layer", kLayerTable, "/layer/" + layer.name + "/", {"name", "image"}, show))
        return;
    if (std::ranges::any_of(show.layers,
                            [&layer](const LayerDescription& other) { return sameName(other.name, layer.name); })) {
        reader.error(nameNode != nullptr ? *nameNode : node,
                     fmt::format("another layer is already called '{}'; letter case makes no difference", layer.name));
    }
    if ((node.find("image") == nullptr) == (node.find("playlist") == nullptr))
        reader.error(node, "a layer needs either `image` or `playlist`");
    show.layers.push_back(std::move(layer));
}

void readMappings(Reader& reader, const Node* list, SetFile& set) {
    for (const Node& item : Reader::items(list)) {
        const std::optional<std::string> written = reader.text(&item);
        if (!written) continue;
        try {
            const Path file = shippedMapping(*written).value_or(reader.path(*written));
            set.mappingFiles.push_back(file);
            if (std::error_code error; !std::filesystem::exists(file, error))
                throw Failure(fmt::format("there is no mapping file '{}'", *written));
            set.mappings.push_back(loadMapping(file, &set.show, reader.diagnostics()));
        } catch (const Failure& failure) {
            reader.error(item, failure.what());
        }
    }
}

/// A stored scene outlives its layers, so this is one warning for a layer and not one for each value.
void warnOfLostLayers(Reader& reader, const Node& root, const ShowDescription& show) {
    std::set<std::string> known;
    for (const LayerDescription& layer : show.layers) known.insert(foldCase(layer.name));
    for (const SceneDescription& scene : show.scenes) {
        if (!scene.stored) continue;
        for (const Setting& setting : scene.values) {
            const AddressMeaning meaning = explainAddress(setting.address);
            if (meaning.section != "layer" || !known.insert(foldCase(meaning.owner)).second) continue;
            reader.warn(root, fmt::format("the scene '{}' sets a layer '{}', which the set file does not have; if it "
                                          "was renamed, rename it here too, or store the scene again",
                                          scene.name, meaning.owner));
        }
    }
}

/// The section, unless it has more entries than it may.
const Node* limited(Reader& reader, const Node& root, std::string_view key, std::size_t most) {
    const Node* node = root.find(key);
    if (node == nullptr || node->items.size() <= most) return node;
    reader.error(node->items[most], fmt::format("there are more than the limit of {} {}", most, key));
    return nullptr;
}

}  // namespace

std::vector<std::string> globalSections() {
    return {"master", "camera", "tempo", "audio", "autopilot"};
}

std::vector<std::string> setKeys() {
    std::vector<std::string> keys = globalSections();
    keys.insert(keys.end(), {"version", "seed", "playlists", "layers", "modulators", "scenes", "mappings", "bindings"});
    return keys;
}

bool readSettings(Reader& reader, const Node* map, std::string_view what, std::span<const Spec> table,
                  const std::string& prefix, std::vector<std::string> keys, ShowDescription& show) {
    const bool isGlobal = table.data() == kGlobalTable.data();
    std::vector<std::pair<std::string, const Spec*>> rows;
    for (const Spec& spec : table) {
        if (!isWritable(spec) || (isGlobal && !spec.name.starts_with(prefix))) continue;
        keys.emplace_back(spec.name.substr(isGlobal ? prefix.size() : 0));
        rows.emplace_back(keys.back(), &spec);
    }
    if (!reader.expectMap(map, what, keys)) return false;
    for (const auto& [key, spec] : rows) {
        if (const std::optional<Value> value = readValueFor(reader, map->find(key), *spec, &show))
            show.settings.push_back({prefix + key, *value});
    }
    return true;
}

SetFile readSet(Reader& reader, const Node& root, bool withStoredScenes) {
    SetFile set;
    ShowDescription& show = set.show;
    reader.expectMap(&root, "a set", setKeys());
    if (const std::optional<double> seed = reader.number(root.find("seed"), {-9e15, 9e15}))
        show.seed = static_cast<std::uint64_t>(static_cast<std::int64_t>(*seed));
    if (const Node* playlists = limited(reader, root, "playlists", kMaxPlaylists);
        reader.expectNamed(playlists, "`playlists`")) {
        for (std::size_t at = 0; at < playlists->items.size(); ++at)
            show.playlists.push_back(readPlaylist(reader, playlists->keys[at], playlists->items[at]));
    }
    for (const std::string& section : globalSections()) {
        readSettings(reader, root.find(section), "`" + section + "`", kGlobalTable, "/" + section + "/", {}, show);
    }
    if (root.find("layers") == nullptr) reader.error(root, "a set needs `layers`; write `layers: []` for none");
    for (const Node& layer : Reader::items(limited(reader, root, "layers", kMaxLayers))) readLayer(reader, layer, show);
    readModulators(reader, limited(reader, root, "modulators", kMaxModulators), set);
    readScenes(reader, limited(reader, root, "scenes", kMaxScenes), false, show);
    if (const Path file = storedScenesFile(reader.file()); withStoredScenes && std::filesystem::exists(file)) {
        Reader stored(file, reader.diagnostics());
        if (const std::optional<Node> scenes = stored.load();
            scenes && stored.expectMap(&*scenes, "a file of stored scenes", {"version", "scenes"})) {
            readScenes(stored, limited(stored, *scenes, "scenes", kMaxScenes), true, show);
            warnOfLostLayers(stored, *scenes, show);
        }
    }
    readMappings(reader, limited(reader, root, "mappings", kMaxMappings), set);
    for (Binding& binding : readBindings(reader, root.find("bindings"), &show))
        set.bindings.push_back(std::move(binding));
    return set;
}

std::string starterSetText(const std::string& folder) {
    constexpr std::string_view kPlaceholder = "[pictures/landscapes]";
    std::string text = readFile(dataFolder() / "sets/starter.yaml", yaml::kMaxBytes);
    Node items = Node::list(true);
    items.items.push_back(Node::plain(folder));
    for (std::size_t at = text.find(kPlaceholder); at != std::string::npos;
         at = text.find(kPlaceholder, at + yaml::write(items).size())) {
        text.replace(at, kPlaceholder.size(), yaml::write(items));
    }
    return text;
}

Reader readerForSet(const Path& fileOrFolder, Diagnostics& diagnostics) {
    std::error_code ignored;
    return {std::filesystem::is_directory(fileOrFolder, ignored) ? fileOrFolder / "." : fileOrFolder, diagnostics};
}

std::optional<Node> loadFileOrFolder(Reader& reader) {
    if (reader.file().filename() != ".") return reader.load();
    const Path folder = reader.file().parent_path();
    if (!findMedia(folder).empty()) return reader.parse(starterSetText("."));
    reader.diagnostics().add({true, folder.string(), {}, "there are no pictures directly in this folder"});
    return std::nullopt;
}

SetFile loadSet(const Path& fileOrFolder, Diagnostics& diagnostics) {
    Reader reader = readerForSet(fileOrFolder, diagnostics);
    const std::optional<Node> root = loadFileOrFolder(reader);
    if (!root) return {};
    const FileKind kind = kindOf(*root);
    // One key alone, such as `version`, is too little to call it another kind of file.
    if (kind == FileKind::Set || root->keys.size() == 1) return readSet(reader, *root);
    reader.error(*root, fmt::format("a set needs `layers`; this looks like a {0} file, which goes after --{0}",
                                    kind == FileKind::Venue ? "venue" : "mapping"));
    return {};
}

}  // namespace pvj
