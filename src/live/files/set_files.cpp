#include "live/files/set_files.hpp"

#include <future>

#include "formats/mapping/mapping_file.hpp"
#include "live/files/stored_scenes.hpp"

namespace pvj {
namespace {

Path shippedMappingFile(const std::string& name) {
    return dataFolder() / "mappings" / (name + ".yaml");
}

/// The default keys, and the profile of each device that is known by name.
std::vector<Mapping> standingMappings(Diagnostics& diagnostics) {
    std::vector<Mapping> mappings;
    for (const std::string& name : shippedMappingNames()) {
        Mapping mapping = loadMapping(shippedMappingFile(name), nullptr, diagnostics);
        mapping.automatic = !mapping.device.part.empty();
        if (mapping.automatic || name == "keyboard") mappings.push_back(std::move(mapping));
    }
    return mappings;
}

std::vector<Path> filesOf(const SetFile& set) {
    std::vector<Path> files = set.mappingFiles;
    files.insert(files.end(), set.lookFiles.begin(), set.lookFiles.end());
    return files;
}

std::set<std::string> shippedMappingPaths() {
    std::set<std::string> paths{dataFolder() / "mappings"};
    for (const std::string& name : shippedMappingNames()) paths.insert(shippedMappingFile(name));
    return paths;
}

}  // namespace

LoadedSet loadPlayableSet(const Path& path, const std::vector<std::string>& mappingOptions, const SetOptions& options) {
    LoadedSet loaded{.path = path};
    loaded.set = loadSet(path, loaded.diagnostics, options);
    if (loaded.diagnostics.hasErrors()) return loaded;
    loaded.mappings = standingMappings(loaded.diagnostics);
    loaded.mappings.insert(loaded.mappings.end(), loaded.set.mappings.begin(), loaded.set.mappings.end());
    const std::shared_ptr<const Schema> schema = schemaOf(loaded.set.show);
    for (const std::string& option : mappingOptions)
        loaded.mappings.push_back(
            loadMapping(shippedMapping(option).value_or(option), schema.get(), loaded.diagnostics));
    loaded.mappings.push_back({.name = std::string(kMappingOfSet), .bindings = loaded.set.bindings});
    return loaded;
}

SetFiles::SetFiles(std::vector<std::string> mappingOptions, SetOptions options, Disk& disk)
    : mappingOptions_(std::move(mappingOptions)),
      options_(std::move(options)),
      log_(disk.log),
      watch_(disk.watcher),
      lookUps_(disk.log, disk.mode),
      readers_(disk.log, disk.mode) {}

void SetFiles::follow(const Path& path, const SetFile& set) {
    path_ = path;
    watch(filesOf(set));
}

void SetFiles::watch(const std::vector<Path>& otherFiles) {
    std::set<std::string> paths = shippedFiles_;
    paths.insert(path_);
    paths.insert(otherFiles.begin(), otherFiles.end());
    paths.insert(mappingOptions_.begin(), mappingOptions_.end());
    watch_.setPaths(std::move(paths));
}

// The pictures may be on other disks than the set, and one of those may have stalled. So each look-up is a job of
// its own, which the reader waits for only so long. What it does not learn in time, the playlists' own scans bring
// later. Once one look-up has timed out, the others get less time, since they are probably on the same disk.
SetOptions SetFiles::withTimeLimit() {
    using std::chrono::milliseconds;
    SetOptions limited = options_;
    limited.lookUp = [this, limit = std::make_shared<milliseconds>(500)](const Path& item, Subfolders subfolders) {
        const auto task = std::make_shared<std::packaged_task<FoundMedia()>>(
            [this, item, subfolders] { return options_.lookUp(item, subfolders); });
        std::future<FoundMedia> found = task->get_future();
        lookUps_.postLatest(item, [task] { (*task)(); });
        if (found.wait_for(*limit) == std::future_status::ready) return found.get();
        *limit = milliseconds(50);

        return FoundMedia{.isKnown = false};
    };
    return limited;
}

std::optional<LoadedSet> SetFiles::takeReloaded() {
    // A change that comes during a reading stays with the watch until that has ended.
    const FileWatcher::Change change = readers_.isBusy(path_) ? FileWatcher::Change::None : watch_.takeChange();
    if (change != FileWatcher::Change::None) {
        readers_.post(path_, [this, path = path_, change] {
            Reading reading{.loaded = loadPlayableSet(path, mappingOptions_, withTimeLimit()),
                            .wasAskedFor = change == FileWatcher::Change::Changed,
                            .shippedFiles = shippedMappingPaths()};
            reloaded_.post(std::move(reading), 0);
        });
    }
    std::optional<LoadedSet> newest;
    for (Reading& reading : reloaded_.collect().items) {
        const LoadedSet& loaded = reading.loaded;
        if (loaded.path != path_) continue;
        shippedFiles_ = std::move(reading.shippedFiles);
        // The mistake may be in a mapping that only this version of the set names, or an input that a shader still
        // lacks.
        const bool isBroken = loaded.diagnostics.hasErrors();
        std::vector<Path> others = filesOf(loaded.set);
        if (isBroken)
            forEachShader(loaded.set.show,
                          [&others](const ShaderUse& use, const ShaderPlace&) { others.emplace_back(use.file); });
        watch(others);
        if (reading.wasAskedFor || isBroken) log_.report(loaded.diagnostics);
        if (isBroken) {
            log_.printOnly(path_.string() + " cannot be played as it is; the last good one plays on");
        } else {
            newest = std::move(reading.loaded);
        }
    }
    return newest;
}

void SetFiles::open(const Path& queue, std::function<Path()> findSet, Saver::Ticket scenesTicket) {
    readers_.post(queue, [this, queue, findSet = std::move(findSet), scenesTicket, count = ++openings_] {
        LoadedSet loaded{.path = queue};
        try {
            loaded = loadPlayableSet(findSet(), mappingOptions_, options_);
        } catch (const Failure& failure) {
            loaded.diagnostics.add({.file = queue.string(), .position = {}, .message = failure.what()});
        }
        loaded.scenesTicket = scenesTicket;
        if (!loaded.diagnostics.hasErrors()) loaded.rescuedScenes = prepareStoredScenes(loaded.path, loaded.set, log_);
        opened_.post({count, std::move(loaded)}, 0);
    });
}

std::optional<LoadedSet> SetFiles::takeOpened() {
    for (auto& [count, loaded] : opened_.collect().items) {
        if (count != openings_) continue;
        log_.report(loaded.diagnostics);
        return std::move(loaded);
    }
    return std::nullopt;
}

}  // namespace pvj
