#pragma once

#include <span>

#include "audio/music_listener.hpp"

namespace pvj {

/// Gives every step the beat that was only found later. If none was ever found, nothing changes.
void mendBeats(std::span<MusicListener::Step> steps);
/// Starts each calm passage with the first kick that is missing, and puts each drop on its beat.
void mendPassages(std::span<MusicListener::Step> steps);

}  // namespace pvj
