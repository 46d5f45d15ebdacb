#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

namespace pvj {

/// Something to listen to: one channel, or a pair.
struct AudioSource {
    std::string name;                       ///< "System: name", as it is listed.
    std::vector<std::string> otherNames{};  ///< It is found by these too.
    std::string id{};                       ///< What its system opens it by.
    int firstChannel = 0;
    int channels = 2;  ///< Of the whole device.
    bool isDefault = false;

    /// The same as the first, where there is no second.
    int secondChannel() const { return std::min(firstChannel + 1, channels - 1); }
};

/// An open source. Its system must outlive it.
class AudioCapture {
public:
    virtual ~AudioCapture() = default;

    virtual double sampleRate() const = 0;
    /// The samples since the last call, left and right in turn. It never waits. A source that has gone gives none.
    virtual std::vector<float> takeSamples() = 0;
};

/// A connection to JACK, to PulseAudio or PipeWire, or to ALSA's cards. One thread uses it and what it opens. Each has
/// its own connection, so that any number can be used at once.
class AudioSystem {
public:
    virtual ~AudioSystem() = default;

    virtual std::vector<AudioSource> sources() = 0;
    /// Throws Failure.
    virtual std::unique_ptr<AudioCapture> open(const AudioSource& source) = 0;
};

// Each is null when that system is not running.
std::unique_ptr<AudioSystem> connectJackAudio();
std::unique_ptr<AudioSystem> connectPulseAudio();
std::unique_ptr<AudioSystem> connectAlsaAudio();

/// Adds the device, which stands for its first two channels, and an entry for each further pair.
void addWithChannelPairs(std::vector<AudioSource>& sources, const AudioSource& device);
/// Picks the source's channels out of whole frames of all the device's channels.
void appendStereo(std::vector<float>& stereo, const float* frames, std::size_t frameCount, const AudioSource& source);
/// The default for an empty name. Otherwise the first with that very name, or failing that with it as a part.
const AudioSource* chooseAudioSource(const std::vector<AudioSource>& sources, const std::string& wanted);

}  // namespace pvj
