#include "live/files/crash_state.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>

#include "base/fault_guard.hpp"
#include "formats/legacy/version_1.hpp"
#include "formats/legacy/version_2.hpp"
#include "live/files/drafts.hpp"
#include "session/set_session.hpp"

namespace pvj {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::hours kStale{12};
constexpr std::size_t kMaxStateBytes = std::size_t{2} << 30U;

std::string nameFor(const Path& set) {
    std::error_code ignored;
    return fileKey(fs::weakly_canonical(fs::absolute(set), ignored));
}

}  // namespace

std::string CrashState::findFor(const Path& set, Log& log) {
    const std::string ownName = nameFor(set);
    const bool hasOwn = CrashState(ownName, log).isLeftOver();
    std::string found = ownName;
    for (const std::string& name : isFolder(stateFolder()) ? yamlNamesIn(stateFolder()) : std::vector<std::string>{}) {
        CrashState other(name, log);
        if (name == ownName || !other.isLeftOver()) continue;
        attempt(log, "a saved state cannot be read: ", [&] {
            if (!hasOwn && found == ownName && isSameFile(other.read().setup.live.path, set)) found = name;
        });
        if (found == name) continue;
        other.keepAsDraft();
        if (other.isStale()) other.discard();
    }
    return found;
}

CrashState::CrashState(const std::string& name, Log& log)
    : name_(name),
      log_(log),
      file_(stateFolder() / (name + ".yaml")),
      attempts_(stateFolder() / (name + ".attempts")),
      drafted_(stateFolder() / (name + ".drafted")),
      keyFile_(stateFolder() / (name + ".key")) {}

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

bool CrashState::isLeftOver() {
    return isThere(file_) && attempt(log_, "", [this] { lock(); }) && hasLock_;
}

bool CrashState::isStale() const {
    std::error_code ignored;
    return fs::file_time_type::clock::now() - fs::last_write_time(file_, ignored) > kStale;
}

Snapshot CrashState::read() const {
    const std::string text = readFile(file_, kMaxStateBytes);
    const auto textOfSetup = [](const Path& name) { return readFile(stateFolder() / name.filename(), kMaxStateBytes); };
    Snapshot snapshot;
    if (!text.starts_with('{')) {
        Diagnostics diagnostics;
        std::optional<legacy::Version1State> old = legacy::readVersion1State(text, file_, diagnostics);
        if (!old) throw Failure(diagnostics.sorted().back().message);
        snapshot = {.setup = {.live = {.path = old->setPath}, .sets = setsOf(old->state)}, .state = old->state};
    } else if (versionOfLine(text) == 2) {
        snapshot.setup = legacy::readVersion2Setup(textOfSetup(legacy::setupFileOfVersion2(text)));
        snapshot.state = legacy::readVersion2State(text, snapshot.setup.sets).show;
    } else {
        StateLine line = readState(text);
        snapshot = {.setup = readSetup(textOfSetup(line.setupFile)), .state = std::move(line.state)};
        attachSets(snapshot.state, snapshot.setup.sets);
        return snapshot;
    }
    snapshot.canCompareFile = false;
    return snapshot;
}

/// Empty if there is none, or if it is damaged.
std::string CrashState::readKey() const {
    std::string key;
    std::ifstream(keyFile_) >> key;
    return isRemoteKey(key) ? key : "";
}

void CrashState::writeKey(const std::string& key) {
    if (writtenKey_ == key) return;
    // The old one goes first, so that a key that has been renewed does not come back even if the disk is full.
    std::error_code ignored;
    fs::remove(keyFile_, ignored);
    if (!key.empty()) writePrivateFile(keyFile_, key + "\n");
    writtenKey_ = key;
}

void CrashState::keepAsDraft() {
    if (isThere(drafted_) || !isLeftOver()) return;
    const bool isKept = attempt(log_, "the work of a crashed run cannot become a draft: ", [this] {
        const Snapshot snapshot = read();
        History history;
        SetSession session(snapshot.state, snapshot.setup, history);
        session.close();
        std::vector<DisplacedWork> all = session.takeDisplacedWork();
        if (all.empty() && !snapshot.setup.unsavedScenes.empty()) all.push_back({session.current(), session.path()});
        auto time = std::chrono::file_clock::to_sys(fs::last_write_time(file_));
        for (DisplacedWork& work : all)
            Drafts::write(std::move(work.set), work.path, time += std::chrono::milliseconds(1), log_);
        writeFileWhole(drafted_, "");
    });
    if (!isKept) attempt(log_, "", [this] { setAsideWhole(); });
}

/// With its setup, which the next save would delete.
void CrashState::setAsideWhole() {
    for (const Path& setup : setupFiles())
        fs::rename(setup, stateFolder() / ("damaged-" + setup.filename().string() + ".damaged"));
    setDamagedFileAside(file_, log_);
}

std::optional<Snapshot> CrashState::recover() {
    if (!isLeftOver()) return std::nullopt;
    Snapshot snapshot;
    std::error_code error;
    const bool keepsCrashing = fs::file_size(attempts_, error) >= kMaxRecoveryAttempts;
    std::ofstream(attempts_, std::ios::app) << '.';
    try {
        snapshot = read();
    } catch (const Failure& failure) {
        log_.warn(fmt::format("the saved state is damaged ({}); starting from the set file", failure.what()));
        attempt(log_, "", [this] { setAsideWhole(); });
        return std::nullopt;
    }
    snapshot.remoteKey = readKey();
    const Path& set = snapshot.setup.live.path;
    const bool isSetEdited = !isFolder(set) && fs::last_write_time(set, error) > fs::last_write_time(file_, error);
    if (!keepsCrashing && !isSetEdited && !isStale()) return snapshot;

    if (keepsCrashing) log_.warn("the saved state keeps ending in a crash; starting from the set file");
    if (isSetEdited) log_.info("the set has been edited since the crash; starting from the file");
    keepAsDraft();
    discard();
    return std::nullopt;
}

std::vector<Path> CrashState::setupFiles() const {
    std::vector<Path> files;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(stateFolder(), ignored)) {
        const std::string name = entry.path().filename();
        // A kill in mid-save leaves a temporary file, whose name goes on after the ending.
        if (name.starts_with(name_ + ".") && name.find(".setup", name_.size()) != std::string::npos)
            files.push_back(entry.path());
    }
    return files;
}

void CrashState::removeSetupsBut(const std::string& kept) const {
    std::error_code ignored;
    for (const Path& file : setupFiles()) {
        if (file.filename() != kept) fs::remove(file, ignored);
    }
}

// The setup is written first, under a name of its own, and the old one goes last. So at every moment the state file
// names a setup that is whole and that belongs to it.
void CrashState::write(const Snapshot& snapshot, bool hasLasted) {
    if (!lock()) return;
    if (std::exchange(keepsDraftFirst_, false)) keepAsDraft();
    writeKey(snapshot.remoteKey);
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
    std::error_code ignored;
    if (hasNewSetup) {
        removeSetupsBut(setupFile_);
        fs::remove(drafted_, ignored);
    }
    if (hasLasted && fs::file_size(attempts_, ignored) > 0) fs::resize_file(attempts_, 0, ignored);
}

void CrashState::discard() {
    if (!hasLock_) return;
    std::error_code ignored;
    fs::remove(file_, ignored);
    fs::remove(keyFile_, ignored);
    writtenKey_.reset();
    fs::remove(drafted_, ignored);
    removeSetupsBut("");
    fs::resize_file(attempts_, 0, ignored);
}

}  // namespace pvj
