#include "live/files/stored_scenes.hpp"

#include <fmt/core.h>

#include "base/fault_guard.hpp"
#include "base/named.hpp"
#include "base/system/system.hpp"
#include "formats/set/scenes.hpp"

namespace pvj {
namespace {

std::string saveKeyOf(const Path& set) {
    return "the stored scenes of " + set.string();
}

Path rescueFileOf(const Path& scenesFile) {
    return stateFolder() / (fileKey(scenesFile) + ".unsaved-scenes");
}

/// Reads the file, changes it and writes it, while no other show does. On a worker.
void mergeIntoFile(const Path& file, const std::vector<SceneDescription>& changes,
                   const std::vector<SceneDescription>& all, Log& log) {
    const FolderLock lock(file.parent_path());
    Diagnostics problems;
    std::optional<std::vector<SceneDescription>> scenes = loadStoredScenes(file, problems);
    if (!scenes) setDamagedFileAside(file, log);
    if (!isThere(file)) scenes = all;
    for (const SceneDescription& change : changes) {
        // A scene that only fills a gap here may be one that another show has stored.
        const bool fillsGap = change.stored && change.values->empty();
        if (!fillsGap || !indexNamed(*scenes, change.name)) putScene(*scenes, change);
    }
    const auto placeInShow = [&all](const SceneDescription& scene) {
        return indexNamed(all, scene.name).value_or(all.size());
    };
    std::ranges::stable_sort(*scenes, {}, placeInShow);
    if (std::ranges::any_of(*scenes, &SceneDescription::stored)) return saveInFolder(file, storedScenesText(*scenes));
    if (std::error_code error; isThere(file) && !std::filesystem::remove(file, error))
        throw Failure(fmt::format("cannot remove {}: {}", file.string(), error.message()));
}

void writeChanges(const Path& set, const std::vector<SceneDescription>& changes,
                  const std::vector<SceneDescription>& all, Log& log) {
    const Path file = storedScenesFile(set);
    try {
        mergeIntoFile(file, changes, all, log);
    } catch (const Failure&) {
        attempt(log, "", [&] { saveInFolder(rescueFileOf(file), storedScenesText(changes)); });
        throw;
    }
    std::error_code ignored;
    std::filesystem::remove(rescueFileOf(file), ignored);
}

}  // namespace

Saver::Ticket StoredScenes::savedTicket(const Path& set) const {
    return disk_.saver.savedTicket(saveKeyOf(set));
}

std::vector<SceneDescription> StoredScenes::changesSince(const Path& set, Saver::Ticket ticket) const {
    std::vector<SceneDescription> scenes;
    if (!sets_.contains(set)) return scenes;
    for (const Change& change : sets_.at(set).changes) {
        if (change.ticket > ticket) scenes.push_back(change.scene);
    }
    return scenes;
}

void StoredScenes::announceWhenSaved(const Path& set, std::size_t number) {
    sets_[set].announcements.emplace(disk_.saver.nextTicket(), number);
}

void StoredScenes::announce(const Path& set, Saver::Ticket saved) {
    auto& waiting = sets_[set].announcements;
    for (; !waiting.empty() && waiting.begin()->first <= saved; waiting.erase(waiting.begin()))
        disk_.log.info(fmt::format("stored scene {}", waiting.begin()->second));
}

void StoredScenes::save(const Path& set, const std::vector<SceneDescription>& changes,
                        const std::vector<SceneDescription>& all) {
    if (changes.empty()) return;
    std::vector<Change>& known = sets_[set].changes;
    for (const SceneDescription& scene : changes) {
        auto same =
            std::ranges::find_if(known, [&scene](const Change& change) { return change.scene.name == scene.name; });
        if (same == known.end()) same = known.emplace(same);
        *same = {.scene = scene, .ticket = disk_.saver.nextTicket()};
    }
    disk_.saver.save({.key = saveKeyOf(set),
                      .write = [set, unsaved = changesSince(set, savedTicket(set)), all,
                                &log = disk_.log] { writeChanges(set, unsaved, all, log); },
                      .onSaved = [this, set](Saver::Ticket ticket) { announce(set, ticket); }});
}

void applySceneChanges(const std::vector<SceneDescription>& changes, SetFile& set) {
    for (const SceneDescription& change : changes) {
        const std::optional<std::size_t> written = indexNamed(set.writtenScenes, change.name);
        if (change.stored) {
            putScene(set.show.scenes, change);
        } else if (written) {
            putScene(set.show.scenes, set.writtenScenes[*written]);
        } else {
            std::erase_if(set.show.scenes,
                          [&change](const SceneDescription& scene) { return scene.name == change.name; });
        }
    }
}

std::vector<SceneDescription> prepareStoredScenes(const Path& path, const SetFile& set, Log& log) {
    const Path file = storedScenesFile(path);
    if (set.storedScenesAreDamaged) attempt(log, "", [&] { setDamagedFileAside(file, log); });
    Diagnostics ignored;
    const std::optional<std::vector<SceneDescription>> rescued = loadStoredScenes(rescueFileOf(file), ignored);
    if (!rescued) attempt(log, "", [&] { setDamagedFileAside(rescueFileOf(file), log); });
    if (rescued && !rescued->empty()) log.info("found scenes that the last run could not save");
    return rescued.value_or(std::vector<SceneDescription>{});
}

}  // namespace pvj
