#include "app/file_watcher.hpp"

#include <map>

#include "base/time.hpp"

namespace pvj {
namespace {

constexpr double kLookSeconds = 0.1;
/// A folder that is being filled never settles, and is taken as it stands after this many looks.
constexpr int kMostUnsettledLooks = 5;

using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

Stamp stampOf(const Path& path) {
    std::error_code missingIsAStampToo;
    return {std::filesystem::last_write_time(path, missingIsAStampToo),
            std::filesystem::file_size(path, missingIsAStampToo)};
}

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

void FileWatcher::run(const std::stop_token& stop) {
    std::map<Path, Stamp> stamps;
    for (int unsettled = 0; !stop.stop_requested(); sleepSeconds(kLookSeconds)) {
        std::unique_lock lock(mutex_);
        const std::vector<Path> paths = paths_;
        lock.unlock();
        std::map<Path, Stamp> now;
        bool changed = false;
        for (const Path& path : paths) {
            const Stamp& stamp = now[path] = stampOf(path);
            changed = changed || (stamps.contains(path) && stamps[path] != stamp);
        }
        stamps = std::move(now);
        if (changed ? ++unsettled < kMostUnsettledLooks : unsettled == 0) continue;
        unsettled = 0;
        try {
            onChange_();
        } catch (const std::exception& error) {
            log_.warn(std::string(error.what()) + "; the last good one plays on");
        }
    }
}

}  // namespace pvj
