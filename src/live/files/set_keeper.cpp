#include "live/files/set_keeper.hpp"

#include "formats/set/new_set.hpp"
#include "formats/state/take_writer.hpp"
#include "session/set_and_file.hpp"

namespace pvj {

SetKeeper::SetKeeper(SetSession& session, const PlayOptions& options,
                     const std::vector<SceneDescription>& unsavedScenes, Replies& replies, Disk& disk)
    : session_(session),
      replies_(replies),
      log_(disk.log),
      files_(options.mappings, options.setOptions, disk),
      saver_(options.setOptions, replies, disk),
      drafts_(disk),
      folders_(disk),
      shaderHeaders_(disk),
      storedScenes_(disk) {
    if (session.hasTwoSets()) storedScenes_.begin(session, Side::Cue, {});
    storedScenes_.begin(session, Side::Live, unsavedScenes);
    followSession();
}

void SetKeeper::followSession() {
    for (DisplacedWork& work : session_.takeDisplacedWork()) {
        if (!work.reason.empty()) log_.warn(work.reason);
        drafts_.keep(std::move(work.set), work.path);
    }
    const Show& show = session_.show();
    const std::size_t decks = show.hasCue() ? 2 : 1;
    const bool hasSameSets = followedSets_.size() == decks && followedSets_.front().isSameObject(show.set()) &&
                             followedSets_.back().isSameObject(show.set(show.hasCue() ? Side::Cue : Side::Live));
    if (hasSameSets && followedPath_ == session_.path()) return;
    if (std::exchange(followedPath_, session_.path()) != session_.path())
        files_.follow(session_.path(), *session_.file());

    followedSets_.clear();
    std::vector<PlaylistDescription> playlists;
    for (const Side side : session_.sides()) {
        std::ranges::copy(followedSets_.emplace_back(show.set(side))->playlists, std::back_inserter(playlists));
        if (side == Side::Live || session_.hasTwoSets()) storedScenes_.follow(session_, side);
    }
    folders_.follow(playlists);
    shaderHeaders_.follow(followedSets_);
}

void SetKeeper::takeSaved() {
    for (const SavedSet& saved : saver_.takeSaved()) {
        session_.noteSaved(saved);
        if (Drafts::isDraft(saved.before) && saved.before != saved.file) drafts_.remove(saved.before);
    }
}

void SetKeeper::followFiles(PictureLoader& loader, double outputAspect) {
    takeSaved();
    followSession();
    if (std::optional<LoadedSet> loaded = files_.takeReloaded()) {
        // The show's own save is no edit, and the performer may have gone on since.
        const bool isOwnSave = loaded->set.isSavedByProgram && saver_.isSaving(loaded->path);
        if (!isOwnSave && session_.reload(loaded->set, loaded->mappings))
            log_.info("reloaded " + session_.path().string());
    }
    for (const PlaylistDescription& playlist : folders_.takeChanged()) session_.useSources(playlist);
    followSession();
    if (shaderHeaders_.takeChange()) session_.useHeaders(shaderHeaders_.headers());
    if (std::optional<LoadedSet> loaded = files_.takeOpened()) takeOpened(std::move(*loaded));
    if (opening_ && opening_->trial) continueOpening(loader, outputAspect);
    followSession();
}

void SetKeeper::beginOpening(Side side, const Asker& asker) {
    if (opening_) replies_.add({opening_->asker, Reply::Outcome::Refused, "another set was opened instead"});
    opening_ = Opening{.asker = asker, .side = side};
}

void SetKeeper::openNew(const request::NewSet& wanted, Side side, const Asker& asker) {
    beginOpening(side, asker);
    files_.open(
        ownFolder(), [wanted] { return writeNewSet(wanted.name, wanted.hasShippedLooks); },
        storedScenes_.lastSavedTicket());
}

void SetKeeper::open(const Path& fileOrFolder, Side side, const Asker& asker) {
    beginOpening(side, asker);
    files_.open(
        fileOrFolder, [fileOrFolder] { return savedSetOrFolder(fileOrFolder); }, storedScenes_.lastSavedTicket());
    if (fileOrFolder == drafts_.offered()) drafts_.decline(false);
}

void SetKeeper::takeOpened(LoadedSet loaded) {
    if (!opening_) return;
    const std::vector<Diagnostic> problems = loaded.diagnostics.sorted();
    if (const auto error = std::ranges::find_if(problems, &Diagnostic::isError); error != problems.end())
        return replies_.refuse(std::exchange(opening_, std::nullopt)->asker,
                               loaded.path.string() + " cannot be played as it is: " + error->message);
    opening_->trial.emplace(seeded(loaded.set.show));
    opening_->loaded = std::move(loaded);
}

void SetKeeper::continueOpening(PictureLoader& loader, double outputAspect) {
    NotingLoader noting(loader);
    opening_->trial->advance({.seconds = 0, .outputAspect = outputAspect}, noting);
    if (noting.isWaiting()) return;

    const Opening opening = *std::exchange(opening_, std::nullopt);
    const LoadedSet& loaded = *opening.loaded;
    if (opening.side == Side::Cue && !session_.show().hasCue())
        return replies_.refuse(opening.asker, "the cue is off, so " + loaded.path.string() + " was not opened in it");
    SetWithValues set = loaded.set.show;
    set.seed = opening.trial->set()->seed;
    const std::vector<SceneDescription> newer = storedScenes_.changesSince(loaded.path, loaded.scenesTicket);
    applySceneChanges(newer, loaded.set.written(), set);
    session_.open(set, {.path = loaded.path, .file = asWrittenInFile(loaded.set), .mappings = loaded.mappings},
                  opening.side);
    storedScenes_.begin(session_, opening.side, newer.empty() ? loaded.rescuedScenes : std::vector<SceneDescription>{});
    log_.info("opened " + loaded.path.string());
    replies_.done(opening.asker);
}

void SetKeeper::finish() {
    takeSaved();
    session_.close();
    followSession();
}

}  // namespace pvj
