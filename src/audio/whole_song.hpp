#pragma once

#include <vector>

#include "audio/music_listener.hpp"

namespace pvj {

/// What is heard in a song that has been heard to its end, so that nothing comes late.
///
/// It starts from the steps of a `MusicListener`, and mends them with hindsight: first the beat, and then the passages.
class WholeSong {
public:
    explicit WholeSong(std::vector<MusicListener::Step> steps);

    /// Before the start and after the end, the beat runs on through silence.
    Heard at(double seconds) const;

private:
    std::vector<MusicListener::Step> steps_;
};

}  // namespace pvj
