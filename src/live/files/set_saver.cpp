#include "live/files/set_saver.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/set/own_mark.hpp"
#include "formats/set/set_writer.hpp"
#include "formats/set/stored_scenes_file.hpp"

namespace pvj {
namespace {

/// On a worker. Returns whether the stored scenes are in the set itself. `origin` is the set of a draft.
bool writeSet(const SetFile& set, const SavedSet& job, const Path& origin, bool mayReplace, Log& log) {
    const Path& file = job.file;
    if (!mayReplace && isThere(file)) throw SaveRefused(file.string() + " is there already, and was left as it is");
    if (isReadOnly(file)) throw SaveRefused(file.string() + " is read-only, and was left as it is; use Save as");
    SetTexts texts;
    try {
        texts = textsToSave(set, file);
    } catch (const Failure& failure) {
        throw SaveRefused(failure.what());
    }
    // A draft goes back to its own set, whose stored scenes may be newer than it.
    const bool isOtherSet = file != job.before && file != origin;
    const Path sideFile = storedScenesFile(file);
    if (isThere(file) && (file != job.before || !hasOwnMark(file))) {
        const Path copy = keepCopyBeside(file);
        log.info("kept the earlier text as " + copy.string());
        if (isOtherSet && isThere(sideFile)) std::filesystem::rename(sideFile, storedScenesFile(copy));
    }
    // Stored scenes that another set has left under this name would outrank this set's own.
    if (isOtherSet && isThere(sideFile))
        log.info("kept the scenes of an earlier set as " + setAside(sideFile, ".replaced").string());
    // The side file goes first, so that a set that is there has its scenes.
    if (texts.storedScenes) writeFileWhole(sideFile, *texts.storedScenes);
    writeFileWhole(file, withOwnMark(texts.set));
    return !texts.storedScenes;
}

}  // namespace

void SetSaver::save(const request::Save& wanted, const SetSession& session, Side side, const Asker& asker) {
    const SetFile& open = *session.file(side);
    const Path& file = open.placeToSave;
    if (file.empty())
        return replies_.add({asker, Reply::Outcome::NeedsFile, "this set has no file of its own, so it takes Save as"});
    if (wanted.hasConsent) consents_.insert(file);
    const bool isDraft = !open.draftOf.empty();
    const bool isWrittenByHand = !open.isSavedByProgram && file.filename() == session.path(side).filename();
    if ((isDraft || isWrittenByHand) && !consents_.contains(file)) {
        const std::string name = printable(file.filename().string());
        const std::string question =
            isDraft ? fmt::format(
                          "This draft came from {}. Save puts it there, and keeps a copy of that file beside it.", name)
                    : fmt::format(
                          "{} was written by hand. Save writes over it, and keeps a copy of your text and comments "
                          "beside it.",
                          name);
        return replies_.add({asker, Reply::Outcome::NeedsConsent, question});
    }
    saveAs({.file = file, .mayReplace = true}, session, side, asker);
}

void SetSaver::saveAs(const request::SaveAs& wanted, const SetSession& session, Side side, const Asker& asker) {
    pendingFile_ = wanted.file;
    // Of two decks of one set, it is the live one that the set opens with.
    SetFile set = session.current(session.hasTwoSets() ? side : Side::Live);
    const Path origin = std::exchange(set.draftOf, {});
    const auto result = std::make_shared<SavedSet>(
        SavedSet{.before = session.path(side), .file = wanted.file, .moment = session.moment(), .saved = set.show});
    const auto write = [set, result, origin, mayReplace = wanted.mayReplace, options = options_, &log = disk_.log] {
        result->holdsStoredScenes = writeSet(set, *result, origin, mayReplace, log);
        Diagnostics reportedByTheReload;
        result->readBack = loadSet(result->file, reportedByTheReload, options);
    };
    // A save that this one has taken the place of gets the same reply.
    const auto replyUpTo = [this, result](Saver::Ticket ticket, Reply reply) {
        if (pendingFile_ == result->file && ticket == waiting_.rbegin()->first) pendingFile_.clear();
        for (; !waiting_.empty() && waiting_.begin()->first <= ticket; waiting_.erase(waiting_.begin())) {
            reply.asker = waiting_.begin()->second;
            replies_.add(reply);
        }
    };
    const auto onSaved = [this, result, replyUpTo](Saver::Ticket ticket) {
        disk_.log.info("saved " + result->file.string());
        replyUpTo(ticket, {});
        saved_.push_back(std::move(*result));
    };
    const auto onRefused = [replyUpTo](Saver::Ticket ticket, const std::string& reason) {
        replyUpTo(ticket, {.asker = {}, .outcome = Reply::Outcome::Refused, .reason = reason});
    };
    waiting_.emplace(disk_.saver.nextTicket(), asker);
    disk_.saver.save({.key = "the set", .write = write, .onSaved = onSaved, .onRefused = onRefused});
}

}  // namespace pvj
