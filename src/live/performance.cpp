#include "live/performance.hpp"

#include "base/named.hpp"
#include "base/overloaded.hpp"
#include "show/overlays.hpp"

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
      sending_(start.setup.sending),
      setFiles_(options.mappings, options.setOptions, disk),
      setSaver_(options.setOptions, disk),
      drafts_(disk),
      folders_(disk),
      shaderHeaders_(disk),
      storedScenes_(disk),
      learnedFile_(disk),
      venue_(options, start.setup.venue, start.setup.lanInPanel, disk),
      mediaFinder_(disk) {
    if (start.state) session_.restore(*start.state, start.setup);
    if (start.setup.cue) cueMappings_ = start.setup.cue->mappings;
    controller_.setMappings(start.setup.mappings);
    controller_.setLearned(start.setup.learned);
    controller_.setFeedbackPort(venue().feedbackPort);
    setFiles_.follow(session_.path(), *session_.set());
    followStructures();
    storedScenes_.save(session_.path(), start.setup.unsavedScenes, show().structure()->scenes);
    sendSettings(start.overrides, show(), *this);
    // What the command line sets is not the performer's work.
    if (!start.state) session_.abandonWork();
    if (start.take) record(start.take);
}

void Performance::apply(const Command& command, bool isUndoStep) {
    const bool dropsOtherSet = session_.hasTwoSets() && command.target == Target{GlobalKey("/cue/on").index} &&
                               show().store().coerce(command.target, command.value) == Value(0.0);
    if (dropsOtherSet && show().number("/cue/on") != 0) keepDraft(Side::Cue);
    if (recorder_) recorder_->add(command, show());
    const bool hadCue = show().hasCue();
    const std::optional<std::size_t> storedNumber = session_.apply(command, isUndoStep);
    if (show().hasCue() && !hadCue) {
        for (const Patchbay::Patch& patch : patchbay().patches()) patch.response.releaseInCue(context(0));
    }
    if (!storedNumber) return;
    storedScenes_.announceWhenSaved(session_.path(command.target.side), *storedNumber);
    saveChangedScenes();
}

void Performance::saveChangedScenes() {
    for (const Side side : session_.sides()) {
        const std::vector<SceneDescription>& scenes = show().look(side).structure()->scenes;
        std::vector<SceneDescription> changes;
        for (const std::string& name : session_.takeChangedScenes(side)) {
            const std::optional<std::size_t> index = indexNamed(scenes, name);
            changes.push_back(index ? scenes[*index] : SceneDescription{.name = name});
        }
        storedScenes_.save(session_.path(side), changes, scenes);
    }
}

void Performance::followStructures() {
    std::vector<Shared<ShowStructure>> structures;
    std::vector<PlaylistDescription> playlists;
    for (const Side side : session_.sides()) {
        const ShowStructure& structure = *structures.emplace_back(show().look(side).structure());
        playlists.insert(playlists.end(), structure.playlists.begin(), structure.playlists.end());
    }
    folders_.follow(playlists);
    shaderHeaders_.follow(structures);
}

// Every change that may replace a look goes through here.
void Performance::changeShow(const std::function<void()>& change, Buttons buttons) {
    const int generation = session_.generation();
    change();
    if (session_.generation() != generation) {
        if (recorder_) recorder_->add(show().capture());
        if (buttons == Buttons::LetGo) {
            releaseControls(0);
            // The faders also forget what they had picked up.
            controller_.setMappings(patchbay().mappings());
        }
        controller_.resendFeedback(show());
        followStructures();
    }
    saveChangedScenes();
}

void Performance::shareScenes() {
    changeShow([this] { session_.shareScenes(); }, Buttons::StayHeld);
}

void Performance::useBindings(const Shared<std::vector<Mapping>>& mappings, const Mapping& learned) {
    if (mappings == patchbay().mappings() && learned == patchbay().learned()) return;
    releaseControls(0);
    controller_.setLearned(learned);
    controller_.setMappings(mappings);
    ++bindingChanges_;
}

void Performance::reload(LoadedSet loaded) {
    // The show's own save is no edit, and the performer may have gone on since.
    if (loaded.set.isSavedByProgram && setSaver_.isSaving(loaded.path)) return;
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
    // A set that was meant to be unseen must not land on the wall, even if the looks have changed places since.
    const Side side = opensInCue_ ? Side::Cue : Side::Live;
    if (side == Side::Cue && !show().hasCue())
        return disk_.log.warn("the cue is off, so " + loaded.path.string() + " was not opened in it");
    if (show().swaps() != swapsAtOpening_) keepDraft(side);
    applySceneChanges(loaded.rescuedScenes, loaded.set);
    applySceneChanges(storedScenes_.changesSince(loaded.path, loaded.scenesTicket), loaded.set);
    if (side == Side::Cue) cueMappings_ = loaded.mappings;
    if (side == Side::Live && !session_.hasTwoSets()) cueMappings_ = patchbay().mappings();
    changeShow([&] { session_.open(loaded.set, loaded.path, opening.trial.structure()->seed, side); });
    if (side == Side::Live) {
        useBindings(std::move(loaded.mappings), patchbay().learned());
        setFiles_.follow(loaded.path, loaded.set);
    }
    if (storedScenes_.changesSince(loaded.path, 0).empty())
        storedScenes_.save(loaded.path, loaded.rescuedScenes, show().look(side).structure()->scenes);
    disk_.log.info("opened " + loaded.path.string());
}

void Performance::takeSaved(const SavedSet& saved) {
    changeShow([&] { session_.noteSaved(saved); }, Buttons::StayHeld);
    if (session_.path() == saved.file && saved.before != saved.file) setFiles_.follow(saved.file, *session_.set());
    if (Drafts::isDraft(saved.before) && saved.before != saved.file) drafts_.remove(saved.before);
}

void Performance::takeFound(const MediaFinder::Found& found) {
    const auto& [set, chosenSide, swaps] = found.destination;
    const bool hasSwapped = (show().swaps() - swaps) % 2 != 0;
    const Side side = (chosenSide == Side::Cue) != hasSwapped ? Side::Cue : Side::Live;
    if ((side == Side::Live || show().hasCue()) && session_.path(side) == set) edit(found.edit, side, 0);
}

void Performance::followFiles(PictureLoader& loader, double outputAspect) {
    for (const SavedSet& saved : setSaver_.takeSaved()) takeSaved(saved);
    if (std::optional<LoadedSet> loaded = setFiles_.takeReloaded(storedScenes_.savedTicket(session_.path())))
        reload(std::move(*loaded));
    for (const PlaylistDescription& playlist : folders_.takeChanged())
        changeShow([&] { session_.useSources(playlist); });
    if (shaderHeaders_.takeChange()) changeShow([this] { session_.useHeaders(shaderHeaders_.headers()); });
    if (const std::optional<Mapping> learned = learnedFile_.takeReloaded())
        useBindings(patchbay().mappings(), *learned);
    venue_.followFiles();
    controller_.setFeedbackPort(venue().feedbackPort);
    for (const MediaFinder::Found& found : mediaFinder_.takeFound()) takeFound(found);

    if (std::optional<LoadedSet> loaded = setFiles_.takeOpened()) {
        Show trial(seeded(loaded->set.show));
        opening_ = Opening{.loaded = std::move(*loaded), .trial = std::move(trial)};
    }
    if (opening_) continueOpening(loader, outputAspect);
}

void Performance::edit(const ShowEdit& change, Side side, double now) {
    const std::size_t layersBefore = show().look(side).layers().size();
    const int generation = session_.generation();
    changeShow([&] { session_.edit(change, side); }, Buttons::LetGo);
    if (session_.generation() == generation) return;
    const std::vector<Layer>& layers = show().look(side).layers();
    if (std::holds_alternative<AddLook>(change)) {
        const Look& look = show().look(side);
        return apply({.target = {.id = kLookName, .side = side}, .value = look.structure()->looks.back().name});
    }
    if (layers.size() > layersBefore) apply({.target = {.id = layers.back().id("select"), .side = side}});

    const auto rebind = [&](Section section, const auto* renaming) {
        if (renaming == nullptr) return;
        controller_.editBindings({}, bindingsForNewName(patchbay(), section, renaming->name, renaming->newName),
                                 context(now));
    };
    rebind(Section::Layer, std::get_if<RenameLayer>(&change));
    rebind(Section::Scene, std::get_if<RenameScene>(&change));
}

void Performance::showTitle(const std::string& text, double now) {
    const std::optional<std::size_t> title = titleLayerOf(show().look());
    if (!title && !text.empty()) edit(AddTextLayer{text}, Side::Live, now);
    if (!title) return;
    const Layer& layer = show().layers()[*title];
    apply({.target = {layer.id("text")}, .value = text});
    if (!text.empty()) apply({.target = {layer.id("visible")}});
}

void Performance::save(const Path& file, SetSaver::Replacing replacing) {
    // Of two looks of one set, it is the live one that the set opens with.
    const Side side = session_.hasTwoSets() ? show().editedSide() : Side::Live;
    setSaver_.save({.set = session_.current(side),
                    .before = session_.path(side),
                    .file = file,
                    .replacing = replacing,
                    .moment = session_.moment()});
}

void Performance::keepDraft(Side side) {
    if (session_.hasUnsavedWork(side)) drafts_.keep(session_.current(side), session_.path(side));
}

/// Null only ends the take that is running.
void Performance::record(std::shared_ptr<TakeFile> file) {
    if (recorder_) recorder_->finish();
    recorder_.reset();
    if (file) recorder_.emplace(std::move(file), disk_).add(show().capture());
}

void Performance::handle(const ShowRequest& request, double now) {
    using Replacing = SetSaver::Replacing;
    const Side side = show().editedSide();
    const MediaFinder::Destination destination{.set = session_.path(side), .side = side, .swaps = show().swaps()};
    const Overloaded handlers{
        [&](const request::SetValue& set) {
            const std::optional<Target> target = show().resolve(set.address);
            if (target) apply({.target = *target, .value = set.value, .glide = set.glide}, set.isUndoStep);
            shareScenes();
        },
        [&](const request::ToggleBlackout&) {
            apply({.target = {GlobalKey("/master/blackout").index}, .value = 1 - show().number("/master/blackout")});
        },
        [&](const request::Checkpoint&) { session_.checkpoint(); },
        [&](const request::Undo&) { changeShow([this] { session_.undo(); }); },
        [&](const request::Redo&) { changeShow([this] { session_.redo(); }); },
        [&](const request::Edit& wanted) { edit(wanted.change, side, now); },
        [&](const request::AddLayerOf& add) { mediaFinder_.find(add, destination); },
        [&](const request::AddPicturesOf& add) { mediaFinder_.find(add, destination); },
        [&](const request::AddShippedLook& add) { mediaFinder_.find(add, destination); },
        [&](const request::ShowTitle& title) { showTitle(title.text, now); },
        [&](const request::OpenSet& open) {
            opening_.reset();
            opensInCue_ = side == Side::Cue;
            swapsAtOpening_ = show().swaps();
            setFiles_.open(open.fileOrFolder, storedScenes_.savedTicket(open.fileOrFolder));
            if (open.fileOrFolder == drafts_.offered()) drafts_.stopOffering();
        },
        [&](const request::Save&) { save(session_.path(side), Replacing::OwnFile); },
        [&](const request::SaveAs& as) { save(as.file, as.mayReplace ? Replacing::Agreed : Replacing::Never); },
        [&](const request::AbandonWork&) { session_.abandonWork(); },
        [&](const request::DeclineDraft& decline) {
            if (decline.removes && !drafts_.offered().empty()) drafts_.remove(drafts_.offered());
            drafts_.stopOffering();
        },
        [&](const request::AdjustVenue& adjust) { venue_.adjust(adjust.before, adjust.after); },
        [&](const request::AllowNetwork& allow) { venue_.allowNetwork(allow.isOn); },
        [&](const request::Learn& learn) {
            if (!controller_.learn(learn.address, show(), learn.value)) controller_.cancelLearning();
        },
        [&](const request::EditBindings& wanted) {
            controller_.editBindings(wanted.removed, wanted.added, context(now));
        },
        [&](const request::Share& share) { sending_.shares = share.isOn; },
        [&](const request::Stream& stream) {
            try {
                if (stream.address) sending_.streamAddress = checkedStreamAddress(*stream.address);
            } catch (const UsageError& error) {
                return disk_.log.warn(error.what());
            }
            sending_.streams = stream.isOn && !sending_.streamAddress.empty();
        },
        [&](const request::ToggleRecording&) {
            record(recorder_ ? nullptr : std::make_shared<TakeFile>(timestampedFile(".take"), disk_.log));
        },
    };
    std::visit(handlers, request);
}

void Performance::handle(const InputEvent& event, double now) {
    controller_.handle(event, context(now));
    if (show().hasCue()) shareScenes();
}

void Performance::finishInput(double now) {
    controller_.finishInput(context(now));
    shareScenes();
    if (!controller_.takeLearnedChange()) return;
    learnedFile_.save(patchbay().learned());
    ++bindingChanges_;
}

const FramePlan& Performance::advance(const FrameInput& input, PictureLoader& loader) {
    const std::int64_t swaps = show().swaps();
    NotingLoader noting(loader);
    const FramePlan& plan = session_.advance(input, recorder_ ? noting : loader);
    if (recorder_ && plan.listens()) recorder_->add(input.audio.sound);
    if (recorder_) recorder_->add(noting.shaders());
    if (recorder_) recorder_->add(input, noting.missing());
    if (show().swaps() != swaps) followSwap();
    return plan;
}

void Performance::followSwap() {
    controller_.followSwap(show());
    if (!session_.hasTwoSets()) return;
    useBindings(std::exchange(cueMappings_, patchbay().mappings()), patchbay().learned());
    setFiles_.follow(session_.path(), *session_.set());
}

Outbox Performance::finish() {
    releaseControls(0);
    record(nullptr);
    for (const SavedSet& saved : setSaver_.takeSaved()) takeSaved(saved);
    keepDraft(Side::Live);
    if (session_.hasTwoSets()) keepDraft(Side::Cue);
    return controller_.switchLightsOff();
}

ShowView Performance::view() const {
    ShowView view(session_, controller_);
    view.venue = venue();
    view.sending = sending_;
    if (recorder_) view.recording = recorder_->file();
    view.failedSaves = disk_.saver.failures();
    view.offeredDraft = drafts_.offered();
    view.isDraft = Drafts::isDraft(view.setPath);
    return view;
}

Snapshot Performance::snapshot() const {
    const Path& path = session_.path();
    Snapshot taken{.setup = {}, .state = show().capture()};
    taken.setup = {.setPath = path,
                   .structure = show().structure(),
                   .set = session_.set(),
                   .mappings = patchbay().mappings(),
                   .learned = patchbay().learned(),
                   .venue = venue_.files(),
                   .overrides = overrides_,
                   .unsavedScenes = storedScenes_.changesSince(path, storedScenes_.savedTicket(path)),
                   .crashStateName = crashStateName_,
                   .otherStructures = otherStructuresOf(taken.state),
                   .cue = std::nullopt,
                   .hasUnsavedWork = session_.hasUnsavedWork(Side::Live),
                   .sending = sending_,
                   .lanInPanel = venue_.lanInPanel()};
    if (session_.hasTwoSets()) {
        taken.setup.cue = {.setPath = session_.path(Side::Cue),
                           .set = session_.set(Side::Cue),
                           .mappings = cueMappings_,
                           .hasUnsavedWork = session_.hasUnsavedWork(Side::Cue)};
    }
    return taken;
}

}  // namespace pvj
