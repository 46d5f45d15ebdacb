#include "live/files/stored_scenes.hpp"

#include <fmt/core.h>

#include "base/fault_guard.hpp"
#include "base/named.hpp"
#include "base/system/system.hpp"
#include "formats/legacy/classic_looks.hpp"
#include "show/edits/addresses.hpp"
#include "show/set/adoption.hpp"

namespace pvj {
namespace {

std::string saveKeyOf(const Path& set) {
    return "the stored scenes of " + set.string();
}

Path rescueFileOf(const Path& scenesFile) {
    return stateFolder() / (fileKey(scenesFile) + ".unsaved-scenes");
}

/// What one save has to do.
struct ScenesJob {
    Path set;
    Shared<SetFile> setOnDisk;
    StoredScenesFile all;  ///< As this show has them.
    std::vector<SceneDescription> changes;
};

/// Reads the file, changes it and writes it, while no other show does. On a worker.
void mergeIntoFile(const Path& file, const ScenesJob& job, Log& log) {
    const FolderLock lock(file.parent_path());
    Diagnostics problems;
    std::optional<StoredScenesFile> stored = loadStoredScenes(file, problems, {.lookUp = SetOptions::lookUpNothing});
    if (!stored) setDamagedFileAside(file, log);
    if (!stored || !isThere(file)) stored = job.all;
    std::vector<SceneDescription>& scenes = stored->scenes;
    for (const SceneDescription& change : job.changes) {
        // A scene that only fills a gap here may be one that another show has stored.
        const bool fillsGap = change.stored && change.values->empty();
        if (fillsGap && indexNamed(scenes, change.name)) continue;
        putScene(scenes, change);
        stored->afterLooks.erase(change.name);
    }
    std::erase_if(scenes, [](const SceneDescription& scene) { return !scene.stored; });
    const auto placeInShow = [&all = job.all.scenes](const SceneDescription& scene) {
        return indexNamed(all, scene.name).value_or(all.size());
    };
    std::ranges::stable_sort(scenes, {}, placeInShow);
    stored->afterLooks.insert(job.all.afterLooks.begin(), job.all.afterLooks.end());
    SetWithValues needs = job.all.needs.value_or(SetWithValues{});
    if (stored->needs) adoptWhatIsMissing(needs, *stored->needs);
    stored->needs = partsThatScenesNeed(scenes, needs, job.setOnDisk->show);

    if (!scenes.empty()) return saveInFolder(file, storedScenesText(*stored));
    if (std::error_code error; isThere(file) && !std::filesystem::remove(file, error))
        throw Failure(fmt::format("cannot remove {}: {}", file.string(), error.message()));
}

void writeChanges(const ScenesJob& job, Log& log) {
    const Path file = storedScenesFile(job.set);
    try {
        mergeIntoFile(file, job, log);
    } catch (const Failure&) {
        StoredScenesFile rescued = job.all;
        std::erase_if(rescued.scenes,
                      [&job](const SceneDescription& scene) { return !indexNamed(job.changes, scene.name); });
        attempt(log, "", [&] { saveInFolder(rescueFileOf(file), storedScenesText(rescued)); });
        throw;
    }
    std::error_code ignored;
    std::filesystem::remove(rescueFileOf(file), ignored);
}

StoredScenesFile storedScenesOf(const SetSession& session, Side side) {
    SetWithValues set = session.show().describe(side);
    const Set& onDisk = session.file(side)->show;
    for (const auto& [name, savedName] : renamedLayers(set, onDisk)) renameLayer(set, name, savedName);
    return StoredScenesFile::of(set, onDisk);
}

/// Those that have come, changed or moved, and then those that have gone.
std::vector<SceneDescription> changesBetween(const std::vector<SceneDescription>& before,
                                             const std::vector<SceneDescription>& after) {
    std::vector<SceneDescription> changes;
    for (std::size_t index = 0; index < after.size(); ++index) {
        if (index >= before.size() || before[index] != after[index]) changes.push_back(after[index]);
    }
    for (const SceneDescription& scene : before) {
        if (!indexNamedInAnyCase(after, scene.name)) changes.push_back({.name = scene.name});
    }
    return changes;
}

}  // namespace

Saver::Ticket StoredScenes::lastSavedTicket() const {
    Saver::Ticket last = disk_.saver.nextTicket() - 1;
    for (const auto& [set, known] : sets_) {
        const Saver::Ticket saved = disk_.saver.savedTicket(saveKeyOf(set));
        if (saved < known.lastTicket) last = std::min(last, saved);
    }
    return last;
}

std::vector<SceneDescription> StoredScenes::changesSince(const Path& set, Saver::Ticket ticket) const {
    std::vector<SceneDescription> scenes;
    if (!sets_.contains(set)) return scenes;
    for (const Change& change : sets_.at(set).changes) {
        if (change.ticket > ticket) scenes.push_back(change.scene);
    }
    return scenes;
}

std::vector<SceneDescription> StoredScenes::unsavedChanges(const Path& set) const {
    return changesSince(set, disk_.saver.savedTicket(saveKeyOf(set)));
}

void StoredScenes::announceWhenSaved(const Path& set, std::size_t number) {
    sets_[set].announcements.emplace(sets_[set].lastTicket, number);
    announce(set, disk_.saver.savedTicket(saveKeyOf(set)));
}

void StoredScenes::announce(const Path& set, Saver::Ticket saved) {
    auto& waiting = sets_[set].announcements;
    for (; !waiting.empty() && waiting.begin()->first <= saved; waiting.erase(waiting.begin()))
        disk_.log.info(fmt::format("stored scene {}", waiting.begin()->second));
}

void StoredScenes::begin(const SetSession& session, Side side, const std::vector<SceneDescription>& unsaved) {
    const StoredScenesFile all = storedScenesOf(session, side);
    sets_[session.path(side)].scenes = all.scenes;
    save(session, side, all, unsaved);
}

void StoredScenes::follow(const SetSession& session, Side side) {
    const StoredScenesFile all = storedScenesOf(session, side);
    save(session, side, all, changesBetween(std::exchange(sets_[session.path(side)].scenes, all.scenes), all.scenes));
}

void StoredScenes::save(const SetSession& session, Side side, const StoredScenesFile& all,
                        const std::vector<SceneDescription>& changes) {
    if (changes.empty()) return;
    const Path& set = session.path(side);
    OfSet& known = sets_[set];
    known.lastTicket = disk_.saver.nextTicket();
    for (const SceneDescription& scene : changes) {
        auto same = std::ranges::find_if(known.changes,
                                         [&scene](const Change& change) { return change.scene.name == scene.name; });
        if (same == known.changes.end()) same = known.changes.emplace(same);
        *same = {.scene = scene, .ticket = known.lastTicket};
    }
    const ScenesJob job{.set = set, .setOnDisk = session.file(side), .all = all, .changes = unsavedChanges(set)};
    disk_.saver.save({.key = saveKeyOf(set),
                      .write = [job, &log = disk_.log] { writeChanges(job, log); },
                      .onSaved = [this, set](Saver::Ticket ticket) { announce(set, ticket); }});
}

void applySceneChanges(const std::vector<SceneDescription>& changes, const Set& written, Set& set) {
    for (const SceneDescription& change : changes) {
        const std::optional<std::size_t> index = indexNamed(written.scenes, change.name);
        if (change.stored || index) {
            putScene(set.scenes, change.stored ? change : written.scenes[*index]);
        } else {
            std::erase_if(set.scenes, [&change](const SceneDescription& scene) { return scene.name == change.name; });
        }
    }
}

std::vector<SceneDescription> prepareStoredScenes(const Path& path, SetFile& set, Log& log) {
    const Path file = storedScenesFile(path);
    if (set.storedScenesAreDamaged) attempt(log, "", [&] { setDamagedFileAside(file, log); });
    Diagnostics ignored;
    const std::optional<StoredScenesFile> rescued = loadStoredScenes(rescueFileOf(file), ignored);
    if (!rescued) attempt(log, "", [&] { setDamagedFileAside(rescueFileOf(file), log); });
    if (!rescued || rescued->scenes.empty()) return {};
    log.info("found scenes that the last run could not save");
    if (!set.withoutStoredScenes) set.withoutStoredScenes = set.show;
    addStoredScenes(set.show, *rescued);
    legacy::keepScenesInClassicLooks(set);
    return rescued->scenes;
}

}  // namespace pvj
