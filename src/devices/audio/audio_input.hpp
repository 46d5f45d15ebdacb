#pragma once

#include <mutex>
#include <optional>
#include <thread>

#include "base/log.hpp"
#include "base/threads/latest.hpp"
#include "base/threads/mailbox.hpp"
#include "base/time.hpp"
#include "devices/audio/audio_system.hpp"
#include "input/audio_levels.hpp"
#include "input/heard_music.hpp"
#include "input/sound_block.hpp"

namespace pvj {

struct AudioListing {
    std::vector<std::string> inputs;  ///< As "System: name", for JACK, PulseAudio or PipeWire, and ALSA.
    std::string defaultInput;
    std::vector<std::string> stuckSystems;
};
/// It gives up on a system that does not answer, so it ends within seconds.
AudioListing listAudioInputs();

/// Listens to one input on a thread of its own, and finds it again when it has vanished.
class AudioInput {
public:
    /// `device` is part of a name from listAudioInputs. If it is empty, the desktop's default is followed.
    AudioInput(std::string device, Log& log);

    /// The bands, without the music. Silence while there is no device. Never waits for one.
    AudioLevels take();
    /// What has been heard since the last call, as far as a few seconds go.
    std::vector<SoundBlock> takeSound() { return sound_.collect().items; }
    /// The beat and the passage at that moment of `steadySeconds`.
    Heard heardAt(double time) const;
    /// The name of the open input, or nothing.
    std::string opened() const;

    enum class System { Jack, Pulse, Alsa };

private:
    struct TimedHeard {
        Heard heard;
        double time = 0;  ///< At which the samples arrived that it was heard in.
    };

    std::vector<System> systemsToTry() const;
    const AudioSource* choose(const std::vector<AudioSource>& sources) const;
    void findAndListen(const std::stop_token& stop);
    void listen(AudioSystem& system, const AudioSource& source, const std::stop_token& stop);
    void publish(const AudioLevels& levels, const std::string& opened);

    std::string device_;
    Log& log_;
    std::optional<System> usedSystem_;       ///< For the input's own thread.
    std::optional<AudioSource> usedSource_;  ///< Likewise. Unset while the desktop's default is followed.
    mutable std::mutex mutex_;
    AudioLevels levels_;
    bool taken_ = true;
    std::string opened_;
    Latest<TimedHeard> heard_;
    Mailbox<SoundBlock> sound_{200'000};  ///< Its capacity counts frames.
    std::jthread thread_;
};

}  // namespace pvj
