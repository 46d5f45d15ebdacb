#pragma once

#include "app/loading.hpp"
#include "app/tempo_sources.hpp"
#include "base/worker.hpp"
#include "control/controller.hpp"
#include "devices/audio_input.hpp"
#include "devices/midi_hub.hpp"
#include "show/show.hpp"

namespace pvj {

/// A show with the devices that play it: all of `play` but the pixels. Frame thread only.
class Performance {
public:
    /// Throws Failure or UsageError.
    Performance(const PlayOptions& options, Log& log);
    ~Performance();
    Performance(const Performance&) = delete;
    Performance& operator=(const Performance&) = delete;

    InputMailbox& inputs() { return inputs_; }
    Show& show() { return *show_; }
    /// Takes all waiting input, moves the show on, and answers the controllers.
    const FramePlan& advance(double now, FrameInput input, PictureShelf& shelf);

private:
    void send(Outbox outbox);

    Log& log_;
    Worker saver_;
    std::unique_ptr<Show> show_;
    Controller controller_;
    InputMailbox inputs_{kInputCapacity};
    std::size_t dropped_ = 0;
    std::unique_ptr<OscPort> osc_;
    std::unique_ptr<MidiHub> midi_;
    TempoSources tempo_;
    std::optional<std::string> audioDevice_;
    std::unique_ptr<AudioInput> audio_;
    Path setPath_;
    int savedScenes_ = 0;
};

}  // namespace pvj
