#pragma once

namespace pvj {

/// Stops the ALSA and JACK libraries from printing by themselves.
void silenceSoundLibraries();

}  // namespace pvj
