#include "devices/audio/audio_input.hpp"

#include <RtAudio.h>
#include <readerwriterqueue/readerwriterqueue.h>

#include "audio/analyzer.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "devices/midi/midi_system.hpp"

namespace pvj {
namespace {

constexpr double kStalledSeconds = 1;
constexpr double kPollSeconds = 0.004;

struct AudioDevice {
    RtAudio::Api api;
    unsigned index;
    RtAudio::DeviceInfo info;
    std::string name;
};

std::vector<AudioDevice> findAudioDevices() {
    std::vector<AudioDevice> devices;
    silenceSoundLibraries();
    for (const RtAudio::Api api : {RtAudio::UNIX_JACK, RtAudio::LINUX_PULSE, RtAudio::LINUX_ALSA}) {
        if (api == RtAudio::UNIX_JACK && !jackIsRunning()) continue;
        try {
            RtAudio system(api);
            system.showWarnings(false);
            for (unsigned index = 0, count = system.getDeviceCount(); index < count; ++index) {
                const RtAudio::DeviceInfo info = system.getDeviceInfo(index);
                if (info.probed && info.inputChannels > 0)
                    devices.push_back({api, index, info, RtAudio::getApiDisplayName(api) + ": " + info.name});
            }
        } catch (const RtAudioError&) {
            continue;  // That system is not running; the next may be.
        }
    }
    return devices;
}

/// An open stream. Its callback only mixes to mono and writes to a ring: under JACK it runs in the process cycle
/// that the musician's software shares, so it must neither lock nor allocate.
class Capture {
public:
    explicit Capture(const AudioDevice& device)
        : channels_(std::min(device.info.inputChannels, 2U)), audio_(device.api) {
        RtAudio::StreamParameters input{device.index, channels_, 0};
        RtAudio::StreamOptions options;
        options.streamName = "portalvj-io-audio";
        unsigned frames = 256;
        audio_.showWarnings(false);
        audio_.openStream(nullptr, &input, RTAUDIO_FLOAT32, device.info.preferredSampleRate, &frames, &Capture::onBlock,
                          this, &options, [](RtAudioError::Type, const std::string&) {});
        audio_.startStream();
    }

    std::vector<float> takeSamples() {
        std::vector<float> samples;
        for (float sample = 0; ring_.try_dequeue(sample);) samples.push_back(sample);
        return samples;
    }

private:
    static int onBlock(void* /*output*/, void* input, unsigned frames, double /*time*/, RtAudioStreamStatus /*status*/,
                       void* context) {
        auto* self = static_cast<Capture*>(context);
        const auto* samples = static_cast<const float*>(input);
        for (std::size_t frame = 0; frame < frames; ++frame) {
            const float* channels = &samples[frame * self->channels_];
            if (!self->ring_.try_enqueue((channels[0] + channels[self->channels_ - 1]) / 2)) break;
        }
        return 0;
    }

    moodycamel::ReaderWriterQueue<float> ring_{std::size_t{1} << 17U};  ///< Over a second.
    unsigned channels_;
    RtAudio audio_;
};

std::optional<AudioDevice> chooseAudioDevice(const std::string& wanted) {
    const std::vector<AudioDevice> devices = findAudioDevices();
    auto found = std::ranges::find_if(devices, [&wanted](const AudioDevice& device) {
        return wanted.empty() ? device.info.isDefaultInput : containsName(device.name, wanted);
    });
    if (found == devices.end() && wanted.empty()) found = devices.begin();
    return found == devices.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

std::vector<std::string> listAudioInputs() {
    std::vector<std::string> names;
    for (const AudioDevice& device : findAudioDevices()) names.push_back(device.name);
    return names;
}

AudioInput::AudioInput(std::string device, Log& log) : device_(std::move(device)), log_(log) {
    thread_ = std::jthread([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            try {
                listen(stop);
            } catch (const std::exception& error) {
                log_.warnOnce(std::string("audio: ") + error.what());
            }
            publish({}, "");
            for (int wait = 0; wait < 10 && !stop.stop_requested(); ++wait) sleepSeconds(0.1);
        }
    });
}

void AudioInput::listen(const std::stop_token& stop) {
    const std::optional<AudioDevice> device = chooseAudioDevice(device_);
    if (!device)
        throw Failure((device_.empty() ? "there is no input" : "no input is called '" + device_ + "'") +
                      "; waiting for one");
    Capture capture(*device);
    Analyzer analyzer(device->info.preferredSampleRate);
    log_.info("audio: listening to " + device->name);
    double heardAt = steadySeconds();
    double checkedAt = heardAt;
    for (; !stop.stop_requested() && steadySeconds() - heardAt < kStalledSeconds; sleepSeconds(kPollSeconds)) {
        const std::vector<float> samples = capture.takeSamples();
        if (samples.empty()) continue;
        heardAt = steadySeconds();
        analyzer.feed(samples);
        publish(analyzer.take(), device->name);
        // JACK goes on delivering zeros when the client that fed the input has gone.
        const bool isDead =
            device->api == RtAudio::UNIX_JACK && std::ranges::all_of(samples, [](float sample) { return sample == 0; });
        if (!isDead) checkedAt = heardAt;
        if (heardAt - checkedAt > kStalledSeconds) {
            checkedAt = heardAt;
            if (!jackClientIsFed("portalvj-io-audio")) break;
        }
    }
    if (!stop.stop_requested()) log_.info("audio: lost " + device->name);
}

void AudioInput::publish(const AudioLevels& levels, const std::string& opened) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(taken_, false) || opened.empty()) levels_ = {};
    for (std::size_t band = 0; band < levels.bands.size(); ++band)
        levels_.bands[band] = std::max(levels_.bands[band], levels.bands[band]);
    levels_.onset = levels_.onset || levels.onset;
    opened_ = opened;
}

AudioLevels AudioInput::take() {
    const std::scoped_lock lock(mutex_);
    taken_ = true;
    return {levels_.bands, std::exchange(levels_.onset, false)};
}

std::string AudioInput::opened() const {
    const std::scoped_lock lock(mutex_);
    return opened_;
}

}  // namespace pvj
