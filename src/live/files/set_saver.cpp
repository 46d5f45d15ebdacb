#include "live/files/set_saver.hpp"

#include "formats/set/own_mark.hpp"
#include "formats/set/scenes.hpp"
#include "formats/set/set_writer.hpp"

namespace pvj {
namespace {

/// On a worker. Returns whether the stored scenes are in the set itself.
bool writeSet(const SetSaver::Job& job) {
    using Replacing = SetSaver::Replacing;
    const Path& file = job.file;
    if (job.replacing == Replacing::Never && isThere(file))
        throw SaveRefused(file.string() + " is there already, and was left as it is");
    if (job.replacing == Replacing::OwnFile && isThere(file) && !hasOwnMark(file))
        throw SaveRefused(file.string() + " was written or edited by hand, and was left as it is; use Save as");
    SetTexts texts;
    try {
        texts = textsToSave(job.set, file);
    } catch (const Failure& failure) {
        throw SaveRefused(failure.what());
    }
    // The side file goes first, so that a set that is there has its scenes. One of another set would hide them.
    const Path sideFile = storedScenesFile(file);
    if (file != job.before && isThere(sideFile)) setAside(sideFile);
    if (texts.storedScenes) writeFileWhole(sideFile, *texts.storedScenes);
    writeFileWhole(file, withOwnMark(texts.set));
    return !texts.storedScenes;
}

}  // namespace

void SetSaver::save(Job job) {
    pendingFile_ = job.file;
    const auto result = std::make_shared<SavedSet>(
        SavedSet{.before = job.before, .file = job.file, .moment = job.moment, .scenes = job.set.show.scenes});
    const auto write = [held = std::move(job), result, options = options_] {
        result->holdsStoredScenes = writeSet(held);
        Diagnostics reportedByTheReload;
        result->readBack = loadSet(held.file, reportedByTheReload, options);
    };
    const auto onSaved = [this, result](Saver::Ticket) {
        disk_.log.info("saved " + result->file.string());
        if (pendingFile_ == result->file) pendingFile_.clear();
        saved_.push_back(std::move(*result));
    };
    disk_.saver.save({.key = "the set", .write = write, .onSaved = onSaved});
}

}  // namespace pvj
