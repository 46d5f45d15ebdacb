#include "live/performance.hpp"

#include <fmt/format.h>
#include "base/overloaded.hpp"

namespace pvj {
namespace {

/// Such a request is answered by whoever does that work.
bool needsDisk(const ShowRequest& wanted) {
    return holdsOneOf<request::AddLayerOf, request::AddPicturesOf, request::AddShippedLook, request::AddActOf,
                      request::OpenSet, request::Save, request::SaveAs, request::ShowInLayerOf,
                      request::AddToPlaylistOf, request::FindLostFiles, request::NewSet, request::ChooseVenue,
                      request::SaveVenueAs, request::RemoveVenue>(wanted);
}

}  // namespace

Performance::Performance(const PlayOptions& options, const Start& start, Disk& disk)
    : disk_(disk),
      replies_(disk.log),
      session_(start.state ? SetSession(*start.state, start.setup, history_)
                           : SetSession(start.set, start.setup.live, history_)),
      keeper_(session_, options, start.setup.unsavedScenes, replies_, disk),
      controls_(session_, *this, start.setup.learned, history_, disk),
      keyLock_(session_, disk.log),
      venue_(options, start.setup.venue, start.setup.lanInPanel, history_, replies_, disk),
      mediaFinder_(disk),
      overrides_(start.setup.overrides),
      crashStateName_(start.setup.crashStateName),
      sending_(start.setup.sending),
      isRemoteOnInPanel_(start.setup.isRemoteOnInPanel) {
    controls_.followFiles(venue().feedbackPort);
    sendSettings(start.overrides, show(), *this);
    // What the command line sets is not the performer's work.
    if (!start.state) session_.abandonWork(Side::Live);
    if (start.take) record(start.take);
}

// A mark would be lost without a take. Nothing that comes over a network makes a file for one, though.
void Performance::noteMark(const Command& command) {
    if (show().storeOf(command.target).coerce(command.target, command.value) != Value(1.0)) return;
    if (!recorder_ && command.origin.kind == Origin::Kind::Osc)
        return disk_.log.warnOnce("cannot mark a moment over OSC while no take is being recorded");
    if (!recorder_) record(std::make_shared<TakeFile>(timestampedFile(".take"), disk_.log));
    if (recorder_) disk_.log.info(fmt::format("mark {} of the take", recorder_->countMark()));
}

void Performance::serveRemote(bool isOn) {
    if (isOn && sending_.remoteKey.empty()) sending_.remoteKey = newRemoteKey();
    sending_.servesRemote = isOn;
    isRemoteOnInPanel_ = isOn;
}

void Performance::storeScene(const request::StoreScene& wanted, Side side) {
    const std::size_t number = session_.storeScene(wanted, side);
    keeper_.followSession();
    keeper_.storedScenes().announceWhenSaved(session_.path(side), number);
}

void Performance::apply(const Command& command) {
    if (command.target == Target{GlobalKey("/take/mark").index}) noteMark(command);
    recordNewState();
    if (recorder_) recorder_->add(command, show());
    keyLock_.notice(command);
    const bool hadCue = show().hasCue();
    const std::optional<std::size_t> storedNumber = session_.apply(command);
    if (show().hasCue() && !hadCue) controls_.releaseInCue();
    if (!storedNumber) return;
    keyLock_.forgetRun();
    keeper_.followSession();
    keeper_.storedScenes().announceWhenSaved(session_.path(command.target.side), *storedNumber);
}

void Performance::handle(const InputEvent& event, double now) {
    const auto* key = std::get_if<KeyEvent>(&event);
    if (key == nullptr) return controls_.handle(event, now);
    if (key->name == "escape" && key->action == KeyEvent::Action::Press && show().number("/status/keys_locked") != 0)
        return apply({.target = {GlobalKey("/keys/lock").index}, .value = 0.0});
    keyLock_.handle(*key, [&] { controls_.handle(event, now); });
}

void Performance::followFiles(PictureLoader& loader, double outputAspect) {
    session_.beginFrame();
    keeper_.followFiles(loader, outputAspect);
    venue_.followFiles();
    controls_.followFiles(venue().feedbackPort);
    for (const MediaFinder::Found& found : mediaFinder_.takeFound()) takeFound(found);
    controls_.follow();
}

void Performance::takeFound(const MediaFinder::Found& found) try {
    if (!found.edit) throw Refusal(found.problem);
    const std::optional<Side> side = session_.sideOf(found.destination.deck);
    if (!side) throw Refusal("the set that this was for is no longer open");
    edit(*found.edit, *side, 0);
    replies_.done(found.destination.asker);
} catch (const Refusal& refusal) {
    replies_.refuse(found.destination.asker, refusal.what());
}

Side Performance::deckOf(const Asker& asker) const {
    return show().hasCue() ? asker.deck.value_or(show().editedSide()) : Side::Live;
}

void Performance::setValue(const request::SetValue& wanted, const Asker& asker) {
    const std::optional<Target> target = show().resolve(wanted.address);
    if (!target) {
        std::string_view address = wanted.address;
        const std::optional<Target> live = takeCuePrefix(address) ? show().resolve(address) : std::nullopt;
        if (live && show().isOfShow(*live))
            throw Refusal("an overlay stays on the wall whatever the mix does, so it is edited live");
        throw Refusal("the show has no " + wanted.address + " now");
    }
    if (show().spec(*target).readOnly()) throw Refusal(wanted.address + " can only be read");
    if (!show().storeOf(*target).coerce(*target, wanted.value)) throw Refusal(wanted.address + " takes no such value");
    if (wanted.isUndoStep) session_.beginStep(*target);
    apply({.target = *target, .value = wanted.value, .origin = asker.origin, .glide = wanted.glide});
}

void Performance::moveInHistory(History::Direction direction, Side side) {
    const bool undoes = direction == History::Direction::Undo;
    const std::string name = history_.nameOfNext(direction, side);
    if (name.empty()) throw Refusal(undoes ? "there is nothing to undo" : "there is nothing to redo");
    controls_.releaseAll(0);
    history_.move(direction, side);
    disk_.log.info((undoes ? "undone: " : "redone: ") + name);
}

void Performance::edit(const ShowEdit& change, Side side, double now) try {
    // A held button could not let go of a layer that has gone, or that has a new name.
    controls_.releaseAll(now);
    session_.edit(change, isOfShow(change) ? Side::Live : side);
    controls_.followRename(change, isOfShow(change) ? Side::Live : side, now);
} catch (const Refusal& refusal) {
    throw Refusal("cannot " + nameOfEdit(change) + ": " + refusal.what());
}

void Performance::handle(const ShowRequest& request, const Asker& asker, double now) {
    try {
        if (asker.deck == Side::Cue && !show().hasCue() && !std::holds_alternative<request::SetValue>(request))
            throw Refusal("the cue is off");
        carryOut(request, asker, now);
        if (!needsDisk(request)) replies_.done(asker);
    } catch (const Failure& failure) {
        replies_.refuse(asker, failure.what());
    } catch (const UsageError& error) {
        replies_.refuse(asker, error.what());
    }
    keeper_.followSession();
    controls_.follow();
}

void Performance::carryOut(const ShowRequest& request, const Asker& asker, double now) {
    const Side side = deckOf(asker);
    const MediaFinder::Destination destination{.deck = session_.idOf(side), .asker = asker};
    const Overloaded handlers{
        [&](const request::SetValue& wanted) { setValue(wanted, asker); },
        [&](const request::ToggleBlackout&) {
            apply({.target = {GlobalKey("/master/blackout").index}, .value = 1 - show().number("/master/blackout")});
        },
        [&](const request::Checkpoint& drag) {
            if (const std::optional<Target> target = show().resolve(drag.address))
                session_.beginStep(*target, drag.others);
        },
        [&](const request::Undo&) { moveInHistory(History::Direction::Undo, side); },
        [&](const request::Redo&) { moveInHistory(History::Direction::Redo, side); },
        [&](const request::Edit& wanted) { edit(wanted.change, side, now); },
        [&](const request::RestoreScene& scene) { session_.restoreScene(scene.name, side); },
        [&](const request::StoreScene& scene) { storeScene(scene, side); },
        [&](const request::ShowInLayerOf& choice) { mediaFinder_.find(choice, destination); },
        [&](const request::AddToPlaylistOf& add) { mediaFinder_.find(add, *show().set(side), destination); },
        [&](const request::FindLostFiles& search) { mediaFinder_.find(search, show().set(side), destination); },
        [&](const request::AddLayerOf& add) { mediaFinder_.find(add, destination); },
        [&](const request::AddPicturesOf& add) { mediaFinder_.find(add, destination); },
        [&](const request::AddShippedLook& add) { mediaFinder_.find(add, destination); },
        [&](const request::AddActOf& add) { mediaFinder_.find(add, destination); },
        [&](const request::KeepClipsAtHand& grid) { clipsAtHand_.noteGrid(grid, side, asker.origin.which); },
        [&](const request::OpenSet& open) { keeper_.open(open.fileOrFolder, side, asker); },
        [&](const request::NewSet& wanted) { keeper_.openNew(wanted, side, asker); },
        [&](const request::Save& save) { keeper_.saver().save(save, session_, side, asker); },
        [&](const request::SaveAs& save) { keeper_.saver().saveAs(save, session_, side, asker); },
        [&](const request::AbandonWork&) { session_.abandonWork(side); },
        [&](const request::DeclineDraft& decline) { keeper_.drafts().decline(decline.removes); },
        [&](const request::AdjustVenue& adjust) { venue_.adjust(adjust); },
        [&](const request::Warp& warp) { venue_.warp(warp); },
        [&](const request::UndoWarp&) {
            if (history_.nameOfNext(History::Direction::Undo, side) != kWarpStepName)
                throw Refusal("the last thing that was done was not a warp, so only the panel can undo it");
            moveInHistory(History::Direction::Undo, side);
        },
        [&](const request::ChooseVenue& choice) { venue_.choose(choice, asker); },
        [&](const request::SaveVenueAs& save) { venue_.saveAs(save, asker); },
        [&](const request::RemoveVenue& removal) { venue_.remove(removal, asker); },
        [&](const request::AllowNetwork& allow) { venue_.allowNetwork(allow.isOn); },
        [&](const request::Learn& learn) {
            if (!controls_.learn(learn, side, now)) throw Refusal("no control can be learned for " + learn.address);
        },
        [&](const request::EditBindings& wanted) { controls_.edit(wanted, side, now); },
        [&](const request::ServeRemote& serve) { serveRemote(serve.isOn); },
        [&](const request::CloseCueWithoutWork&) {
            if (show().hasCue() && session_.hasWorkToDisplace(Side::Cue))
                throw Refusal("the cue has unsaved work, so only the panel can close it");
            apply({.target = {GlobalKey("/cue/on").index}, .value = 0.0, .origin = asker.origin});
        },
        [&](const request::RenewRemoteKey&) { sending_.remoteKey = newRemoteKey(); },
        [&](const request::Share& share) { sending_.shares = share.isOn; },
        [&](const request::Stream& stream) {
            if (stream.address) sending_.streamAddress = checkedStreamAddress(*stream.address);
            sending_.streams = stream.isOn && !sending_.streamAddress.empty();
        },
        [&](const request::ToggleRecording&) {
            record(recorder_ ? nullptr : std::make_shared<TakeFile>(timestampedFile(".take"), disk_.log));
        },
    };
    std::visit(handlers, request);
}

/// Null only ends the take that is running.
void Performance::record(std::shared_ptr<TakeFile> file) {
    if (recorder_) recorder_->finish();
    recorder_.reset();
    recordedGeneration_ = session_.generation();
    if (file) recorder_.emplace(std::move(file), disk_).add(show().capture());
}

/// A take holds commands and frames. After any other change it needs the whole state, before the next of those.
void Performance::recordNewState() {
    if (std::exchange(recordedGeneration_, session_.generation()) != session_.generation() && recorder_)
        recorder_->add(show().capture());
}

const FramePlan& Performance::advance(const FrameInput& input, PictureLoader& loader) {
    keyLock_.followFrame(input, loader, now_);
    recordNewState();
    if (recorder_ && recorder_->wantsEntryPoint()) recorder_->addEntryPoint(show().capture());
    NotingLoader noting(loader);
    const FramePlan& plan = session_.advance(input, recorder_ ? noting : loader);
    if (recorder_) {
        if (plan.listens()) recorder_->add(input.audio.sound);
        if (show().lastDecision() != Decision{}) recorder_->add(show().lastDecision());
        recorder_->add(noting.shaders());
        recorder_->add(input, noting.missing());
    }
    controls_.follow();
    return plan;
}

Outbox Performance::finish() {
    controls_.releaseAll(0);
    record(nullptr);
    keeper_.finish();
    return controls_.switchLightsOff();
}

ShowView Performance::view(const Asker& asker) {
    ShowView view(session_, controls_.controller(), deckOf(asker));
    view.bindings = controls_.inForce(view);
    view.undoName = history_.nameOfNext(History::Direction::Undo, view.side);
    view.redoName = history_.nameOfNext(History::Direction::Redo, view.side);
    view.venue = venue();
    view.sending = sending_;
    view.venueFile = venue_.files().file;
    view.venueFiles = venue_.choices();
    if (recorder_) {
        view.recording = recorder_->file();
        view.recordedSeconds = recorder_->seconds();
        view.marks = recorder_->marks();
    }
    view.failedSaves = disk_.saver.failures();
    view.offeredDraft = keeper_.drafts().offered();
    view.drafts = keeper_.drafts().all();
    view.isDraft = Drafts::isDraft(view.setPath);
    return view;
}

Snapshot Performance::snapshot() const {
    Snapshot taken{.setup = {}, .state = show().capture()};
    taken.state.dropWhatPasses();
    taken.setup = {.live = session_.openSet(Side::Live),
                   .cue = session_.hasTwoSets() ? std::optional(session_.openSet(Side::Cue)) : std::nullopt,
                   .sets = setsOf(taken.state),
                   .learned = patchbay().learned(),
                   .venue = venue_.files(),
                   .overrides = overrides_,
                   .unsavedScenes = keeper_.storedScenes().unsavedChanges(session_.path()),
                   .crashStateName = crashStateName_,
                   .sending = sending_,
                   .lanInPanel = venue_.lanInPanel(),
                   .isRemoteOnInPanel = isRemoteOnInPanel_};
    return taken;
}

}  // namespace pvj
