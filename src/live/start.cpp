#include "live/start.hpp"

#include "base/fault_guard.hpp"
#include "formats/loading.hpp"
#include "formats/state/recent_paths.hpp"
#include "live/files/learned_file.hpp"
#include "live/files/live_venue.hpp"
#include "live/files/set_files.hpp"
#include "live/files/stored_scenes.hpp"
#include "session/set_and_file.hpp"
#include "show/set/adoption.hpp"

namespace pvj {
namespace {

LoadedSet loadOrFail(const Path& path, const PlayOptions& options, Log& log) {
    LoadedSet loaded = loadPlayableSet(path, options.mappings, options.setOptions);
    log.report(loaded.diagnostics);
    if (loaded.diagnostics.hasErrors()) throw Failure(path.string() + " cannot be played as it is");
    return loaded;
}

/// Takes up the crashed run. Returns false if its set no longer loads.
bool goOnFrom(Snapshot crashed, const PlayOptions& options, LoadedSet& loaded, Start& start, Log& log) {
    // Another set may have been opened from the panel before the crash.
    const Setup& before = crashed.setup;
    if (!isSameFile(before.live.path, loaded.path) &&
        !attempt(log, "", [&] { loaded = loadOrFail(before.live.path, options, log); }))
        return false;
    log.info("the last run did not end cleanly; going on from where it was");
    Setup& setup = start.setup;
    // The first reload then merges whatever has happened to the file since.
    setup.live = before.live;
    if (!crashed.canCompareFile) setup.live.file = asWrittenInFile(loaded.set, before.live.file->show);
    setup.cue = before.cue;
    setup.lanInPanel = before.lanInPanel;
    setup.isRemoteOnInPanel = before.isRemoteOnInPanel;
    setup.sending.servesRemote = options.remote || before.isRemoteOnInPanel;
    setup.sending.remoteKey = crashed.remoteKey;
    setup.unsavedScenes = before.unsavedScenes;
    // The options that the crashed run had are in its state already, and the performer may have moved on from them.
    std::vector<std::string> fresh = options.overrides;
    std::erase_if(fresh, [&](const std::string& text) { return std::ranges::count(before.overrides, text) > 0; });
    start.overrides.clear();
    attempt(log, "", [&] { start.overrides = readOverrides(fresh, Show(crashed.state)); });
    start.state = std::move(crashed.state);
    return true;
}

/// The desktop's icon goes back to the last set, so that an audience never sees the demo after a restart.
LoadedSet loadFirstSet(const PlayOptions& options, Log& log) {
    const bool wantsLast = options.welcomes && options.set.empty();
    const std::vector<Path> recent = wantsLast ? readRecentPaths(kRecentSets) : std::vector<Path>();
    try {
        if (!recent.empty()) return loadOrFail(findSet(recent.front()), options, log);
    } catch (const Failure& failure) {
        log.warn(std::string("the last set does not open: ") + failure.what());
    }
    return loadOrFail(findSet(options.set), options, log);
}

}  // namespace

Start startByHand(const PlayOptions& options, Log& log) {
    Start start;
    Setup& setup = start.setup;
    setup.sending = sendingOf(options);
    setup.venue = LiveVenue::loadAtStart(options.venue, log);
    venueOptionsOf(options);  // A wrong one is refused before any window opens.
    LoadedSet loaded = loadFirstSet(options, log);
    start.overrides = readOverrides(options.overrides, Show(loaded.set.show));
    setup.learned = LearnedFile::loadAtStart(log);
    setup.overrides = options.overrides;
    setup.live.file = asWrittenInFile(loaded.set);

    setup.crashStateName = CrashState::findFor(loaded.path, log);
    start.crashState = std::make_shared<CrashState>(setup.crashStateName, log);
    std::optional<Snapshot> crashed = start.crashState->recover();
    if (crashed && !goOnFrom(std::move(*crashed), options, loaded, start, log)) start.crashState->keepAsDraft();
    if (setup.sending.servesRemote && setup.sending.remoteKey.empty()) setup.sending.remoteKey = newRemoteKey();
    for (const SceneDescription& scene : prepareStoredScenes(loaded.path, loaded.set, log)) {
        if (!indexNamed(setup.unsavedScenes, scene.name)) setup.unsavedScenes.push_back(scene);
    }
    setup.live.path = std::filesystem::absolute(loaded.path).lexically_normal();
    setup.live.mappings = std::move(loaded.mappings);
    start.set = std::move(loaded.set.show);
    if (!options.record.empty())
        start.take = std::make_shared<TakeFile>(std::filesystem::absolute(options.record), log);
    return start;
}

Start startAgain(const PlayOptions& options, Setup setup, std::optional<ShowState> state, Log& log) {
    Start start{.setup = std::move(setup), .state = std::move(state)};
    start.crashState = std::make_shared<CrashState>(start.setup.crashStateName, log);
    if (start.state) {
        attachSets(*start.state, start.setup.sets);
        log.info("going on from where the show was");
    } else {
        start.crashState->keepAsDraftBeforeWriting();
        start.set = start.setup.live.file->show;
        adoptStoredScenes(start.set, {*start.setup.sets.at(0)});
        attempt(log, "", [&] { start.overrides = readOverrides(options.overrides, Show(start.set)); });
    }
    if (!options.record.empty())
        start.take = std::make_shared<TakeFile>(std::filesystem::absolute(options.record), log);
    return start;
}

}  // namespace pvj
