#include "formats/set/set_file.hpp"

#include <fmt/core.h>

#include <set>

#include "base/named.hpp"
#include "formats/file_kind.hpp"
#include "formats/legacy/classic_looks.hpp"
#include "formats/mapping/bindings.hpp"
#include "formats/mapping/mapping_file.hpp"
#include "formats/set/addresses.hpp"
#include "formats/set/folder_show.hpp"
#include "formats/set/layers.hpp"
#include "formats/set/line_up.hpp"
#include "formats/set/looks.hpp"
#include "formats/set/macros.hpp"
#include "formats/set/modulators.hpp"
#include "formats/set/own_mark.hpp"
#include "formats/set/pack_layout.hpp"
#include "formats/set/palette_entries.hpp"
#include "formats/set/playlists.hpp"
#include "formats/set/scenes.hpp"
#include "formats/set/shader_uses.hpp"
#include "formats/set/stored_scenes_file.hpp"
#include "formats/set/table_keys.hpp"
#include "formats/set/variables.hpp"
#include "show/deck/mix.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;
constexpr std::size_t kMaxMappings = 64;

/// Its `transition` may be a file, which the parameter then calls `own`.
void readMix(Reader& reader, const Node* node, const Schema& schema, ShaderUseReader& shaders, SetWithValues& show) {
    constexpr GlobalKey kTransition("/mix/transition");
    std::vector<ParameterKey> keys = keysOfSection("mix");
    std::erase_if(keys, [&](const ParameterKey& key) { return key.address == kTransition.name(); });
    if (!readSettings(reader, node, "`mix`", keys, {"transition"}, schema, show.settings)) return;
    const Node* written = node->find("transition");
    if (written != nullptr && sameName(written->text, "own"))
        return show.settings.push_back({std::string(kTransition.name()), "own"});
    const std::optional<std::string> file = shaders.readTransitionFile(written);
    if (!file) return;
    const bool isListed = file->empty() || *file == shippedTransition(Path(*file).stem());
    if (!isListed) show.mixTransition = *file;
    const std::string name = file->empty() ? std::string(kDissolve) : Path(*file).stem().string();
    show.settings.push_back({std::string(kTransition.name()), isListed ? name : "own"});
}

void readMappings(Reader& reader, const Node* list, const Schema& schema, SetFile& set) {
    for (const Node& item : Reader::items(list)) {
        const std::optional<std::string> written = reader.text(&item);
        if (!written) continue;
        try {
            const Path file = shippedMapping(*written).value_or(reader.path(*written));
            set.mappingFiles.push_back(file);
            if (!isThere(file)) throw Failure(fmt::format("there is no mapping file '{}'", *written));
            set.mappings.push_back(loadMapping(file, &schema, reader.diagnostics()));
        } catch (const Failure& failure) {
            reader.error(item, failure.what());
        }
    }
}

/// A stored scene outlives its layers, so this is one warning for a layer and not one for each value.
void warnOfLostLayers(Reader& reader, const SetWithValues& show) {
    std::set<std::string> known;
    for (const LayerDescription& layer : allParts(show).layers) known.insert(foldCase(layer.name));
    for (const SceneDescription& scene : show.scenes) {
        if (!scene.stored) continue;
        for (const Setting& setting : *scene.values) {
            const Address address = Address::parse(setting.address);
            if (address.section != Section::Layer || !known.insert(foldCase(address.owner)).second) continue;
            reader.warn({}, fmt::format("the scene '{}' sets a layer '{}', which the set file does not have; if it "
                                        "was renamed, rename it here too, or store the scene again",
                                        scene.name, address.owner));
        }
    }
}

/// A written scene that has a look's name takes the place of that look's own.
std::vector<SceneDescription> withScenesOfLooks(std::vector<SceneDescription> written,
                                                const std::vector<SceneDescription>& ofLooks) {
    for (const SceneDescription& scene : ofLooks) {
        if (!indexNamedInAnyCase(written, scene.name)) written.push_back(scene);
    }
    return written;
}

void readStoredScenes(Reader& setReader, const SetOptions& options, const std::string& firstAfterLooks, SetFile& set) {
    const Path file = storedScenesFile(setReader.file());
    Diagnostics forgiven;
    const bool isStrict = options.storedScenes == SetOptions::StoredScenes::FailIfDamaged;
    Diagnostics& diagnostics = isStrict ? setReader.diagnostics() : forgiven;
    const std::optional<StoredScenesFile> stored = loadStoredScenes(file, diagnostics, options);
    set.storedScenesAreDamaged = !stored;
    if (stored && !stored->scenes.empty()) {
        set.withoutStoredScenes = set.show;
        addStoredScenes(set.show, *stored, firstAfterLooks);
        legacy::keepScenesInClassicLooks(set);
    }
    Reader reader(file, diagnostics);
    warnOfLostLayers(reader, set.show);
    setReader.diagnostics().addAsWarnings(forgiven);
}

void readSavedPictures(Reader& reader, const Node* map, SetWithValues& show) {
    if (!reader.expectNamed(map, "`pictures`")) return;
    for (std::size_t at = 0; at < map->items.size(); ++at) {
        const Node& entry = map->items[at];
        if (!reader.expectMap(&entry, "a layer's picture", {"file", "item", "round"})) continue;
        show.pictures[nameInAddress(map->keys[at].text)] = {
            .file = reader.text(entry.find("file")).value_or(""),
            .item = reader.integer(entry.find("item"), {1, 1e6}).value_or(1),
            .round = reader.integer(entry.find("round"), {-1e9, 1e9}).value_or(0)};
    }
}

void readScenesOfSet(Reader& reader, const Node& root, const SetOptions& options, SetFile& set) {
    SetWithValues& show = set.show;
    if (options.storedScenes == SetOptions::StoredScenes::Inline) {
        show.scenes = readScenes(reader, root.find("scenes"), nullptr, options);
        return;
    }
    const Node* scenes = reader.limited(root, "scenes", kMaxScenes);
    const std::vector<SceneDescription> written = readScenes(reader, scenes, schemaOf(show).get(), options);
    show.scenes = withScenesOfLooks(written, show.scenes);
    if (show.scenes.size() > kMaxScenes)
        reader.error(*scenes, fmt::format("with those of its looks, the set has more than {} scenes", kMaxScenes));
    const auto first = std::ranges::find_if(show.scenes, [&](const SceneDescription& scene) {
        return !indexNamed(written, scene.name) || followsLooks(reader, scenes, shownName(scene));
    });
    readStoredScenes(reader, options, first != show.scenes.end() ? std::string(first->name) : "", set);
    checkFollowers(reader, scenes, show.scenes);
}

Path placeToSave(const Path& fileOrFolder) {
    std::error_code ignored;
    const Path path = std::filesystem::absolute(fileOrFolder, ignored).lexically_normal();
    const Path real = std::filesystem::weakly_canonical(path, ignored);
    const bool isShipped = liesIn(real, std::filesystem::weakly_canonical(dataFolder() / "sets", ignored));
    if (isShipped || path.parent_path() == stateFolder() / "drafts") return {};
    return isFolder(path) ? path / kSetOfFolder : path;
}

/// Whether portalvj saved that file, and a playlist in it shows the file's own folder.
bool isSavedShowOfItsFolder(const Path& file) {
    if (!hasEverHadOwnMark(file)) return false;
    Diagnostics ignored;
    const std::optional<Node> root = Reader(file, ignored).load();
    const Node* playlists = root ? root->find("playlists") : nullptr;
    const auto showsFolder = [](const Node& playlist) {
        const auto isFolder = [](const Node& item) { return item.text == "." || item.text == "./"; };
        return std::ranges::any_of(Reader::items(playlist.find("items")), isFolder);
    };
    return playlists != nullptr && std::ranges::any_of(playlists->items, showsFolder);
}

}  // namespace

Path savedSetOrFolder(const Path& fileOrFolder) {
    if (!isFolder(fileOrFolder)) return fileOrFolder;
    std::optional<std::pair<std::filesystem::file_time_type, Path>> newest;
    for (const std::string& name : yamlNamesIn(fileOrFolder)) {
        const Path file = fileOrFolder / (name + ".yaml");
        if (file.filename() != kSetOfFolder && (isKeptCopy(file) || !isSavedShowOfItsFolder(file))) continue;
        std::error_code ignored;
        newest = std::max(newest, std::optional(std::pair(std::filesystem::last_write_time(file, ignored), file)));
    }
    return newest ? newest->second : fileOrFolder;
}

std::vector<std::string> setKeys() {
    std::vector<std::string> keys = globalSections();
    keys.insert(keys.end(), {"version", "seed", "playlists", "layers", "look", "looks", "modulators", "macros",
                             "scenes", "mappings", "bindings", "pictures", "draft_of", "opens_in", "acts", "titles",
                             "rack", "palettes", "vary"});
    return keys;
}

// Each part may name those before it, so the schema is made anew as the set grows.
SetFile readSet(Reader& reader, const Node& root, const SetOptions& options) {
    SetFile set;
    SetWithValues& show = set.show;
    reader.expectMap(&root, "a set", setKeys());
    if (const std::optional<double> seed = reader.number(root.find("seed"), {-9e15, 9e15}))
        show.seed = static_cast<std::uint64_t>(static_cast<std::int64_t>(*seed));
    ShaderUseReader shaders(reader, options, show.settings);
    const Node* playlists = reader.limited(root, "playlists", kMaxPlaylists);
    if (reader.expectNamed(playlists, "`playlists`")) {
        for (std::size_t at = 0; at < playlists->items.size(); ++at) {
            show.playlists.push_back(readPlaylist(reader, playlists->keys[at], playlists->items[at], options, shaders));
            reportSameAddress(reader, playlists->keys[at], show.playlists);
        }
    }

    show.titles = readTitles(reader, reader.limited(root, "titles", kMaxTitles), options);
    show.palettes = readPalettes(reader, reader.limited(root, "palettes", kMaxPalettes));
    checkPaletteNames(reader, root, show);
    const Node* acts = reader.limited(root, "acts", kMaxActs);
    show.acts = readActs(reader, acts, show);
    if (!options.isLook) show.rack = shaders.readRack(root);

    std::shared_ptr<const Schema> schema = schemaOf(show);
    for (const std::string& section : globalSections()) {
        const std::vector<std::string> others =
            section == "master" ? std::vector<std::string>{"effects"} : std::vector<std::string>{};
        if (section == "mix") continue;
        readSettings(reader, root.find(section), "`" + section + "`", keysOfSection(section), others, *schema,
                     show.settings);
    }
    readMix(reader, root.find("mix"), *schema, shaders, show);
    // The file lists the effects of all its looks together.
    show.own.effects =
        shaders.readEffects(root.find("master"), "", kMaxEffects * (root.find("looks") != nullptr ? kMaxLooks : 1));
    for (std::size_t place = 0; place < show.own.effects.size(); ++place) show.own.effects[place].place = place;
    LooksOfParts looksOfParts;
    if (root.find("layers") == nullptr && root.find("looks") == nullptr)
        reader.error(root, "a set needs `layers`; write `layers: []` for none");
    for (const Node& layer : Reader::items(reader.limited(root, "layers", kMaxLayers)))
        readLayer(reader, layer, *schema, options, show, looksOfParts);
    bringInLooks(reader, reader.limited(root, "looks", kMaxLooks), options, set);
    readModulators(reader, reader.limited(root, "modulators", kMaxModulators), set, looksOfParts);
    readMacros(reader, root.find("macros"), *schemaOf(show), show.own.macros, show.settings);
    readOwnLook(reader, root.find("look"), show);
    finishLooks(reader, root, looksOfParts, show);
    readOwnVariables(reader, root.find("vary"), show);
    readSavedPictures(reader, root.find("pictures"), show);
    show.scene = reader.text(root.find("opens_in")).value_or("");
    if (const std::optional<std::string> original = reader.text(root.find("draft_of")))
        set.draftOf = reader.path(*original);
    readScenesOfSet(reader, root, options, set);
    if (options.storedScenes != SetOptions::StoredScenes::Inline) checkActs(reader, acts, show);
    schema = schemaOf(show);
    readMappings(reader, reader.limited(root, "mappings", kMaxMappings), *schema, set);
    for (Binding& binding : readBindings(reader, root.find("bindings"), schema.get()))
        set.bindings.push_back(std::move(binding));

    if (!looksNameTheirEffects(root)) {
        std::vector<std::string> bound;
        for (const Binding& binding : set.bindings) bound.push_back(binding.to);
        shareOutEffects(show, bound);
        if (set.withoutStoredScenes) shareOutEffects(*set.withoutStoredScenes, bound);
    }
    if (mostMasterEffects(set.written()) > kMaxEffects)
        reader.error(root, fmt::format("with those of a look, the whole picture has more than the limit of {} effects",
                                       kMaxEffects));
    return set;
}

Reader readerForSet(const Path& fileOrFolder, Diagnostics& diagnostics) {
    return {isFolder(fileOrFolder) ? fileOrFolder / "." : fileOrFolder, diagnostics};
}

std::optional<Node> loadFileOrFolder(Reader& reader) {
    if (reader.file().filename() != ".") return reader.load();
    const Path folder = reader.file().parent_path();
    if (const std::optional<std::string> text = folderSetText(folder, ".", Subfolders::No, reader.diagnostics()))
        return reader.parse(*text);
    reader.diagnostics().add(
        {.file = folder.string(), .position = {}, .message = "there are no pictures in this folder or its subfolders"});
    return std::nullopt;
}

SetFile loadSet(const Path& fileOrFolder, Diagnostics& diagnostics, const SetOptions& options) {
    Reader reader = readerForSet(fileOrFolder, diagnostics);
    const std::optional<Node> root = loadFileOrFolder(reader);
    if (!root) return {};
    const FileKind kind = kindOf(*root);
    // One key alone, such as `version`, is too little to call it another kind of file.
    if (kind == FileKind::Set || root->keys.size() == 1) {
        SetFile set = readSet(reader, *root, options);
        set.isSavedByProgram = hasOwnMark(fileOrFolder);
        set.placeToSave = placeToSave(set.draftOf.empty() ? fileOrFolder : set.draftOf);
        return set;
    }
    reader.error(*root, fmt::format("a set needs `layers`; this looks like a {0} file, which goes after --{0}",
                                    kind == FileKind::Venue ? "venue" : "mapping"));
    return {};
}

}  // namespace pvj
