#include "live/file_watcher.hpp"

#include "base/time.hpp"

namespace pvj {
namespace {

constexpr double kLookSeconds = 0.1;
/// A folder that is being filled never settles, and is taken as it stands after this many looks.
constexpr int kMaxUnsettledLooks = 5;

}  // namespace

FileWatcher::FileWatcher(std::vector<Path> paths, std::function<void()> onChange, Log& log)
    : onChange_(std::move(onChange)),
      log_(log),
      paths_(std::move(paths)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void FileWatcher::watch(std::vector<Path> paths) {
    const std::scoped_lock lock(mutex_);
    paths_ = std::move(paths);
}

void FileWatcher::saveUnseen(const Path& file, std::string_view bytes) {
    const std::scoped_lock lock(diskMutex_);
    saveInFolder(file, bytes);
    revisions_[file] = revisionOf(file);
}

bool FileWatcher::lookForChanges() {
    std::unique_lock pathsLock(mutex_);
    const std::vector<Path> paths = paths_;
    pathsLock.unlock();
    const std::scoped_lock lock(diskMutex_);
    std::map<Path, Revision> now;
    bool changed = false;
    for (const Path& path : paths) {
        const Revision revision = now[path] = revisionOf(path);
        changed = changed || (revisions_.contains(path) && revisions_[path] != revision);
    }
    revisions_ = std::move(now);
    return changed;
}

void FileWatcher::run(const std::stop_token& stop) {
    const std::string playsOn = "; the last good one plays on";
    for (int unsettled = 0; !stop.stop_requested(); sleepSeconds(kLookSeconds)) {
        if (lookForChanges() ? ++unsettled < kMaxUnsettledLooks : unsettled == 0) continue;
        unsettled = 0;
        try {
            onChange_();
        } catch (const ReportedFailure& failure) {
            log_.printOnly(failure.what() + playsOn);
        } catch (const std::exception& error) {
            log_.warn(error.what() + playsOn);
        }
    }
}

}  // namespace pvj
