#include "live/tempo_sources.hpp"

#include <fmt/core.h>

namespace pvj {

void TempoSources::watchBindings(const std::vector<Mapping>& mappings) {
    std::vector<OscMessage> bound;
    for (const Mapping& mapping : mappings) {
        for (const Binding& binding : mapping.bindings) {
            if (binding.source.name.starts_with("/live/")) bound.push_back({binding.source.name, binding.source.match});
        }
    }
    liveIsBound_ = !bound.empty();
    live_.watch(bound);
}

void TempoSources::observe(InputEvent& event) {
    if (const auto* midi = std::get_if<MidiEvent>(&event)) midiClock_.take(*midi);
    auto* osc = std::get_if<OscEvent>(&event);
    if (osc == nullptr || osc->wantsFeedback) return;
    for (const OscMessage& message : osc->messages) {
        osc->isSubscriptionReply = live_.take(message, osc->time);
        if (message.address == "/live/error") log_.warnOnce("Ableton Live: " + argumentsText(message.arguments));
    }
}

void TempoSources::talkToLive(bool wanted, double now) {
    if (!wanted) {
        if (livePort_) closer_.dispose(std::move(livePort_));
        return;
    }
    if (!livePort_) {
        const OscSettings settings{address_.replyPort, address_.live.host != kLoopbackHost, {{address_.live.host}}};
        livePort_ = std::make_unique<OscPort>(
            settings,
            [post = postingTo(inputs_)](OscEvent event) {
                event.wantsFeedback = false;
                post(std::move(event));
            },
            log_);
        log_.info(fmt::format("Ableton Live: looking for AbletonOSC at {}:{}", hostText(address_.live.host),
                              address_.live.port));
    }
    for (OscMessage& request : live_.requests(now)) livePort_->send({address_.live, std::move(request)});
    if (live_.connected(now) != liveWasConnected_) {
        liveWasConnected_ = !liveWasConnected_;
        log_.info(liveWasConnected_ ? "Ableton Live: connected" : "Ableton Live: lost; the beat runs on");
    }
}

std::optional<BeatReading> TempoSources::readLink(const Show& show, double now) {
    const double bpm = show.store().number("/tempo/bpm");
    if (!link_) {
        try {
            link_ = std::make_unique<LinkSession>(MusicalTime{show.clock().sourceBeat() + (now - lastRead_) * bpm / 60,
                                                              bpm, show.clock().music().beatsPerBar});
        } catch (const std::exception& error) {
            log_.warnOnce(error.what());
            return std::nullopt;
        }
        reportedBpm_.reset();
    }
    if (reportedBpm_ && bpm != *reportedBpm_) link_->setTempo(bpm);
    const BeatReading reading = link_->read();
    reportedBpm_ = Show::shownTempo(reading.bpm, bpm);
    return reading;
}

std::optional<BeatReading> TempoSources::read(const Show& show, double now) {
    const auto source = static_cast<TempoSource>(show.store().number("/tempo/source"));
    if (lastRead_ == 0) lastRead_ = now;
    talkToLive(source == TempoSource::Ableton || liveIsBound_, now);
    if (source != TempoSource::Link && link_) closer_.dispose(std::move(link_));

    std::optional<BeatReading> reading;
    if (source == TempoSource::Midi)
        reading = midiClock_.read(now, show.clock().sourceBeat() + (now - lastRead_) * show.clock().music().bpm / 60);
    if (source == TempoSource::Ableton) reading = live_.read(now);
    if (source == TempoSource::Link) reading = readLink(show, now);
    lastRead_ = now;

    status_ = !reading ? "no signal; running on" : reading->beat ? "following" : "stopped; running on";
    if (source == TempoSource::Internal) status_ = "own clock";
    if (link_) status_ = fmt::format("{} peer{}", link_->peers(), link_->peers() == 1 ? "" : "s");
    return reading;
}

}  // namespace pvj
