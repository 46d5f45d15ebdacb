#include "live/saved_state.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>

namespace pvj {
namespace {

namespace fs = std::filesystem;
constexpr double kSaveSeconds = 0.5;
/// A state that has played this long is not what crashes the show.
constexpr double kProvenSeconds = 10;
constexpr std::uintmax_t kMaxAttempts = 3;
constexpr std::chrono::hours kStale{12};

}  // namespace

SavedState::SavedState(const Path& set, Log& log) : log_(log), worker_(std::make_unique<Worker>(log)) {
    std::error_code ignored;
    fs::create_directories(stateFolder(), ignored);
    const std::string stem = stateFolder() / fileKey(fs::weakly_canonical(fs::absolute(set), ignored));
    attempts_ = stem + ".attempts";
    lock_ = open(attempts_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    if (lock_ < 0)
        log.warn("cannot write to " + stateFolder().string() + ", so the show cannot be recovered after a crash");
    if (lock_ >= 0 && flock(lock_, LOCK_EX | LOCK_NB) == 0) file_ = stem + ".yaml";
}

SavedState::~SavedState() {
    worker_.reset();
    if (lock_ >= 0) close(lock_);
}

std::optional<Snapshot> SavedState::recover() {
    std::error_code error;
    const fs::file_time_type savedAt = fs::last_write_time(file_, error);
    if (error || fs::file_time_type::clock::now() - savedAt > kStale) return std::nullopt;
    // The file's length counts the starts from this state that did not last.
    if (fs::file_size(attempts_, error) >= kMaxAttempts) {
        log_.warn("the saved state keeps ending in a crash; starting from the set file");
        fs::resize_file(attempts_, 0, error);
        fs::remove(file_, error);
        return std::nullopt;
    }
    std::ofstream(attempts_, std::ios::app) << '.';
    Diagnostics diagnostics;
    std::optional<Snapshot> snapshot;
    try {
        snapshot = readSnapshot(readFile(file_, yaml::kMaxBytes), file_, diagnostics);
    } catch (const Failure& failure) {
        log_.warn(file_.string() + ": " + failure.what());
    }
    if (!snapshot) log_.warn("the saved state is damaged; starting from the set file");
    const bool editedSince =
        snapshot && !fs::is_directory(snapshot->path, error) && fs::last_write_time(snapshot->path, error) > savedAt;
    if (editedSince) log_.info("the set has been edited since the crash; starting from the file");
    return editedSince ? std::nullopt : snapshot;
}

void SavedState::keep(const Show& show, const Path& path, double now) {
    if (file_.empty() || now - savedAt_ < kSaveSeconds) return;
    savedAt_ = now;
    if (!startedAt_) startedAt_ = now;
    worker_->post("state", [file = file_, snapshot = snapshotOf(show, path)]() mutable {
        snapshot.path = fs::absolute(snapshot.path);
        try {
            writeFileWhole(file, snapshotText(snapshot));
        } catch (const Failure&) {
            // Its own words name a new temporary file each time, and would fill the log.
            throw Failure("cannot save " + file.string() + "; a crash would return to the last state that was saved");
        }
    });
    if (proven_ || now - *startedAt_ < kProvenSeconds) return;
    proven_ = true;
    worker_->post("proven", [attempts = attempts_] { fs::resize_file(attempts, 0); });
}

void SavedState::discard() {
    if (file_.empty()) return;
    worker_->post("state", [file = std::exchange(file_, {}), attempts = attempts_] {
        fs::remove(file);
        fs::resize_file(attempts, 0);
    });
}

}  // namespace pvj
