#include <alsa/asoundlib.h>
#include <fmt/core.h>

#include "base/diagnostics.hpp"
#include "devices/audio/audio_system.hpp"
#include "devices/sound_libraries.hpp"

namespace pvj {
namespace {

class AlsaCapture : public AudioCapture {
public:
    explicit AlsaCapture(AudioSource source) : source_(std::move(source)) {
        constexpr unsigned kBufferMicroseconds = 40000;
        constexpr int kMayResample = 1;
        snd_pcm_t* opened = nullptr;
        check(snd_pcm_open(&opened, source_.id.c_str(), SND_PCM_STREAM_CAPTURE, SND_PCM_NONBLOCK));
        pcm_.reset(opened);
        check(snd_pcm_set_params(opened, SND_PCM_FORMAT_FLOAT, SND_PCM_ACCESS_RW_INTERLEAVED, source_.channels, kRate,
                                 kMayResample, kBufferMicroseconds));
        check(snd_pcm_start(opened));
    }

    double sampleRate() const override { return kRate; }

    std::vector<float> takeSamples() override {
        constexpr snd_pcm_uframes_t kMostFrames = 4096;
        std::vector<float> frames(kMostFrames * source_.channels);
        const snd_pcm_sframes_t count = snd_pcm_readi(pcm_.get(), frames.data(), kMostFrames);
        // After an overrun or a suspend, the stream has to be started again.
        const bool hasStopped = count == -EPIPE || count == -ESTRPIPE;
        if (hasStopped && snd_pcm_prepare(pcm_.get()) == 0) snd_pcm_start(pcm_.get());
        std::vector<float> samples;
        if (count > 0) appendStereo(samples, frames.data(), static_cast<std::size_t>(count), source_);
        return samples;
    }

private:
    static constexpr unsigned kRate = 48000;

    void check(int result) const {
        if (result < 0) throw Failure(fmt::format("cannot open {} ({})", source_.name, snd_strerror(result)));
    }

    AudioSource source_;
    std::unique_ptr<snd_pcm_t, decltype(&snd_pcm_close)> pcm_{nullptr, snd_pcm_close};
};

/// Lists the cards' inputs without opening them, which would take them from a sound server.
class AlsaAudio : public AudioSystem {
public:
    std::vector<AudioSource> sources() override {
        std::vector<AudioSource> sources;
        for (int card = -1; snd_card_next(&card) == 0 && card >= 0;) addInputsOf(card, sources);
        if (!sources.empty())
            sources.insert(sources.begin(), {.name = "ALSA: default", .id = "default", .isDefault = true});
        return sources;
    }

    std::unique_ptr<AudioCapture> open(const AudioSource& source) override {
        return std::make_unique<AlsaCapture>(source);
    }

private:
    static void addInputsOf(int card, std::vector<AudioSource>& sources) {
        snd_ctl_t* opened = nullptr;
        if (snd_ctl_open(&opened, fmt::format("hw:{}", card).c_str(), SND_CTL_NONBLOCK) < 0) return;
        const std::unique_ptr<snd_ctl_t, decltype(&snd_ctl_close)> control(opened, snd_ctl_close);
        snd_ctl_card_info_t* cardInfo = nullptr;
        snd_pcm_info_t* deviceInfo = nullptr;
        snd_ctl_card_info_alloca(&cardInfo);
        snd_pcm_info_alloca(&deviceInfo);
        if (snd_ctl_card_info(opened, cardInfo) < 0) return;
        for (int device = -1; snd_ctl_pcm_next_device(opened, &device) == 0 && device >= 0;) {
            snd_pcm_info_set_device(deviceInfo, device);
            snd_pcm_info_set_stream(deviceInfo, SND_PCM_STREAM_CAPTURE);
            if (snd_ctl_pcm_info(opened, deviceInfo) < 0) continue;
            // "plughw" converts whatever the card gives to the rate and the format that are asked for.
            sources.push_back({.name = fmt::format("ALSA: hw:{},{}", snd_ctl_card_info_get_name(cardInfo), device),
                               .id = fmt::format("plughw:{},{}", card, device)});
        }
    }
};

}  // namespace

std::unique_ptr<AudioSystem> connectAlsaAudio() {
    silenceSoundLibraries();
    return std::make_unique<AlsaAudio>();
}

}  // namespace pvj
