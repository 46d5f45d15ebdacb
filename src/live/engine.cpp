#include "live/engine.hpp"

#include <fmt/core.h>

#include "base/overloaded.hpp"
#include "base/system/signals.hpp"
#include "live/supervision/protocol.hpp"

namespace pvj {

Engine::Engine(const Parts& parts)
    : parts_(parts),
      performance_(parts.performance),
      log_(parts.disk.log),
      devices_(performance_.venue(), parts.listensToAudio, log_),
      presenter_(parts.window, parts.provider, parts.disk),
      remote_({.engine = parts.clients,
               .deliverOsc = devices_.oscInlet(),
               .pictures = {.lendContext = presenter_.workerContexts(),
                            .provider = parts.provider,
                            .watcher = parts.disk.watcher},
               .log = log_},
              parts.printsRemoteLink) {}

void Engine::run() {
    // It leaves time for the rest of the exit, which ends within kExitSeconds whatever is stuck.
    constexpr double kLastSavesSeconds = 1.3, kDiscardSeconds = 0.2;
    log_.printOnly("Ctrl+Q in a window, or Ctrl+C here, ends the show.");
    while (!stopRequested()) {
        frame();
        sleepSeconds(pacer_.restAfter(steadySeconds()));
    }
    devices_.send(performance_.finish());
    parts_.disk.saver.wait(kLastSavesSeconds);
    // If a draft could not be written, the saved state is the only place that has the work.
    if (!performance_.isKeepingDraft()) parts_.stateKeeper.discard();
    parts_.disk.saver.finish(kDiscardSeconds);
    log_.info(fmt::format("{} frames, {} late", pacer_.frames(), pacer_.lateFrames()));
}

void Engine::frame() {
    const double now = steadySeconds();
    const OutputStates windows = parts_.windows.outputs.get();
    canvas_ = canvasSizeFor(performance_.venue(), windows).value_or(canvas_);
    FrameTiming timing{.cadence = Cadence::of(pacingOutput(windows).refreshRate, performance_.venue().halfRate),
                       .now = now};
    timing.seconds = pacer_.startFrame(now, timing.cadence);
    timing.isLate = pacer_.isLate();
    FrameInput input{.seconds = timing.seconds,
                     .outputAspect = canvas_.aspect(),
                     .lag = performance_.venue().lagMilliseconds / 1000};
    if (parts_.supervisor != nullptr) parts_.supervisor->heartbeat(now);

    step("following the files failed: ", [&] {
        parts_.disk.poll(now);
        performance_.followFiles(presenter_.pictures(), input.outputAspect);
    });
    const EngineLink::Inbox inbox = parts_.clients.takeInbox();

    for (const Request& request : inbox.requests) step("a request failed: ", [&] { handle(request, now); });
    step("taking the input failed: ", [&] { takeInput(now); });
    step("reading the devices failed: ", [&] { devices_.measure(performance_.show(), now, input); });
    step("updating the sinks failed: ", [&] {
        const std::vector<SoundBlock> sound = devices_.takeSound();
        presenter_.sinks().follow({.venue = performance_.venue(),
                                   .sending = performance_.sending(),
                                   .sound = sound,
                                   .lightLevel = performance_.show().number("/master/lights"),
                                   .artNetNodes = devices_.artNetNodes()});
    });

    step("following the remote failed: ", [&] {
        remote_.follow(performance_.sending(), performance_.venue().osc, now);
        devices_.advertise(performance_.venue().osc, remote_.isListening());
    });
    chooseClipDecoders();
    step("keeping clips at hand failed: ", [&] { presenter_.keepAtHand(performance_.clipsAtHand()); });

    const FramePlan* plan = nullptr;
    step("the show failed: ", [&] { plan = &performance_.advance(input, presenter_.pictures()); });
    step("answering the controllers failed: ", [&] { devices_.send(performance_.takeOutput(now)); });
    askForViewPictures(inbox.viewers, input, now);
    // Without a plan the window keeps its last picture.
    if (plan != nullptr)
        step("drawing failed: ", [&] { presenter_.present(*plan, performance_.venue(), windows, canvas_, timing); });

    parts_.clients.reply(performance_.replies().take());
    step("a client's view failed: ", [&] { publishViews(inbox.viewers, plan); });
    step("keeping the state failed: ", [&] { parts_.stateKeeper.keep(performance_, now); });
}

bool Engine::hasHardwareCrashed() const {
    return parts_.supervisor != nullptr && parts_.supervisor->isBanned(supervision::kHardwareTag);
}

void Engine::chooseClipDecoders() {
    presenter_.allowHardware(performance_.venue().decoder == ClipDecoder::Auto && !hasHardwareCrashed());
    if (parts_.supervisor != nullptr) parts_.supervisor->reportHardware(presenter_.clipDecoding().triesHardware);
}

void Engine::askForViewPictures(const std::vector<EngineLink::Viewer>& viewers, const FrameInput& input, double now) {
    constexpr double kRecentSeconds = 0.045;
    const Show& show = performance_.show();
    std::set<Side> decks;
    for (const EngineLink::Viewer& viewer : viewers) {
        if (viewer.pictures == ViewPictures::NotNeeded) continue;
        decks.insert(performance_.deckOf(viewer.asker));
        if (viewer.pictures == ViewPictures::Recent && now - previewedAt_ < kRecentSeconds) continue;
        presenter_.preview().want();
        previewedAt_ = now;
    }
    step("the thumbnail of a scene failed: ", [&] {
        for (const Side deck : decks) presenter_.sceneThumbnails().want(show, deck);
        presenter_.sceneThumbnails().askForPictures(input);
    });
    step("the thumbnail of a title failed: ", [&] {
        if (!decks.empty()) presenter_.titleThumbnails().want(show.set()->titles, input.outputAspect);
        presenter_.titleThumbnails().askForPictures();
    });
}

void Engine::handle(const Request& request, double now) {
    const Overloaded handlers{
        [&](const ShowRequest& forShow) { performance_.handle(forShow, request.asker, now); },
        [&](const request::PressKey& press) { devices_.press(press.key); },
        [&](const request::ListenToAudio& listen) { devices_.listenToAudio(listen.isOn); },
        [&](const request::ListAudioInputs&) { devices_.findAudioInputs(); },
        [&](const request::ShowTestCard& card) { presenter_.showTestCard(card.isOn); },
        [&](const request::FlashLight& light) { presenter_.lights().flash(light.name, now); },
        [&](const request::PreviewOutput& output) { presenter_.outputPreviews().want(output.name); },
        [&](const request::Screenshot&) { presenter_.screenshots().want(); },
        [&](const request::Quit&) { requestStop(); },
    };
    std::visit(handlers, request.body);
    if (!std::holds_alternative<ShowRequest>(request.body)) performance_.replies().done(request.asker);
}

void Engine::takeInput(double now) {
    parts_.windows.wantedOutputs.set(wantedOutputsOf(performance_.venue()));
    devices_.follow(performance_.venue(), performance_.show(), performance_.sending(), now);
    if (std::exchange(controlsGeneration_, performance_.controlsGeneration()) != performance_.controlsGeneration())
        devices_.useBindings(performance_.patchbay());

    const InputMailbox::Delivery delivery = devices_.takeInput();
    droppedInputs_ += delivery.dropped;
    reportStatus();
    for (const InputEvent& event : delivery.items) step("an input failed: ", [&] { performance_.handle(event, now); });
    if (delivery.dropped > 0) {
        performance_.releaseControls(now);
        log_.warnOnce("more MIDI and OSC arrived than one frame can take; some was dropped");
    }
    performance_.finishInput(now);
}

void Engine::reportStatus() {
    const WindowLink::PanelCost panel = parts_.windows.panel.get();
    performance_.report("/status/frames", static_cast<double>(pacer_.frames()));
    performance_.report("/status/late_frames", static_cast<double>(pacer_.lateFrames()));
    performance_.report("/status/fps", pacer_.fps());
    performance_.report("/status/render_scale", presenter_.renderScale());
    performance_.report("/status/finishes", presenter_.finishes());
    performance_.report("/status/panel_ms", panel.lastSeconds * 1000);
    performance_.report("/status/panel_frames", panel.frames);
    performance_.report("/status/gl_objects", gl::liveObjects());
    performance_.report("/status/clip_frames", static_cast<double>(presenter_.clipDecoding().framesShown));
    performance_.report("/status/hardware_clips", presenter_.clipDecoding().hardwareClips);
    performance_.report("/status/dropped_inputs", static_cast<double>(droppedInputs_));
}

void Engine::publishViews(const std::vector<EngineLink::Viewer>& viewers, const FramePlan* plan) {
    std::map<Side, std::shared_ptr<const ShowView>> views;
    for (const EngineLink::Viewer& waiting : viewers) {
        const Asker& viewer = waiting.asker;
        std::shared_ptr<const ShowView>& view = views[performance_.deckOf(viewer)];
        if (!view) view = viewFor(viewer, plan);
        parts_.clients.publish(viewer, view);
    }
}

std::shared_ptr<const ShowView> Engine::viewFor(const Asker& viewer, const FramePlan* plan) {
    auto view = std::make_shared<ShowView>(performance_.view(viewer));
    if (plan != nullptr) view->placeLayers(*plan);
    view->devices = devices_.status();
    view->devices.liveSources = presenter_.liveInputs().openNames();
    view->remote = remote_.status();
    view->shaderProblems = presenter_.shaderProblems();
    ClipDecoding decoding = presenter_.clipDecoding();
    if (hasHardwareCrashed()) decoding.hardware.refusal = "the show crashed while the card was in use";
    view->clipDecoding = decoding.text();
    view->testCard = presenter_.showsTestCard();
    for (const OutputState& output : parts_.windows.outputs.get())
        view->outputs[output.name] = {.size = output.size, .preview = presenter_.newestOfOutput(output.name)};
    view->canvas = canvas_;
    presenter_.sinks().report(*view);
    if (view->cue) view->cuePreview = presenter_.cuePreview().newest();
    view->sceneThumbnails = presenter_.sceneThumbnails().of(*view->set, view->edited().act);
    view->titleThumbnails = presenter_.titleThumbnails().of(view->liveSet->titles);
    view->previewBehindBlack = presenter_.newestBehindBlack();
    return view;
}

}  // namespace pvj
