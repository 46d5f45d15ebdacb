#include "app/performance.hpp"

#include <random>

#include "formats/binding_writer.hpp"
#include "formats/mapping_file.hpp"
#include "formats/motion.hpp"

namespace pvj {

Performance::Performance(const PlayOptions& options, Log& log)
    : log_(log),
      saver_(log),
      controller_(log, static_cast<std::uint16_t>(options.feedbackPort.value_or(9000)),
                  [this](const Mapping& learned) {
                      saver_.post("learned", [learned] {
                          std::filesystem::create_directories(configFolder());
                          writeFileWhole(learnedMappingFile(), learnedMappingText(learned));
                      });
                  }),
      tempo_(abletonAddress(options), inputs_, log),
      audioDevice_(options.audio),
      setPath_(findSet(options.set)) {
    SetFile set = loadSetOrFail(findSet(options.set), log);
    for (Setting& setting : readOverrides(options.overrides, set.show)) set.show.settings.push_back(std::move(setting));
    if (!set.show.seed) set.show.seed = std::random_device()();
    show_ = std::make_unique<Show>(set.show);

    std::vector<Path> extra;
    for (const std::string& reference : options.mappings)
        extra.push_back(shippedMapping(reference).value_or(reference));
    Diagnostics diagnostics;
    std::vector<Mapping> mappings = gatherMappings(set, extra, diagnostics);
    log.report(diagnostics);
    if (diagnostics.hasErrors()) throw Failure("a mapping cannot be used as it is");
    tempo_.watchBindings(mappings);
    controller_.setMappings(std::move(mappings), show_->store());

    osc_ = std::make_unique<OscPort>(oscSettings(options.osc), postingTo(inputs_), log);
    log.info(describeOsc(osc_->settings()));
    midi_ = std::make_unique<MidiHub>(inputs_, log);
}

Performance::~Performance() {
    send(controller_.farewell());
}

const FramePlan& Performance::advance(double now, FrameInput input, PictureShelf& shelf) {
    const Stage stage{show_->store(), *show_, now};
    InputMailbox::Delivery delivery = inputs_.collect();
    for (InputEvent& event : delivery.items) {
        tempo_.observe(event);
        controller_.handle(event, stage);
    }
    if (delivery.dropped > 0) {
        // A lost message may have been a release.
        controller_.releaseAll(stage);
        dropped_ += delivery.dropped;
        show_->report("/status/dropped_inputs", static_cast<double>(dropped_));
        log_.warnOnce("more MIDI and OSC arrived than one frame can take; some was dropped");
    }
    controller_.finishInput(stage);
    if (std::exchange(savedScenes_, show_->storedCount()) != show_->storedCount())
        saver_.post("scenes", [set = setPath_, scenes = show_->description().scenes] {
            std::filesystem::create_directories(storedScenesFile(set).parent_path());
            writeFileWhole(storedScenesFile(set), storedScenesText(scenes));
        });
    input.beat = tempo_.read(*show_, now);
    if (!audio_ && (audioDevice_ || show_->modulators().needAudio(show_->store())))
        audio_ = std::make_unique<AudioInput>(audioDevice_.value_or(""), log_);
    if (audio_) input.audio = audio_->take();
    const FramePlan& plan = show_->advance(input, shelf);
    send(controller_.takeOutput(show_->store(), now));
    return plan;
}

void Performance::send(Outbox outbox) {
    for (MidiOutput& output : outbox.midi) midi_->send(std::move(output));
    for (const OscOutput& output : outbox.osc) osc_->send(output);
}

}  // namespace pvj
