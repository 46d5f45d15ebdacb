#include "live/start.hpp"

#include "base/fault_guard.hpp"
#include "formats/loading.hpp"
#include "live/files/learned_file.hpp"
#include "live/files/live_venue.hpp"
#include "live/files/set_files.hpp"
#include "live/files/stored_scenes.hpp"

namespace pvj {
namespace {

LoadedSet loadOrFail(const Path& path, const PlayOptions& options, Log& log) {
    LoadedSet loaded = loadPlayableSet(path, options.mappings, options.setOptions);
    log.report(loaded.diagnostics);
    if (loaded.diagnostics.hasErrors()) throw Failure(path.string() + " cannot be played as it is");
    return loaded;
}

/// Another set may have been opened from the panel before the crash. False if that no longer loads.
bool loadRecoveredSet(const Path& path, const PlayOptions& options, LoadedSet& loaded, Log& log) {
    if (std::error_code ignored; std::filesystem::equivalent(path, loaded.path, ignored)) return true;
    return attempt(log, "", [&] { loaded = loadOrFail(path, options, log); });
}

}  // namespace

Start startByHand(const PlayOptions& options, Log& log) {
    Start start;
    Setup& setup = start.setup;
    setup.sending = sendingOf(options);
    setup.venue = LiveVenue::loadAtStart(options.venue, log);
    venueOptionsOf(options);  // A wrong one is refused before any window opens.
    LoadedSet loaded = loadOrFail(findSet(options.set), options, log);
    const ParameterStore store(schemaOf(loaded.set.show));
    start.overrides = readOverrides(options.overrides, store);
    setup.learned = LearnedFile::loadAtStart(log);
    setup.overrides = options.overrides;
    setup.crashStateName = CrashState::nameFor(loaded.path);

    start.crashState = std::make_shared<CrashState>(setup.crashStateName);
    std::optional<Snapshot> crashed = start.crashState->recover(log);
    if (crashed && !loadRecoveredSet(crashed->setup.setPath, options, loaded, log)) crashed.reset();
    setup.unsavedScenes = prepareStoredScenes(loaded.path, loaded.set, log);
    if (crashed) {
        log.info("the last run did not end cleanly; going on from where it was");
        start.state = std::move(crashed->state);
        setup.cue = crashed->setup.cue;
        setup.lanInPanel = crashed->setup.lanInPanel;
        setup.hasUnsavedWork = crashed->setup.hasUnsavedWork;
        for (const SceneDescription& scene : crashed->setup.unsavedScenes) putScene(setup.unsavedScenes, scene);
        // The options that the crashed run had are in its state already, and the performer may have moved on from them.
        std::vector<std::string> fresh = options.overrides;
        std::erase_if(fresh,
                      [&](const std::string& text) { return std::ranges::count(crashed->setup.overrides, text) > 0; });
        start.overrides = readOverrides(fresh, store);
    }
    setup.setPath = std::filesystem::absolute(loaded.path).lexically_normal();
    setup.set = std::move(loaded.set);
    setup.mappings = std::move(loaded.mappings);
    if (!options.record.empty())
        start.take = std::make_shared<TakeFile>(std::filesystem::absolute(options.record), log);
    return start;
}

Start startAgain(const PlayOptions& options, Setup setup, std::optional<ShowState> state, Log& log) {
    Start start{.setup = std::move(setup), .state = std::move(state)};
    start.crashState = std::make_shared<CrashState>(start.setup.crashStateName);
    if (start.state) {
        attachStructures(*start.state, start.setup.structure, start.setup.otherStructures);
        log.info("going on from where the show was");
    } else {
        const ParameterStore store(schemaOf(start.setup.set->show));
        attempt(log, "", [&] { start.overrides = readOverrides(options.overrides, store); });
    }
    if (!options.record.empty())
        start.take = std::make_shared<TakeFile>(std::filesystem::absolute(options.record), log);
    return start;
}

}  // namespace pvj
