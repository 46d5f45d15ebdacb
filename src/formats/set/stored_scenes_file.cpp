#include "formats/set/stored_scenes_file.hpp"

#include "formats/set/scenes.hpp"
#include "formats/set/set_writer.hpp"
#include "show/set/adoption.hpp"

namespace pvj {
namespace {

/// The parts may name others that only the set has, which is nobody's mistake. So nothing here is reported.
std::optional<SetWithValues> readNeeds(const Path& file, const yaml::Node* node, SetOptions options) {
    if (node == nullptr) return std::nullopt;
    Diagnostics ignored;
    Reader reader(file, ignored, yaml::kOwnFileLimits);
    options.storedScenes = SetOptions::StoredScenes::Inline;
    return readSet(reader, *node, options).show;
}

/// The next scene that came with a look, or empty if there is none. With no name, it is the first of the looks that a
/// folder's show has gained since files did not name one.
std::string lookAfter(const std::string& look, const Set& set) {
    const auto start = std::ranges::find(set.scenes, look.empty() ? "starter" : look, &SceneDescription::name);
    if (start == set.scenes.end()) return "";
    const auto next = std::find_if(start + 1, set.scenes.end(), [&set](const SceneDescription& scene) {
        return set.lookNamed(scene.name) != nullptr;
    });
    return next == set.scenes.end() || (look.empty() && next->name != "rift") ? "" : next->name;
}

}  // namespace

StoredScenesFile StoredScenesFile::of(const SetWithValues& current, const Set& saved) {
    StoredScenesFile file;
    std::string lastLook;
    for (const SceneDescription& scene : current.scenes) {
        if (current.lookNamed(scene.name) != nullptr) lastLook = scene.name;
        if (!scene.stored) continue;
        file.scenes.push_back(scene);
        if (!lastLook.empty()) file.afterLooks[scene.name] = lastLook;
    }
    file.needs = partsThatScenesNeed(file.scenes, current, saved);
    return file;
}

Path storedScenesFile(const Path& set) {
    std::error_code ignored;
    const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(set), ignored);
    const bool isShipped = std::filesystem::equivalent(real.parent_path(), dataFolder() / "sets", ignored);
    if (isShipped || std::filesystem::is_directory(real, ignored))
        return configFolder() / "scenes" / (fileKey(isShipped ? real.filename() : real) + ".yaml");
    return Path(real).replace_extension(".scenes.yaml");
}

std::optional<StoredScenesFile> loadStoredScenes(const Path& file, Diagnostics& diagnostics,
                                                 const SetOptions& options) {
    if (!isThere(file)) return StoredScenesFile{};
    // Two shows may each fill the file with scenes of their own.
    constexpr std::size_t kMaxStoredScenes = 4 * kMaxScenes;
    const std::size_t errorsBefore = diagnostics.errorCount();
    Reader reader(file, diagnostics, yaml::kOwnFileLimits);
    const std::optional<yaml::Node> root = reader.load();
    if (!root || !reader.expectMap(&*root, "a file of stored scenes", {"version", "scenes", "needs"}))
        return std::nullopt;
    const yaml::Node* scenes = reader.limited(*root, "scenes", kMaxStoredScenes);
    StoredScenesFile stored{.scenes = readScenes(reader, scenes, nullptr),
                            .needs = readNeeds(file, root->find("needs"), options)};
    for (SceneDescription& scene : stored.scenes) {
        scene.stored = true;
        if (followsLooks(reader, scenes, shownName(scene)))
            stored.afterLooks[scene.name] =
                reader.text(scenes->find(shownName(scene))->find("after_look")).value_or("");
    }
    if (diagnostics.errorCount() > errorsBefore) return std::nullopt;
    return stored;
}

std::string storedScenesText(const StoredScenesFile& stored) {
    yaml::Node root = yaml::Node::map();
    root.add("version", "1");
    yaml::Node scenes = scenesNode(stored.scenes);
    for (std::size_t index = 0; index < stored.scenes.size(); ++index) {
        const auto after = stored.afterLooks.find(stored.scenes[index].name);
        if (after == stored.afterLooks.end()) continue;
        scenes.items[index].add("follows_looks", "true");
        if (!after->second.empty()) scenes.items[index].add("after_look", after->second);
    }
    root.add("scenes", std::move(scenes));
    if (stored.needs) root.add("needs", setNode({.show = *stored.needs}, {}));
    return "# Scenes stored live. portalvj rewrites this file: edits are kept, comments are not.\n" +
           yaml::write(root) + "\n";
}

// Scenes that were stored before a folder's show had its looks keep their numbers, since pads recall them by number.
void addStoredScenes(SetWithValues& set, const StoredScenesFile& stored, const std::string& firstAfterLooks) {
    for (const SceneDescription& scene : stored.scenes) {
        const auto after = stored.afterLooks.find(scene.name);
        if (indexNamedInAnyCase(set.scenes, scene.name)) {
            putScene(set.scenes, scene);
            continue;
        }
        const std::string before = after == stored.afterLooks.end() ? firstAfterLooks : lookAfter(after->second, set);
        set.scenes.insert(std::ranges::find(set.scenes, before, &SceneDescription::name), scene);
    }
    if (stored.needs) adoptWhatIsMissing(set, *stored.needs);
}

}  // namespace pvj
