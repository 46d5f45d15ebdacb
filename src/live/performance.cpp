#include "live/performance.hpp"

#include <fmt/core.h>

#include "formats/mapping/binding_writer.hpp"
#include "formats/set/motion.hpp"

namespace pvj {

Performance::Performance(const PlayOptions& options, Log& log)
    : options_(options),
      log_(log),
      venueFiles_(loadVenueOrFail(options.venue, log)),
      venue_(withOptions(venueFiles_.adjusted, options)),
      session_(loadSetOrFail(findSet(options.set), log), findSet(options.set)),
      state_(session_.path(), log),
      mappings_(gatherMappingsOrFail(session_.set(), options.mappings, log)),
      controller_(log, venue_.feedbackPort,
                  [this](const Mapping& learned) {
                      mappings_.back() = learned;
                      inBackground("learned",
                                   [learned] { saveInFolder(learnedMappingFile(), learnedMappingText(learned)); });
                  }),
      audioWanted_(options.audio.has_value()),
      tempo_(venue_.ableton, inputs_, log),
      worker_(log) {
    for (const Setting& setting : readOverrides(options.overrides, session_.set().show)) {
        session_.show().apply({session_.show().store().resolve(setting.address).value(), setting.value});
    }
    recover();
    connectShow();
    osc_ = std::make_unique<OscPort>(venue_.osc, postingTo(inputs_), log);
    oscStatus_ = describeOsc(venue_.osc);
    if (osc_->listening()) log.info(oscStatus_);
    midi_ = std::make_unique<MidiHub>(inputs_, log);
    if (!options.record.empty()) {
        // An earlier night is not to be lost to the same command typed again, or to a restart after a crash.
        Path file = std::filesystem::absolute(options.record);
        for (int number = 2; std::filesystem::exists(file); ++number)
            file.replace_filename(
                fmt::format("{}-{}{}", options.record.stem().string(), number, options.record.extension().string()));
        writeFileWhole(file, kTakeHeader);
        record(file);
    }
}

Performance::~Performance() {
    send(controller_.switchLightsOff());
}

void Performance::recover() {
    const std::optional<Snapshot> snapshot = state_.recover();
    if (!snapshot) return;
    try {
        // Another set may have been opened from the panel.
        if (std::error_code ignored; !std::filesystem::equivalent(snapshot->path, session_.path(), ignored)) {
            SetSession other(loadSetOrFail(snapshot->path, log_), snapshot->path);
            mappings_ = gatherMappingsOrFail(other.set(), options_.mappings, log_);
            session_ = std::move(other);
        }
        session_.restore(*snapshot);
        log_.info("the last run did not end cleanly; going on from where it was");
    } catch (const Failure& failure) {
        log_.warn(failure.what());
    }
}

void Performance::connectShow() {
    watchFiles();
    tempo_.watchBindings(mappings_);
    tempo_.showChanged();
    controller_.setMappings(mappings_, session_.show().store());
    savedScenes_ = session_.show().storedCount();
    if (recorder_) recorder_->add(snapshotOf(session_.show(), session_.path()));
}

void Performance::record(const Path& file) {
    if (recorder_) {
        log_.info("recorded " + recorder_->file().string());
        worker_.dispose(std::move(recorder_));
    }
    if (file.empty()) return;
    recorder_ = std::make_unique<Recorder>(file, log_);
    recorder_->add(snapshotOf(session_.show(), session_.path()));
    log_.info("recording to " + file.string());
}

void Performance::changeSession(std::function<void(SetSession&)> change) {
    later([this, run = std::move(change)] {
        controller_.releaseAll(stage(steadySeconds()));
        const std::vector<SceneDescription> scenes = session_.show().description().scenes;
        const Path path = session_.path();
        run(session_);
        connectShow();
        // An undo can take a stored scene back.
        const auto isStored = [](const SceneDescription& scene) { return scene.stored; };
        if (path == session_.path() && std::ranges::any_of(scenes, isStored) &&
            scenes != session_.show().description().scenes)
            saveScenes();
    });
}

void Performance::open(const Path& set) {
    inBackground("open", [this, set] {
        try {
            SetFile loaded = loadSetOrFail(set, log_);
            std::vector<Mapping> mappings = gatherMappingsOrFail(loaded, options_.mappings, log_);
            later([this, set, loaded, mappings] {
                openingMappings_ = mappings;
                session_.open(loaded, set);
            });
        } catch (const Failure& failure) {
            log_.warn(failure.what());
        }
    });
}

void Performance::useVenue(const VenueFiles& files) {
    // A change in the file outranks the command line.
    if (files.adjusted.monitor != venueFiles_.adjusted.monitor) options_.monitor.clear();
    if (files.adjusted.audioInput != venueFiles_.adjusted.audioInput) options_.audio.reset();
    if (files.adjusted.adaptiveResolution != venueFiles_.adjusted.adaptiveResolution) options_.fixedResolution = false;
    venueFiles_ = files;
    const Venue before = std::exchange(venue_, withOptions(files.adjusted, options_));
    if (venue_.audioInput != before.audioInput && audio_) worker_.dispose(std::move(audio_));
    controller_.setFeedbackPort(venue_.feedbackPort);
    tempo_.setAbleton(venue_.ableton);
    if (venue_.osc == before.osc) return;
    worker_.dispose(std::exchange(osc_, std::make_unique<OscPort>(venue_.osc, postingTo(inputs_), log_)));
    log_.info(oscStatus_ = describeOsc(venue_.osc));
}

void Performance::adjust(const Venue& venue) {
    VenueFiles files = venueFiles_;
    Venue& saved = files.adjusted;
    saved.projection = venue.projection;
    saved.lagMilliseconds = venue.lagMilliseconds;
    saved.flashLimiter = venue.flashLimiter;
    // These three may have come from the command line, which is not saved.
    if (venue.monitor != venue_.monitor) {
        saved.monitor = venue.monitor;
        options_.monitor.clear();
    }
    if (venue.audioInput != venue_.audioInput) {
        saved.audioInput = venue.audioInput;
        options_.audio.reset();
    }
    if (venue.adaptiveResolution != venue_.adaptiveResolution) {
        saved.adaptiveResolution = venue.adaptiveResolution;
        options_.fixedResolution = false;
    }
    useVenue(files);
    // Reading it back in mid-drag would undo the latest move.
    inBackground("venue", [this, files] { venueWatcher_->saveUnseen(files.adjustments, adjustmentsText(files)); });
}

std::string Performance::audioStatus() const {
    if (!audio_) return "not listening";
    const std::string opened = audio_->opened();
    return opened.empty() ? "waiting for an input" : opened;
}

void Performance::apply(const Command& command) {
    if (recorder_) recorder_->add(command, session_.show().store());
    session_.show().apply(command);
}

void Performance::takeInput(double now) {
    const ControlContext current = stage(now);
    InputMailbox::Delivery delivery = inputs_.collect();
    for (InputEvent& event : delivery.items) {
        tempo_.observe(event);
        controller_.handle(event, current);
    }
    if (delivery.dropped > 0) {
        // A lost message may have been a release.
        controller_.releaseAll(current);
        dropped_ += delivery.dropped;
        log_.warnOnce("more MIDI and OSC arrived than one frame can take; some was dropped");
    }
    session_.show().report("/status/dropped_inputs", static_cast<double>(dropped_));
    controller_.finishInput(current);
}

void Performance::saveScenes() {
    savedScenes_ = session_.show().storedCount();
    inBackground("scenes " + session_.path().string(),
                 [set = session_.path(), scenes = session_.show().description().scenes] {
                     saveInFolder(storedScenesFile(set), storedScenesText(scenes));
                 });
}

const FramePlan& Performance::advance(double now, FrameInput input, PictureLoader& loader) {
    if (session_.preroll(loader, input.outputAspect)) {
        changeSession([this](SetSession& session) {
            session.finishOpening();
            mappings_ = std::move(openingMappings_);
            log_.info("opened " + session.path().string());
        });
    }
    for (auto tasks = tasks_.collect().items; !tasks.empty(); tasks = tasks_.collect().items) {
        for (const std::function<void()>& task : tasks) task();
    }
    takeInput(now);
    Show& show = session_.show();
    if (savedScenes_ != show.storedCount()) {
        saveScenes();
        log_.info(fmt::format("stored scene {}", show.store().number("/scene/current")));
    }

    if (!audio_ && (audioWanted_ || show.modulators().needAudio(show.store())))
        audio_ = std::make_unique<AudioInput>(venue_.audioInput, log_);
    if (audio_) input.audio = audio_->take();
    input.beat = tempo_.read(show, now);
    input.lag = venue_.lagMilliseconds / 1000;
    if (recorder_) recorder_->add(input);
    const FramePlan& plan = show.advance(input, loader);
    state_.keep(show, session_.path(), now);
    send(controller_.takeOutput(show.store(), now));
    return plan;
}

void Performance::send(Outbox outbox) {
    for (MidiOutput& output : outbox.midi) midi_->send(std::move(output));
    for (const OscOutput& output : outbox.osc) osc_->send(output);
}

}  // namespace pvj
