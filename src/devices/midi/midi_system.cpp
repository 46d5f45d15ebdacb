#include "devices/midi/midi_system.hpp"

#include <alsa/asoundlib.h>
#include <fmt/core.h>

#include <map>
#include <mutex>

#include "base/text.hpp"
#include "devices/jack_clients.hpp"
#include "devices/sound_libraries.hpp"

namespace pvj {
namespace {

std::string clientOf(const std::string& portName) {
    return portName.substr(0, portName.find(':'));
}

bool isOwnOrLoopback(const std::string& name) {
    const std::string client = clientOf(name);
    const bool isOwn = client == kMidiClientName || client.starts_with(std::string(kMidiClientName) + "-io") ||
                       (client.starts_with(std::string(kMidiClientName) + "-") &&
                        parseNumber(client.substr(kMidiClientName.size() + 1)));
    return isOwn || containsName(name, "Midi Through") || containsName(name, "Midi-Through");
}

class AlsaSequencer : public MidiSystem {
public:
    explicit AlsaSequencer(snd_seq_t* sequencer) : sequencer_(sequencer, snd_seq_close) {
        snd_seq_set_client_name(sequencer, (std::string(kMidiClientName) + "-io-watch").c_str());
        const int port =
            snd_seq_create_simple_port(sequencer, "announcements", SND_SEQ_PORT_CAP_WRITE | SND_SEQ_PORT_CAP_NO_EXPORT,
                                       SND_SEQ_PORT_TYPE_APPLICATION);
        snd_seq_connect_from(sequencer, port, SND_SEQ_CLIENT_SYSTEM, SND_SEQ_PORT_SYSTEM_ANNOUNCE);
    }

    bool alive() const override { return true; }

    std::vector<Port> sources() override {
        countNewPorts();
        std::vector<Port> ports;
        const std::unique_ptr<snd_seq_client_info_t, decltype(&snd_seq_client_info_free)> client(
            allocate(snd_seq_client_info_malloc), snd_seq_client_info_free);
        const std::unique_ptr<snd_seq_port_info_t, decltype(&snd_seq_port_info_free)> port(
            allocate(snd_seq_port_info_malloc), snd_seq_port_info_free);
        std::vector<std::pair<Port, snd_seq_addr_t>> found;
        std::vector<snd_seq_addr_t> ownInputs;
        snd_seq_client_info_set_client(client.get(), -1);
        while (snd_seq_query_next_client(sequencer_.get(), client.get()) >= 0) {
            snd_seq_port_info_set_client(port.get(), snd_seq_client_info_get_client(client.get()));
            snd_seq_port_info_set_port(port.get(), -1);
            while (snd_seq_query_next_port(sequencer_.get(), port.get()) >= 0) {
                constexpr unsigned kReadable = SND_SEQ_PORT_CAP_READ | SND_SEQ_PORT_CAP_SUBS_READ;
                const snd_seq_addr_t address = *snd_seq_port_info_get_addr(port.get());
                const std::string name = fmt::format("{}:{}", snd_seq_client_info_get_name(client.get()),
                                                     snd_seq_port_info_get_name(port.get()));
                const std::string numbered = fmt::format("{} {}:{}", name, address.client, address.port);
                if (clientOf(name) == kMidiClientName) ownInputs.push_back(address);
                if ((snd_seq_port_info_get_capability(port.get()) & kReadable) != kReadable ||
                    address.client == SND_SEQ_CLIENT_SYSTEM || isOwnOrLoopback(name))
                    continue;
                const int births = births_[{address.client, address.port}];
                found.push_back({{name, fmt::format("{} {}", numbered, births), numbered}, address});
            }
        }
        for (const auto& entry : found) {
            if (std::ranges::none_of(ownInputs, [&](const snd_seq_addr_t& own) { return isWired(entry.second, own); }))
                ports.push_back(entry.first);
        }
        return ports;
    }

    std::string replyPortOf(const Port& source) const override { return source.rtMidiName; }

private:
    template <typename Info>
    static Info* allocate(int (*allocator)(Info**)) {
        Info* info = nullptr;
        if (allocator(&info) < 0) throw std::bad_alloc();
        return info;
    }

    /// A device that is replugged between two looks has its old address again, but its connections are gone.
    void countNewPorts() {
        for (snd_seq_event_t* event = nullptr; snd_seq_event_input(sequencer_.get(), &event) >= 0;) {
            if (event->type == SND_SEQ_EVENT_PORT_START) ++births_[{event->data.addr.client, event->data.addr.port}];
        }
    }

    bool isWired(const snd_seq_addr_t& from, const snd_seq_addr_t& to) const {
        const std::unique_ptr<snd_seq_port_subscribe_t, decltype(&snd_seq_port_subscribe_free)> wire(
            allocate(snd_seq_port_subscribe_malloc), snd_seq_port_subscribe_free);
        snd_seq_port_subscribe_set_sender(wire.get(), &from);
        snd_seq_port_subscribe_set_dest(wire.get(), &to);
        return snd_seq_get_port_subscription(sequencer_.get(), wire.get()) == 0;
    }

    std::unique_ptr<snd_seq_t, decltype(&snd_seq_close)> sequencer_;
    std::map<std::pair<int, int>, int> births_;  ///< By client and port.
};

class JackServer : public MidiSystem {
public:
    explicit JackServer(JackClient opened) : client_(std::move(opened)) {
        jack_client_t* client = client_.get();
        jack_set_port_registration_callback(
            client,
            [](jack_port_id_t id, int added, void* self) {
                if (added != 0) static_cast<JackServer*>(self)->onRegistered(id);
            },
            this);
        jack_activate(client);
    }

    bool alive() const override { return !isJackServerLost(); }

    std::vector<Port> sources() override {
        std::vector<Port> ports;
        for (const std::string& name : portNames(JackPortIsOutput)) {
            const jack_port_t* port = jack_port_by_name(client_.get(), name.c_str());
            if (port == nullptr || isOwnOrLoopback(name) ||
                jack_port_connected_to(port, (std::string(kMidiClientName) + ":in").c_str()) != 0)
                continue;
            const std::scoped_lock lock(mutex_);
            ports.push_back({name, fmt::format("{} {}", name, births_[name]), name});
        }
        return ports;
    }

    /// The client's n-th input answers its n-th output.
    std::string replyPortOf(const Port& source) const override {
        const auto ofClient = [&](unsigned long direction) {
            std::vector<std::string> names = portNames(direction);
            std::erase_if(names,
                          [&source](const std::string& name) { return clientOf(name) != clientOf(source.name); });
            return names;
        };
        const std::vector<std::string> outputs = ofClient(JackPortIsOutput);
        std::vector<std::string> inputs = ofClient(JackPortIsInput);
        if (inputs.empty()) {
            // Programs built on RtMidi open a client for each direction, and JACK numbers the second.
            inputs = portNames(JackPortIsInput);
            const std::string stem = withoutJackNumber(clientOf(source.name));
            std::erase_if(inputs,
                          [&stem](const std::string& name) { return withoutJackNumber(clientOf(name)) != stem; });
            return inputs.size() == 1 ? inputs[0] : "";
        }
        const auto index = static_cast<std::size_t>(std::ranges::find(outputs, source.name) - outputs.begin());
        return inputs[std::min(index, inputs.size() - 1)];
    }

private:
    std::vector<std::string> portNames(unsigned long direction) const {
        return jackPortNames(client_.get(), JACK_DEFAULT_MIDI_TYPE, direction);
    }

    /// On JACK's thread. A replug between two looks would otherwise pass unseen.
    void onRegistered(jack_port_id_t id) {
        const jack_port_t* port = jack_port_by_id(client_.get(), id);
        const std::scoped_lock lock(mutex_);
        if (port != nullptr && !isOwnOrLoopback(jack_port_name(port))) ++births_[jack_port_name(port)];
    }

    std::mutex mutex_;
    std::map<std::string, int> births_;
    JackClient client_;
};

}  // namespace

std::string withoutJackNumber(const std::string& client) {
    const bool isNumbered =
        client.size() > 3 && client[client.size() - 3] == '-' && parseNumber(client.substr(client.size() - 2));
    return isNumbered ? client.substr(0, client.size() - 3) : client;
}

// A port that is merely flagged as physical may be no ALSA device: PipeWire's Bluetooth MIDI is one.
bool isBridgedFromAlsa(const std::string& jackPort) {
    const std::string client = clientOf(jackPort);
    return client == "system" || client == "alsa_midi" || client == "a2j" || client == "Midi-Bridge";
}

std::unique_ptr<MidiSystem> MidiSystem::connect(Api api) {
    if (api == Api::Jack) {
        JackClient client = openJackClient(std::string(kMidiClientName) + "-io-watch");
        return client ? std::make_unique<JackServer>(std::move(client)) : nullptr;
    }
    silenceSoundLibraries();
    snd_seq_t* sequencer = nullptr;
    if (snd_seq_open(&sequencer, "default", SND_SEQ_OPEN_DUPLEX, SND_SEQ_NONBLOCK) < 0) return nullptr;
    return std::make_unique<AlsaSequencer>(sequencer);
}

}  // namespace pvj
