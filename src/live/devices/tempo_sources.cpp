#include "live/devices/tempo_sources.hpp"

#include <fmt/core.h>

namespace pvj {

void TempoSources::useBindings(const Patchbay& patchbay) {
    // The tempo of a newly opened set is not the performer's wish, so Link's peers must not hear of it.
    reportedBpm_.reset();
    std::vector<OscMessage> bound;
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        const ControlSource& source = patch.binding->source;
        if (source.name.starts_with("/live/")) bound.push_back({source.name, source.match});
    }
    liveIsBound_ = !bound.empty();
    live_.watch(bound);
}

void TempoSources::observe(InputEvent& event) {
    if (const auto* midi = std::get_if<MidiEvent>(&event)) midiClock_.take(*midi);
    auto* osc = std::get_if<OscEvent>(&event);
    if (osc == nullptr || osc->wantsFeedback) return;
    std::vector<OscMessage> kept;
    for (const OscMessage& message : osc->messages) {
        const LiveReport report = live_.take(message, osc->time);
        osc->isSubscriptionReply = report == LiveReport::FirstValue;
        if (report != LiveReport::Repeat) kept.push_back(message);
        if (message.address == "/live/error") log_.warnOnce("Ableton Live: " + argumentsText(message.arguments));
    }
    osc->messages = std::move(kept);
}

void TempoSources::talkToLive(bool wanted, double now) {
    if (!wanted) {
        if (livePort_.isWanted()) livePort_.close();
        return;
    }
    if (!livePort_.isWanted()) {
        const OscSettings settings{
            .port = address_.replyPort, .lan = address_.live.host != kLoopbackHost, .allowed = {{address_.live.host}}};
        const auto deliver = [post = postingTo(inputs_)](OscEvent event) {
            event.wantsFeedback = false;
            post(std::move(event));
        };
        livePort_.open([settings, deliver, &log = log_] { return std::make_shared<OscPort>(settings, deliver, log); });
        log_.info(fmt::format("Ableton Live: looking for AbletonOSC at {}:{}", hostText(address_.live.host),
                              address_.live.port));
    }
    OscPort* port = livePort_.get();
    if (port == nullptr) return;
    std::vector<OscOutput> outputs;
    for (OscMessage& request : live_.requests(now))
        outputs.push_back({.to = address_.live, .message = std::move(request)});
    port->send(std::move(outputs));
    if (live_.connected(now) != liveWasConnected_) {
        liveWasConnected_ = !liveWasConnected_;
        log_.info(liveWasConnected_ ? "Ableton Live: connected" : "Ableton Live: lost; the beat runs on");
    }
}

std::optional<BeatReading> TempoSources::readLink(const Show& show) {
    const double bpm = show.number("/tempo/bpm");
    if (!link_.isWanted()) {
        const MusicalTime music{.beat = show.sourceBeat(), .bpm = bpm, .beatsPerBar = show.clock().music().beatsPerBar};
        link_.open([music, at = lastRead_] { return std::make_shared<LinkSession>(music, at); });
        log_.info("Ableton Link: looking for peers on every network of this machine, on UDP port 20808");
        reportedBpm_.reset();
    }
    LinkSession* link = link_.get();
    if (link == nullptr) return std::nullopt;
    if (reportedBpm_ && bpm != *reportedBpm_) link->setTempo(bpm);
    const BeatReading reading = link->read();
    reportedBpm_ = Tempo::shownTempo(reading.bpm, bpm);
    return reading;
}

std::optional<BeatReading> TempoSources::read(const Show& show, double now, const std::optional<BeatReading>& heard) {
    const auto source = static_cast<TempoSource>(show.number("/tempo/source"));
    if (lastRead_ == 0) lastRead_ = now;
    talkToLive(source == TempoSource::Ableton || liveIsBound_, now);
    if (source != TempoSource::Link && link_.isWanted()) link_.close();

    std::optional<BeatReading> reading;
    if (source == TempoSource::Midi)
        reading = midiClock_.read(now, show.sourceBeat() + (now - lastRead_) * show.clock().music().bpm / 60);
    if (source == TempoSource::Ableton) reading = live_.read(now);
    if (source == TempoSource::Link) reading = readLink(show);
    if (source == TempoSource::Audio) reading = heard;
    lastRead_ = now;

    status_ = "no signal; running on";
    if (reading) status_ = reading->beat ? "following" : "stopped; running on";
    if (source == TempoSource::Audio && !reading) status_ = "listening for a beat; running on";
    if (source == TempoSource::Internal) status_ = "own clock";
    if (const LinkSession* link = link_.get())
        status_ = fmt::format("{} peer{}", link->peers(), link->peers() == 1 ? "" : "s");
    return reading;
}

}  // namespace pvj
