#include "live/files/crash_state.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>

#include "base/fault_guard.hpp"
#include "formats/state/version_1.hpp"
#include "live/files/saver.hpp"

namespace pvj {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::hours kStale{12};
constexpr std::size_t kMaxStateBytes = std::size_t{2} << 30U;

}  // namespace

std::string CrashState::nameFor(const Path& set) {
    std::error_code ignored;
    return fileKey(fs::weakly_canonical(fs::absolute(set), ignored));
}

CrashState::CrashState(const std::string& name)
    : name_(name), file_(stateFolder() / (name + ".yaml")), attempts_(stateFolder() / (name + ".attempts")) {}

CrashState::~CrashState() {
    if (lockDescriptor_ >= 0) close(lockDescriptor_);
}

/// False while another show has it. Throws Failure if the folder cannot be written to.
bool CrashState::lock() {
    if (lockDescriptor_ < 0) {
        std::error_code reportedByTheOpen;
        fs::create_directories(stateFolder(), reportedByTheOpen);
        lockDescriptor_ = open(attempts_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    }
    if (lockDescriptor_ < 0) throw Failure("cannot write to " + stateFolder().string());
    hasLock_ = hasLock_ || flock(lockDescriptor_, LOCK_EX | LOCK_NB) == 0;
    return hasLock_;
}

Snapshot CrashState::read() const {
    const std::string text = readFile(file_, kMaxStateBytes);
    Snapshot snapshot;
    if (text.starts_with('{')) {
        StateLine line = readState(text);
        snapshot.setup = readSetup(readFile(stateFolder() / Path(line.setupFile).filename(), kMaxStateBytes));
        snapshot.state = std::move(line.state);
        attachStructures(snapshot.state, snapshot.setup.structure, snapshot.setup.otherStructures);
        return snapshot;
    }
    Diagnostics diagnostics;
    std::optional<Version1State> old = readVersion1State(text, file_, diagnostics);
    if (!old) throw Failure(diagnostics.sorted().back().message);
    snapshot.setup.setPath = old->setPath;
    snapshot.setup.structure = old->state.structure;
    snapshot.state = std::move(old->state);
    return snapshot;
}

std::optional<Snapshot> CrashState::recover(Log& log) {
    std::error_code error;
    const fs::file_time_type savedAt = fs::last_write_time(file_, error);
    if (error || fs::file_time_type::clock::now() - savedAt > kStale) return std::nullopt;
    if (!attempt(log, "", [this] { lock(); }) || !hasLock_) return std::nullopt;
    if (fs::file_size(attempts_, error) >= kMaxRecoveryAttempts) {
        log.warn("the saved state keeps ending in a crash; starting from the set file");
        discard();
        return std::nullopt;
    }
    std::ofstream(attempts_, std::ios::app) << '.';

    Snapshot snapshot;
    try {
        snapshot = read();
    } catch (const Failure& failure) {
        log.warn(fmt::format("the saved state is damaged ({}); starting from the set file", failure.what()));
        attempt(log, "", [&] { setDamagedFileAside(file_, log); });
        return std::nullopt;
    }
    const Path& set = snapshot.setup.setPath;
    if (!isFolder(set) && fs::last_write_time(set, error) > savedAt) {
        log.info("the set has been edited since the crash; starting from the file");
        return std::nullopt;
    }
    return snapshot;
}

void CrashState::removeSetupsBut(const std::string& kept) const {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(stateFolder(), ignored)) {
        const std::string name = entry.path().filename();
        // A kill in mid-save leaves a temporary file, whose name goes on after the ending.
        const bool isOurs = name.starts_with(name_ + ".") && name.find(".setup", name_.size()) != std::string::npos;
        if (isOurs && name != kept) fs::remove(entry.path(), ignored);
    }
}

// The setup is written first, under a name of its own, and the old one goes last. So at every moment the state file
// names a setup that is whole and that belongs to it.
void CrashState::write(const Snapshot& snapshot, bool hasLasted) {
    if (!lock()) return;
    const bool hasNewSetup = writtenSetup_ != snapshot.setup || !isThere(stateFolder() / setupFile_);
    std::string setupFile = setupFile_;
    if (hasNewSetup) {
        const std::string text = setupText(snapshot.setup);
        setupFile = fmt::format("{}.{:016x}.setup", name_, std::hash<std::string>()(text));
        saveInFolder(stateFolder() / setupFile, text + "\n");
    }
    writeFileWhole(file_, stateText({.state = snapshot.state, .setupFile = setupFile}) + "\n");
    writtenSetup_ = snapshot.setup;
    setupFile_ = setupFile;
    if (hasNewSetup) removeSetupsBut(setupFile_);
    if (std::error_code ignored; hasLasted && fs::file_size(attempts_, ignored) > 0)
        fs::resize_file(attempts_, 0, ignored);
}

void CrashState::discard() {
    if (!hasLock_) return;
    std::error_code ignored;
    fs::remove(file_, ignored);
    removeSetupsBut("");
    fs::resize_file(attempts_, 0, ignored);
}

}  // namespace pvj
