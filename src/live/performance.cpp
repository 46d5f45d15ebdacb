#include "live/performance.hpp"

#include "base/named.hpp"
#include "base/overloaded.hpp"
#include "live/files/save_as.hpp"

namespace pvj {
namespace {

SetFile withUnsavedScenes(const Setup& setup) {
    SetFile set = *setup.set;
    applySceneChanges(setup.unsavedScenes, set);
    return set;
}

}  // namespace

Performance::Performance(const PlayOptions& options, const Start& start, Disk& disk)
    : disk_(disk),
      session_(withUnsavedScenes(start.setup), start.setup.setPath),
      controller_(disk.log, 0),
      overrides_(start.setup.overrides),
      crashStateName_(start.setup.crashStateName),
      setFiles_(options.mappings, options.setOptions, disk),
      folders_(disk),
      shaderHeaders_(disk),
      storedScenes_(disk),
      learnedFile_(disk),
      venue_(options, start.setup.venue, disk),
      layerFinder_(disk.log, disk.mode) {
    if (start.state) session_.restore(*start.state);
    controller_.setMappings(start.setup.mappings);
    controller_.setLearned(start.setup.learned);
    controller_.setFeedbackPort(venue().feedbackPort);
    setFiles_.follow(session_.path(), *session_.set());
    folders_.follow(show().structure()->playlists);
    shaderHeaders_.follow(*show().structure());
    storedScenes_.save(session_.path(), start.setup.unsavedScenes, show().structure()->scenes);
    for (const Command& command : commandsFor(start.overrides, show().store())) apply(command, false);
    if (start.take) record(start.take);
}

void Performance::apply(const Command& command, bool isUndoStep) {
    if (recorder_) recorder_->add(command, show().store());
    const std::optional<std::size_t> storedNumber = session_.apply(command, isUndoStep);
    if (!storedNumber) return;
    storedScenes_.announceWhenSaved(session_.path(), *storedNumber);
    saveChangedScenes();
}

void Performance::saveChangedScenes() {
    const std::vector<SceneDescription>& scenes = show().structure()->scenes;
    std::vector<SceneDescription> changes;
    for (const std::string& name : session_.takeChangedScenes()) {
        const std::optional<std::size_t> index = indexNamed(scenes, name);
        changes.push_back(index ? scenes[*index] : SceneDescription{.name = name});
    }
    storedScenes_.save(session_.path(), changes, scenes);
}

// Every change that may replace the show goes through here. A held button knows its parameter by an id of the old
// show, so it is let go by address in the new one.
void Performance::changeShow(const std::function<void()>& change) {
    const std::vector<Setting> releases = patchbay().pendingReleases(show().store());
    const int generation = session_.generation();
    change();
    if (session_.generation() == generation) return;
    if (recorder_) recorder_->add(show().capture());
    controller_.useNewShow(show().store());
    for (const Command& command : commandsFor(releases, show().store())) apply(command);
    folders_.follow(show().structure()->playlists);
    shaderHeaders_.follow(*show().structure());
    saveChangedScenes();
}

void Performance::useBindings(const Shared<std::vector<Mapping>>& mappings, const Mapping& learned) {
    if (mappings == patchbay().mappings() && learned == patchbay().learned()) return;
    releaseControls(0);
    controller_.setLearned(learned);
    controller_.setMappings(mappings);
    ++bindingChanges_;
}

void Performance::reload(LoadedSet loaded) {
    const int before = controlsGeneration();
    applySceneChanges(storedScenes_.changesSince(loaded.path, loaded.scenesTicket), loaded.set);
    changeShow([&] { session_.reload(loaded.set); });
    useBindings(std::move(loaded.mappings), patchbay().learned());
    if (controlsGeneration() != before) disk_.log.info("reloaded " + session_.path().string());
}

void Performance::continueOpening(PictureLoader& loader, double outputAspect) {
    NotingLoader noting(loader);
    opening_->trial.advance({.seconds = 0, .outputAspect = outputAspect}, noting);
    if (noting.isWaiting()) return;

    Opening opening = *std::exchange(opening_, std::nullopt);
    LoadedSet& loaded = opening.loaded;
    applySceneChanges(loaded.rescuedScenes, loaded.set);
    applySceneChanges(storedScenes_.changesSince(loaded.path, loaded.scenesTicket), loaded.set);
    changeShow([&] { session_.open(loaded.set, loaded.path, opening.trial.structure()->seed); });
    useBindings(std::move(loaded.mappings), patchbay().learned());
    setFiles_.follow(loaded.path, loaded.set);
    if (storedScenes_.changesSince(loaded.path, 0).empty())
        storedScenes_.save(loaded.path, loaded.rescuedScenes, show().structure()->scenes);
    disk_.log.info("opened " + loaded.path.string());
}

void Performance::followFiles(PictureLoader& loader, double outputAspect) {
    if (std::optional<LoadedSet> loaded = setFiles_.takeReloaded(storedScenes_.savedTicket(session_.path())))
        reload(std::move(*loaded));
    for (const PlaylistDescription& playlist : folders_.takeChanged())
        changeShow([&] { session_.useSources(playlist); });
    if (shaderHeaders_.takeChange()) changeShow([this] { session_.useHeaders(shaderHeaders_.headers()); });
    if (const std::optional<Mapping> learned = learnedFile_.takeReloaded())
        useBindings(patchbay().mappings(), *learned);
    venue_.followFiles();
    controller_.setFeedbackPort(venue().feedbackPort);
    for (const FoundLayer& found : foundLayers_.collect().items) {
        if (found.set == session_.path()) edit(found.addition);
    }
    if (std::optional<LoadedSet> loaded = setFiles_.takeOpened()) {
        Show trial(seeded(loaded->set.show));
        opening_ = Opening{.loaded = std::move(*loaded), .trial = std::move(trial)};
    }
    if (opening_) continueOpening(loader, outputAspect);
}

void Performance::edit(const ShowEdit& change) {
    const std::size_t layersBefore = show().layers().size();
    changeShow([&] { session_.edit(change); });
    if (show().layers().size() > layersBefore) apply({.target = {show().layers().back().id("select")}});
}

void Performance::findLayerFiles(const Path& fileOrFolder) {
    layerFinder_.post(fileOrFolder, [this, fileOrFolder, set = session_.path()] {
        FoundMedia found = findMedia(fileOrFolder);
        for (const std::string& message : found.leftOut) disk_.log.warnOnce(message);
        std::vector<std::string> files = std::move(found.files);
        if (files.empty()) throw Failure("there are no pictures directly in " + fileOrFolder.string());
        if (files.size() > kMaxPlaylistFiles)
            throw Failure(fileOrFolder.string() + " has more files than a playlist may");
        foundLayers_.post({.addition = {.item = fileOrFolder, .files = std::move(files)}, .set = set}, 0);
    });
}

/// Null only ends the take that is running.
void Performance::record(std::shared_ptr<TakeFile> file) {
    if (recorder_) recorder_->finish();
    recorder_.reset();
    if (file) recorder_.emplace(std::move(file), disk_).add(show().capture());
}

void Performance::handle(const ShowRequest& request, double now) {
    const Overloaded handlers{
        [&](const request::SetValue& set) {
            const std::optional<Target> target = show().store().resolve(set.address);
            if (target) apply({.target = *target, .value = set.value, .glide = set.glide}, set.isUndoStep);
        },
        [&](const request::Checkpoint&) { session_.checkpoint(); },
        [&](const request::Undo&) { changeShow([this] { session_.undo(); }); },
        [&](const request::Redo&) { changeShow([this] { session_.redo(); }); },
        [&](const request::Edit& wanted) { edit(wanted.change); },
        [&](const request::AddLayerOf& add) { findLayerFiles(add.fileOrFolder); },
        [&](const request::OpenSet& open) {
            setFiles_.open(open.fileOrFolder, storedScenes_.savedTicket(open.fileOrFolder));
        },
        [&](const request::SaveAs& save) { saveSetAs(session_.current(), save.file, save.mayReplace, disk_); },
        [&](const request::AdjustVenue& adjust) { venue_.adjust(adjust.before, adjust.after); },
        [&](const request::Learn& learn) {
            if (!controller_.learn(learn.address, show().store())) controller_.cancelLearning();
        },
        [&](const request::Unbind& unbind) {
            controller_.forget([&unbind](const Binding& binding) { return binding == unbind.binding; }, context(now));
        },
        [&](const request::ToggleRecording&) {
            record(recorder_ ? nullptr : std::make_shared<TakeFile>(timestampedFile(".take"), disk_.log));
        },
    };
    std::visit(handlers, request);
}

void Performance::finishInput(double now) {
    controller_.finishInput(context(now));
    if (!controller_.takeLearnedChange()) return;
    learnedFile_.save(patchbay().learned());
    ++bindingChanges_;
}

const FramePlan& Performance::advance(const FrameInput& input, PictureLoader& loader) {
    if (!recorder_) return session_.show().advance(input, loader);
    NotingLoader noting(loader);
    const FramePlan& plan = session_.show().advance(input, noting);
    if (plan.sound) recorder_->add(input.audio.sound);
    recorder_->add(input, noting.missing());
    return plan;
}

Outbox Performance::finish() {
    record(nullptr);
    return controller_.switchLightsOff();
}

ShowView Performance::view() const {
    ShowView view(session_, controller_);
    view.venue = venue();
    if (recorder_) view.recording = recorder_->file();
    view.failedSaves = disk_.saver.failures();
    return view;
}

Snapshot Performance::snapshot() const {
    const Path& path = session_.path();
    return {.setup = {.setPath = path,
                      .structure = show().structure(),
                      .set = session_.set(),
                      .mappings = patchbay().mappings(),
                      .learned = patchbay().learned(),
                      .venue = venue_.files(),
                      .overrides = overrides_,
                      .unsavedScenes = storedScenes_.changesSince(path, storedScenes_.savedTicket(path)),
                      .crashStateName = crashStateName_},
            .state = show().capture()};
}

}  // namespace pvj
