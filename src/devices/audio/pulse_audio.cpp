#include "base/diagnostics.hpp"
#include "devices/audio/audio_system.hpp"
#include "devices/audio/pulse_connection.hpp"

namespace pvj {
namespace {

/// A source as the server describes it.
struct PulseSource {
    std::string id, description;
    std::string card;     ///< Its `device.description`, which all the sources of one card share.
    std::string playing;  ///< For a monitor: the sink that it carries.
    pa_channel_map channels{};
    std::uint32_t rate = 0;
};

struct PulseDefaults {
    std::string source, sink;
};

std::string textOrEmpty(const char* text) {
    return text != nullptr ? text : "";
}

class PulseCapture : public AudioCapture {
public:
    PulseCapture(PulseConnection& connection, AudioSource source, const PulseSource& device)
        : connection_(connection), source_(std::move(source)), rate_(device.rate) {
        constexpr pa_usec_t kBlockMicroseconds = 10000;
        constexpr auto kServerDecides = static_cast<std::uint32_t>(-1);
        // In the device's own channels, so that the server mixes nothing.
        const pa_sample_spec format{PA_SAMPLE_FLOAT32NE, rate_, device.channels.channels};
        const pa_buffer_attr buffer{
            .maxlength = kServerDecides,
            .tlength = kServerDecides,
            .prebuf = kServerDecides,
            .minreq = kServerDecides,
            .fragsize = static_cast<std::uint32_t>(pa_usec_to_bytes(kBlockMicroseconds, &format))};
        // If the source goes, the server must not move the stream to another, which may be a microphone.
        const auto flags = static_cast<pa_stream_flags_t>(PA_STREAM_ADJUST_LATENCY | PA_STREAM_DONT_MOVE);
        stream_.reset(pa_stream_new(connection.context(), "Audio for the visuals", &format, &device.channels));
        const auto isSettled = [this] { return pa_stream_get_state(stream_.get()) != PA_STREAM_CREATING; };
        const bool isOpen = stream_ &&
                            pa_stream_connect_record(stream_.get(), device.id.c_str(), &buffer, flags) == 0 &&
                            connection.waitUntil(isSettled) && pa_stream_get_state(stream_.get()) == PA_STREAM_READY;
        if (!isOpen) throw Failure("cannot open " + source_.name + "; trying again");
    }

    double sampleRate() const override { return rate_; }

    std::vector<float> takeSamples() override {
        connection_.poll();
        std::vector<float> samples;
        const void* block = nullptr;
        std::size_t bytes = 0;
        while (pa_stream_peek(stream_.get(), &block, &bytes) == 0 && bytes > 0) {
            // A null block is a gap in the stream.
            if (block != nullptr)
                appendStereo(samples, static_cast<const float*>(block), bytes / sizeof(float) / source_.channels,
                             source_);
            pa_stream_drop(stream_.get());
        }
        return samples;
    }

private:
    struct StreamCloser {
        void operator()(pa_stream* stream) const {
            pa_stream_disconnect(stream);
            pa_stream_unref(stream);
        }
    };

    PulseConnection& connection_;
    AudioSource source_;
    std::uint32_t rate_;
    std::unique_ptr<pa_stream, StreamCloser> stream_;
};

class PulseAudio : public AudioSystem {
public:
    bool isReady() const { return connection_.isReady(); }

    // Where part of a name fits several, the first wins. So the default comes first and the monitors come last.
    std::vector<AudioSource> sources() override {
        const PulseDefaults defaults = currentDefaults();
        readDevices();
        std::ranges::stable_sort(devices_, {}, [&defaults](const PulseSource& device) {
            return std::pair(!device.playing.empty(), device.id != defaults.source);
        });
        std::vector<AudioSource> sources;
        for (const PulseSource& device : devices_) {
            const bool isAmbiguous = std::ranges::count(devices_, device.description, &PulseSource::description) > 1;
            // With no card at all, the server makes up an output of that name, whose monitor is then its default.
            const bool isReal = device.playing != "auto_null";
            addWithChannelPairs(sources,
                                {.name = "Pulse: " + device.description + (isAmbiguous ? " (" + device.id + ")" : ""),
                                 .otherNames = {"Pulse: " + device.card},
                                 .id = device.id,
                                 .channels = device.channels.channels,
                                 .isDefault = device.id == defaults.source && isReal});
        }
        const auto playback = std::ranges::find(devices_, defaults.sink, &PulseSource::playing);
        if (playback != devices_.end() && !defaults.sink.empty()) {
            sources.push_back({.name = "Pulse: What this computer plays",
                               .id = playback->id,
                               .channels = playback->channels.channels});
        }
        return sources;
    }

    std::unique_ptr<AudioCapture> open(const AudioSource& source) override {
        const auto device = std::ranges::find(devices_, source.id, &PulseSource::id);
        if (device == devices_.end()) throw Failure(source.name + " has gone");
        return std::make_unique<PulseCapture>(connection_, source, *device);
    }

private:
    // PipeWire 0.3.65 can fail to tell a client of a new default while another client connects, as many do after a
    // restart. So for the first few looks a new connection is asked.
    PulseDefaults currentDefaults() {
        constexpr int kFreshLooks = 10;
        if (looks_++ == 0 || looks_ > kFreshLooks) return readDefaults(connection_);
        PulseConnection fresh;
        return readDefaults(fresh.isReady() ? fresh : connection_);
    }

    static PulseDefaults readDefaults(PulseConnection& connection) {
        const auto take = [](pa_context*, const pa_server_info* info, void* defaults) {
            if (info == nullptr) return;
            *static_cast<PulseDefaults*>(defaults) = {textOrEmpty(info->default_source_name),
                                                      textOrEmpty(info->default_sink_name)};
        };
        PulseDefaults defaults;
        connection.finish(pa_context_get_server_info(connection.context(), take, &defaults));
        return defaults;
    }

    void readDevices() {
        const auto take = [](pa_context*, const pa_source_info* info, int /*isLast*/, void* devices) {
            if (info == nullptr || info->channel_map.channels == 0) return;
            static_cast<std::vector<PulseSource>*>(devices)->push_back(
                {.id = textOrEmpty(info->name),
                 .description = textOrEmpty(info->description),
                 .card = textOrEmpty(pa_proplist_gets(info->proplist, PA_PROP_DEVICE_DESCRIPTION)),
                 .playing = textOrEmpty(info->monitor_of_sink_name),
                 .channels = info->channel_map,
                 .rate = info->sample_spec.rate});
        };
        devices_.clear();
        connection_.finish(pa_context_get_source_info_list(connection_.context(), take, &devices_));
    }

    PulseConnection connection_;
    std::int64_t looks_ = 0;
    std::vector<PulseSource> devices_;  ///< As last listed.
};

}  // namespace

std::unique_ptr<AudioSystem> connectPulseAudio() {
    auto system = std::make_unique<PulseAudio>();
    return system->isReady() ? std::move(system) : nullptr;
}

}  // namespace pvj
