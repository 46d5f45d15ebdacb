#include <jack/jack.h>
#include <readerwriterqueue/readerwriterqueue.h>

#include <array>

#include "base/diagnostics.hpp"
#include "devices/audio/audio_system.hpp"
#include "devices/jack_clients.hpp"

namespace pvj {
namespace {

/// The audio outputs of one client, or with an empty name of all.
std::vector<std::string> audioOutputsOf(jack_client_t* jack, const std::string& client) {
    std::vector<std::string> ports = jackPortNames(jack, JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput);
    std::erase_if(ports, [&](const std::string& port) { return !client.empty() && !port.starts_with(client + ":"); });
    return ports;
}

/// Its callback only writes to a ring. It runs in the process cycle that the musician's software
/// shares, so it must neither lock nor allocate.
class JackCapture : public AudioCapture {
public:
    explicit JackCapture(const AudioSource& source) : jack_(openJackClient("portalvj-io-audio")) {
        if (!jack_) throw Failure("the JACK server has gone");
        for (std::size_t side = 0; side < ports_.size(); ++side) {
            ports_[side] = jack_port_register(jack_.get(), side == 0 ? "left" : "right", JACK_DEFAULT_AUDIO_TYPE,
                                              JackPortIsInput, 0);
            if (ports_[side] == nullptr) throw Failure("the JACK server has no port to spare");
        }
        jack_set_process_callback(jack_.get(), &JackCapture::onCycle, this);
        jack_activate(jack_.get());

        const std::vector<std::string> outputs = audioOutputsOf(jack_.get(), source.id);
        if (std::ssize(outputs) <= source.secondChannel()) throw Failure(source.name + " has gone");
        jack_connect(jack_.get(), outputs[source.firstChannel].c_str(), jack_port_name(ports_[0]));
        jack_connect(jack_.get(), outputs[source.secondChannel()].c_str(), jack_port_name(ports_[1]));
    }

    double sampleRate() const override { return jack_get_sample_rate(jack_.get()); }

    std::vector<float> takeSamples() override {
        if (isJackServerLost()) return {};
        std::vector<float> samples;
        for (Frame frame{}; ring_.try_dequeue(frame);) samples.insert(samples.end(), frame.begin(), frame.end());
        // JACK goes on delivering zeros when the client that fed the ports has gone.
        const bool isSilent = std::ranges::all_of(samples, [](float sample) { return sample == 0; });
        if (!samples.empty() && isSilent && !isFed()) samples.clear();
        return samples;
    }

private:
    using Frame = std::array<float, 2>;

    bool isFed() const { return jack_port_connected(ports_[0]) + jack_port_connected(ports_[1]) > 0; }

    static int onCycle(jack_nframes_t frames, void* context) {
        auto* self = static_cast<JackCapture*>(context);
        const auto* left = static_cast<const float*>(jack_port_get_buffer(self->ports_[0], frames));
        const auto* right = static_cast<const float*>(jack_port_get_buffer(self->ports_[1], frames));
        for (jack_nframes_t frame = 0; frame < frames; ++frame) {
            if (!self->ring_.try_enqueue(Frame{left[frame], right[frame]})) break;
        }
        return 0;
    }

    moodycamel::ReaderWriterQueue<Frame> ring_{std::size_t{1} << 17U};  ///< Over a second.
    std::array<jack_port_t*, 2> ports_{};
    JackClient jack_;  ///< Last, so that its callbacks end first.
};

/// Each client that has audio outputs is a source.
class JackAudio : public AudioSystem {
public:
    explicit JackAudio(JackClient jack) : jack_(std::move(jack)) {}

    std::vector<AudioSource> sources() override {
        std::vector<AudioSource> clients;
        for (const std::string& port : audioOutputsOf(jack_.get(), "")) {
            const std::string name = port.substr(0, port.find(':'));
            const auto known = std::ranges::find(clients, name, &AudioSource::id);
            if (known != clients.end()) {
                ++known->channels;
            } else {
                clients.push_back({.name = "Jack: " + name, .id = name, .channels = 1, .isDefault = clients.empty()});
            }
        }
        std::vector<AudioSource> sources;
        for (const AudioSource& client : clients) addWithChannelPairs(sources, client);
        return sources;
    }

    std::unique_ptr<AudioCapture> open(const AudioSource& source) override {
        return std::make_unique<JackCapture>(source);
    }

private:
    JackClient jack_;
};

}  // namespace

std::unique_ptr<AudioSystem> connectJackAudio() {
    JackClient jack = openJackClient("portalvj-io-watch");
    return jack ? std::make_unique<JackAudio>(std::move(jack)) : nullptr;
}

}  // namespace pvj
