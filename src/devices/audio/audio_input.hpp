#pragma once

#include <mutex>
#include <thread>

#include "base/log.hpp"
#include "input/audio_levels.hpp"

namespace pvj {

/// As "system: name", for every input of JACK, PulseAudio and ALSA.
std::vector<std::string> listAudioInputs();

/// Listens to one input on a thread of its own, and finds it again when it has vanished.
class AudioInput {
public:
    /// `device` is part of a name from listAudioInputs; empty for the first system's default.
    AudioInput(std::string device, Log& log);

    /// Silence while there is no device. Never waits for one.
    AudioLevels take();
    /// The name of the open input, or nothing.
    std::string opened() const;

private:
    void listen(const std::stop_token& stop);
    void publish(const AudioLevels& levels, const std::string& opened);

    std::string device_;
    Log& log_;
    mutable std::mutex mutex_;
    AudioLevels levels_;
    bool taken_ = true;
    std::string opened_;
    std::jthread thread_;
};

}  // namespace pvj
