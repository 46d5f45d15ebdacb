#include "devices/link_session.hpp"

#ifdef PORTALVJ_LINK
#include <ableton/Link.hpp>
#else
#include "base/diagnostics.hpp"
#endif

namespace pvj {

#ifdef PORTALVJ_LINK

struct LinkSession::Peer {
    explicit Peer(const MusicalTime& music) : link(music.bpm), beatsPerBar(music.beatsPerBar) {}
    ableton::Link link;
    double beatsPerBar;
};

// The engine's thread takes the part of Link's audio thread, whose calls never block.
LinkSession::LinkSession(const MusicalTime& music, double time) : peer_(std::make_unique<Peer>(music)) {
    auto state = peer_->link.captureAppSessionState();
    const double beat = music.beat + (steadySeconds() - time) * music.bpm / 60;
    state.requestBeatAtTime(beat, peer_->link.clock().micros(), music.beatsPerBar);
    peer_->link.commitAppSessionState(state);
    peer_->link.enable(true);
}

BeatReading LinkSession::read() const {
    const auto state = peer_->link.captureAudioSessionState();
    return {state.tempo(), state.beatAtTime(peer_->link.clock().micros(), peer_->beatsPerBar), peer_->beatsPerBar};
}

void LinkSession::setTempo(double bpm) {
    auto state = peer_->link.captureAudioSessionState();
    state.setTempo(bpm, peer_->link.clock().micros());
    peer_->link.commitAudioSessionState(state);
}

std::size_t LinkSession::peers() const {
    return peer_->link.numPeers();
}

#else

struct LinkSession::Peer {};

LinkSession::LinkSession(const MusicalTime& /*music*/, double /*time*/) {
    throw Failure("this build has no Ableton Link; configure it with -DPORTALVJ_LINK=ON");
}
BeatReading LinkSession::read() const {
    return {};
}
void LinkSession::setTempo(double /*bpm*/) {}
std::size_t LinkSession::peers() const {
    return 0;
}

#endif

LinkSession::~LinkSession() = default;

}  // namespace pvj
