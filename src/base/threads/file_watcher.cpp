#include "base/threads/file_watcher.hpp"

#include <utility>

namespace pvj {
namespace {

constexpr double kRoundSeconds = 0.1;
/// A folder that is being filled never settles, and is taken as it stands after this many rounds.
constexpr std::int64_t kMaxUnsettledRounds = 5;
constexpr double kStalledDiskSeconds = 2;

/// Until a path has been checked, its disk is not known, so paths are grouped by their folder.
std::string diskOf(const std::string& path, const std::optional<FileStatus>& status) {
    return status ? std::to_string(status->disk) : "folder " + Path(path).parent_path().string();
}

}  // namespace

void FileWatcher::Watch::setPaths(std::set<std::string> paths) {
    const std::scoped_lock lock(watcher_.mutex_);
    for (const std::string& path : paths_) {
        if (paths.contains(path)) continue;
        watcher_.paths_[path].watches.erase(this);
        if (watcher_.paths_[path].watches.empty()) watcher_.paths_.erase(path);
    }
    for (const std::string& path : paths) {
        Watched& watched = watcher_.paths_[path];
        const bool isNew = watched.watches.insert(this).second;
        if (isNew && watched.status) noteChange(Change::FirstCheck, watcher_.round_);
    }
    paths_ = std::move(paths);
}

FileWatcher::Change FileWatcher::Watch::takeChange() {
    const std::scoped_lock lock(watcher_.mutex_);
    return std::exchange(settled_, Change::None);
}

Revision FileWatcher::Watch::revision(const std::string& path) const {
    const std::scoped_lock lock(watcher_.mutex_);
    const auto found = watcher_.paths_.find(path);
    return found == watcher_.paths_.end() ? 0 : found->second.status.value_or(FileStatus{}).revision;
}

void FileWatcher::Watch::noteChange(Change change, std::int64_t round) {
    if (unsettled_ == Change::None) firstChangeRound_ = round;
    lastChangeRound_ = round;
    unsettled_ = std::max(unsettled_, change);
}

/// An editor may save in several steps, so a change counts once a later round has found nothing new.
void FileWatcher::Watch::settle(std::int64_t round) {
    const bool isQuiet = round > lastChangeRound_;
    if (!isQuiet && round - firstChangeRound_ < kMaxUnsettledRounds) return;
    settled_ = std::max(settled_, std::exchange(unsettled_, Change::None));
}

/// Returns the paths to check, by disk. A disk that has not answered the last round is left out.
std::map<std::string, std::vector<std::string>> FileWatcher::startRound(double now) {
    const std::scoped_lock lock(mutex_);
    std::map<std::string, std::vector<std::string>> byDisk;
    if (roundStartedAt_ && now - *roundStartedAt_ < kRoundSeconds) return byDisk;
    roundStartedAt_ = now;
    ++round_;
    for (auto& [disk, check] : running_) {
        if (now - check.startedAt < kStalledDiskSeconds || std::exchange(check.wasReported, true)) continue;
        log_.warn("the disk that holds " + check.firstPath + " does not answer; what is in memory plays on");
    }
    for (const auto& [path, watched] : paths_) {
        const std::string disk = diskOf(path, watched.status);
        if (!running_.contains(disk)) byDisk[disk].push_back(path);
    }
    for (const auto& [disk, paths] : byDisk) running_[disk] = {.startedAt = now, .firstPath = paths.front()};
    return byDisk;
}

void FileWatcher::poll(double now) {
    for (auto& entry : startRound(now)) {
        workers_.post(entry.first, [this, disk = entry.first, paths = std::move(entry.second), round = round_] {
            checkDisk(disk, paths, round);
        });
    }
}

void FileWatcher::checkDisk(const std::string& disk, const std::vector<std::string>& paths, std::int64_t round) {
    std::vector<FileStatus> statuses;
    statuses.reserve(paths.size());
    for (const std::string& path : paths) statuses.push_back(statusOf(path));

    const std::scoped_lock lock(mutex_);
    std::set<Watch*> checkedWatches;
    for (std::size_t index = 0; index < paths.size(); ++index) {
        const auto found = paths_.find(paths[index]);
        if (found == paths_.end()) continue;
        const std::optional<FileStatus> before = std::exchange(found->second.status, statuses[index]);
        for (Watch* watch : found->second.watches) {
            if (!before) watch->noteChange(Change::FirstCheck, round);
            if (before && before->revision != statuses[index].revision) watch->noteChange(Change::Changed, round);
            checkedWatches.insert(watch);
        }
    }
    for (Watch* watch : checkedWatches) watch->settle(round);
    if (running_[disk].wasReported) log_.info("the disk that holds " + paths.front() + " answers again");
    running_.erase(disk);
}

}  // namespace pvj
