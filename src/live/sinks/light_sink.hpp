#pragma once

#include "base/threads/background_object.hpp"
#include "devices/dmx/light_sender.hpp"
#include "live/sinks/frame_sink.hpp"
#include "live/sinks/reader_pace.hpp"
#include "render/outputs/light_sampler.hpp"

namespace pvj {

/// Gives the venue's lights their colours. The frame only samples the canvas; all the rest is on the sender's thread.
class LightSink : public FrameSink {
public:
    LightSink(ProgramCache& programs, Log& log) : log_(log), sampler_(programs), sender_(log) {}

    void follow(const SinkInput& input) override;
    Need need() const override { return sender_.isWanted() ? Need::CanvasPicture : Need::Nothing; }
    void take(const FinishedFrame& frame) override;
    void report(ShowView& view) override;

    /// That light blinks white for a few seconds, so that it can be found in the room.
    void flash(const std::string& light, double now) {
        flashed_ = light;
        flashedAt_ = now;
    }

private:
    Log& log_;
    LightSampler sampler_;
    ReaderPace pace_;
    Venue venue_;  ///< Only its lights and its flash limiter are kept up to date.
    double level_ = 1;
    ArtNetNodes nodes_;
    std::string flashed_;
    double flashedAt_ = 0;
    BackgroundObject<LightSender> sender_;
};

}  // namespace pvj
