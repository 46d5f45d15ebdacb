#include "live/files/learned_file.hpp"

#include "base/fault_guard.hpp"
#include "formats/mapping/binding_writer.hpp"
#include "formats/mapping/mapping_file.hpp"

namespace pvj {
namespace {

constexpr const char* kLearnedSaveKey = "the learned controls";

Path learnedPath() {
    return configFolder() / "learned.yaml";
}

/// Nothing if it is damaged. Learned bindings serve every set, so they are read without one.
std::optional<Mapping> readLearned(Diagnostics& warnings) {
    Diagnostics problems;
    Mapping mapping = isThere(learnedPath()) ? loadMapping(learnedPath(), nullptr, problems) : Mapping{};
    warnings.addAsWarnings(problems);
    if (problems.hasErrors()) return std::nullopt;
    mapping.name = "learned";
    return mapping;
}

}  // namespace

LearnedFile::LearnedFile(Disk& disk) : disk_(disk), watch_(disk.watcher), reader_(disk.log, disk.mode) {
    watch_.setPaths({learnedPath()});
}

Mapping LearnedFile::loadAtStart(Log& log) {
    Diagnostics warnings;
    const std::optional<Mapping> learned = readLearned(warnings);
    log.report(warnings);
    if (!learned) attempt(log, "", [&log] { setDamagedFileAside(learnedPath(), log); });
    return learned.value_or(Mapping{.name = "learned"});
}

void LearnedFile::save(const Mapping& learned) {
    const auto write = [learned, &log = disk_.log] {
        if (Diagnostics ignored; !readLearned(ignored)) setDamagedFileAside(learnedPath(), log);
        saveInFolder(learnedPath(), learnedMappingText(learned));
    };
    lastChange_ = disk_.saver.save({.key = kLearnedSaveKey, .write = write});
}

std::optional<Mapping> LearnedFile::takeReloaded() {
    if (const FileWatcher::Change change = watch_.takeChange(); change != FileWatcher::Change::None) {
        reader_.postLatest("", [this, change, savedBefore = disk_.saver.savedTicket(kLearnedSaveKey)] {
            Diagnostics warnings;
            const std::optional<Mapping> learned = readLearned(warnings);
            if (change == FileWatcher::Change::Changed) disk_.log.report(warnings);
            if (learned) readings_.post({.learned = *learned, .savedBefore = savedBefore}, 0);
        });
    }
    std::optional<Mapping> newest;
    for (Reading& reading : readings_.collect().items) {
        if (reading.savedBefore >= lastChange_) newest = std::move(reading.learned);
    }
    return newest;
}

}  // namespace pvj
