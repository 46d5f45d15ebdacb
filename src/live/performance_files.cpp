// The part of Performance that follows its files while it plays.
#include "formats/mapping/mapping_file.hpp"
#include "live/performance.hpp"
#include "picture/media_names.hpp"

namespace pvj {
namespace {

/// For a glob or a single file, the folder that it will appear in.
Path watchableOf(const std::string& source) {
    const std::size_t wildcard = source.find_first_of("*?[");
    return wildcard == std::string::npos && !isMediaFile(source) ? Path(source)
                                                                 : Path(source.substr(0, wildcard)).parent_path();
}

/// Of pictures, only the folders are watched: a file that comes or goes changes its folder.
std::vector<Path> filesBehind(const SetFile& set, const Path& path, const std::vector<std::string>& references) {
    constexpr std::size_t kMaxFolders = 1000;
    std::set<std::string> folders;
    for (const PlaylistDescription& playlist : set.show.playlists) {
        for (const std::string& source : playlist.sources) folders.insert(watchableOf(source));
        for (const std::string& file : playlist.files) folders.insert(file.substr(0, file.rfind('/')));
    }
    std::vector<Path> paths(folders.begin(), folders.end());
    paths.resize(std::min(paths.size(), kMaxFolders));
    paths.insert(paths.end(), {path, learnedMappingFile()});
    paths.insert(paths.end(), set.mappingFiles.begin(), set.mappingFiles.end());
    paths.insert(paths.end(), references.begin(), references.end());
    return paths;
}

}  // namespace

void Performance::watchFiles() {
    std::vector<Path> setFiles = filesBehind(session_.set(), session_.path(), options_.mappings);
    setFiles.push_back(dataFolder() / "mappings");
    for (const Mapping& mapping : mappings_) {
        if (mapping.automatic || mapping.name == "keyboard")
            setFiles.push_back(dataFolder() / "mappings" / (mapping.name + ".yaml"));
    }
    {
        const std::scoped_lock lock(watchedMutex_);
        watchedSet_ = session_.path();
    }
    if (setWatcher_) return setWatcher_->watch(std::move(setFiles));
    setWatcher_ = std::make_unique<FileWatcher>(
        std::move(setFiles), [this] { reloadSet(); }, log_);
    venueWatcher_ = std::make_unique<FileWatcher>(
        std::vector{options_.venue, venueFiles_.adjustments},
        [this, file = options_.venue] {
            later([this, files = loadVenueOrFail(file, log_)] {
                useVenue(files);
                log_.info("reloaded the venue");
            });
        },
        log_);
}

void Performance::reloadSet() {
    std::unique_lock lock(watchedMutex_);
    const Path path = watchedSet_;
    lock.unlock();
    Diagnostics diagnostics;
    const SetFile set = loadSet(path, diagnostics);
    log_.report(diagnostics);
    if (diagnostics.hasErrors()) {
        // The mistake may be in a mapping that only this version names.
        later([this, extra = set.mappingFiles] {
            std::vector<Path> paths = filesBehind(session_.set(), session_.path(), options_.mappings);
            paths.insert(paths.end(), extra.begin(), extra.end());
            setWatcher_->watch(paths);
        });
        throw ReportedFailure(path.string() + " cannot be played as it is");
    }
    later([this, path, set, mappings = gatherMappingsOrFail(set, options_.mappings, log_)] {
        if (path != session_.path() || (!session_.differsFrom(set) && mappings == mappings_)) return;
        changeSession([this, set, mappings](SetSession& session) {
            session.reload(set);
            mappings_ = mappings;
            log_.info("reloaded " + session.path().string());
        });
    });
}

}  // namespace pvj
