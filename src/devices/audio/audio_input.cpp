#include "devices/audio/audio_input.hpp"

#include <utility>

#include "audio/analyzer.hpp"
#include "audio/music_listener.hpp"
#include "base/text.hpp"
#include "base/threads/time_limit.hpp"
#include "base/time.hpp"

namespace pvj {
namespace {

using System = AudioInput::System;

/// A sleeping or wireless device takes a while to give its first samples.
constexpr double kStartSeconds = 3;
constexpr double kStalledSeconds = 1;
constexpr double kLookSeconds = 1;
constexpr double kPollSeconds = 0.004;

constexpr std::array kListedOrder{System::Jack, System::Pulse, System::Alsa};
/// The desktop's own choice comes before JACK's first client.
constexpr std::array kDefaultOrder{System::Pulse, System::Jack, System::Alsa};

std::unique_ptr<AudioSystem> connectTo(System system) {
    if (system == System::Jack) return connectJackAudio();
    return system == System::Pulse ? connectPulseAudio() : connectAlsaAudio();
}

}  // namespace

AudioListing listAudioInputs() {
    // Shorter than PulseConnection's own limit, so that a stuck server is told from one that is not there.
    constexpr double kAnswerSeconds = 1.8;
    AudioListing listing;
    for (const System kind : kListedOrder) {
        const auto sources = withTimeLimit(kAnswerSeconds, [kind] {
            const std::unique_ptr<AudioSystem> system = connectTo(kind);
            return system ? system->sources() : std::vector<AudioSource>{};
        });
        if (!sources) listing.stuckSystems.push_back(nameOf(kind, "JACK PipeWire/PulseAudio ALSA"));
        for (const AudioSource& source : sources.value_or(std::vector<AudioSource>{})) {
            listing.inputs.push_back(source.name);
            if (source.isDefault && (kind == System::Pulse || listing.defaultInput.empty()))
                listing.defaultInput = source.name;
        }
    }
    return listing;
}

AudioInput::AudioInput(std::string device, Log& log) : device_(std::move(device)), log_(log) {
    thread_ = std::jthread([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            try {
                findAndListen(stop);
            } catch (const std::exception& error) {
                log_.warnOnce(std::string("audio: ") + error.what());
            }
            publish({}, "");
            heard_.set({});
            sleepUnlessStopped(1, stop);
        }
    });
}

// While a sound server restarts, the input waits for it. Going to ALSA would take the card from that server, and
// another system's default is another input.
std::vector<System> AudioInput::systemsToTry() const {
    const auto& order = device_.empty() ? kDefaultOrder : kListedOrder;
    if (!usedSystem_ || usedSystem_ == System::Alsa) return {order.begin(), order.end()};
    if (device_.empty()) return {*usedSystem_};
    return {System::Jack, System::Pulse};
}

// Part of a name may also fit a microphone, which must never take the place of a mixer that is unplugged. So once an
// input is found, only that one will do. Its name may change as others come and go, and its id when it is replugged.
const AudioSource* AudioInput::choose(const std::vector<AudioSource>& sources) const {
    if (!usedSource_) return chooseAudioSource(sources, device_);
    auto found = std::ranges::find(sources, usedSource_->name, &AudioSource::name);
    // ALSA gives a card's number to the next card that is plugged in.
    if (found == sources.end() && usedSystem_ != System::Alsa) {
        found = std::ranges::find_if(sources, [this](const AudioSource& one) {
            return one.id == usedSource_->id && one.firstChannel == usedSource_->firstChannel;
        });
    }
    return found != sources.end() ? &*found : nullptr;
}

void AudioInput::findAndListen(const std::stop_token& stop) {
    for (const System kind : systemsToTry()) {
        const std::unique_ptr<AudioSystem> system = connectTo(kind);
        const std::vector<AudioSource> sources = system ? system->sources() : std::vector<AudioSource>{};
        if (const AudioSource* source = choose(sources)) {
            usedSystem_ = kind;
            if (!device_.empty()) usedSource_ = *source;
            return listen(*system, *source, stop);
        }
    }
    throw Failure((device_.empty() ? "there is no input" : "no input is called '" + device_ + "'") +
                  "; waiting for one");
}

void AudioInput::listen(AudioSystem& system, const AudioSource& source, const std::stop_token& stop) {
    const auto isStillTheChoice = [&] {
        const std::vector<AudioSource> sources = system.sources();
        const AudioSource* chosen = choose(sources);
        return chosen != nullptr && chosen->id == source.id;
    };
    const std::unique_ptr<AudioCapture> capture = system.open(source);
    Analyzer analyzer(capture->sampleRate());
    MusicListener listener(capture->sampleRate());
    bool hasHeard = false;
    double giveUpAt = steadySeconds() + kStartSeconds;
    double lookAt = steadySeconds() + kLookSeconds;
    for (; !stop.stop_requested() && steadySeconds() < giveUpAt; sleepSeconds(kPollSeconds)) {
        std::vector<float> stereo = capture->takeSamples();
        if (stereo.empty()) continue;
        if (!std::exchange(hasHeard, true)) log_.info("audio: listening to " + source.name);
        const double arrivedAt = steadySeconds();
        const std::vector<float> samples = mixedToMono(stereo);
        sound_.post(
            {.samples = std::move(stereo), .rate = static_cast<int>(capture->sampleRate()), .endTime = arrivedAt},
            samples.size());
        analyzer.feed(samples);
        publish(analyzer.take(), source.name);
        listener.feed(samples);
        heard_.set({.heard = listener.heard(), .time = arrivedAt});

        // The desktop's default input or output may have been changed. Only a Pulse server has those.
        if (usedSystem_ == System::Pulse && steadySeconds() > lookAt) {
            if (!isStillTheChoice()) break;
            lookAt = steadySeconds() + kLookSeconds;
        }
        giveUpAt = steadySeconds() + kStalledSeconds;
    }
    if (stop.stop_requested()) return;
    if (!hasHeard) throw Failure(source.name + " gives no samples; trying again");
    log_.info("audio: lost " + source.name);
}

void AudioInput::publish(const AudioLevels& levels, const std::string& opened) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(taken_, false) || opened.empty()) levels_ = {};
    for (std::size_t band = 0; band < levels.bands.size(); ++band)
        levels_.bands[band] = std::max(levels_.bands[band], levels.bands[band]);
    levels_.onset = levels_.onset || levels.onset;
    levels_.sound = levels.sound;
    opened_ = opened;
}

AudioLevels AudioInput::take() {
    const std::scoped_lock lock(mutex_);
    taken_ = true;
    return {.bands = levels_.bands, .onset = std::exchange(levels_.onset, false), .sound = levels_.sound};
}

Heard AudioInput::heardAt(double time) const {
    const TimedHeard last = heard_.get();
    return last.heard.after(time - last.time);
}

std::string AudioInput::opened() const {
    const std::scoped_lock lock(mutex_);
    return opened_;
}

}  // namespace pvj
