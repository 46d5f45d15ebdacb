#pragma once

#include <memory>

#include "base/time.hpp"

namespace pvj {

/// Takes part in Ableton Link for as long as it lives. Nothing touches the network before one is made.
class LinkSession {
public:
    /// Alone, it goes on from this tempo and beat; with peers, it takes theirs. Throws Failure in a build without Link.
    /// `time` is when the music was there, on the clock of steadySeconds.
    explicit LinkSession(const MusicalTime& music, double time = steadySeconds());
    ~LinkSession();

    BeatReading read() const;
    /// For every peer.
    void setTempo(double bpm);
    std::size_t peers() const;

private:
    struct Peer;
    std::unique_ptr<Peer> peer_;
};

}  // namespace pvj
