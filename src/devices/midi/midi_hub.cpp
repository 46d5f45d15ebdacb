#include "devices/midi/midi_hub.hpp"

#include <RtMidi.h>
#include <fmt/core.h>

#include <list>

#include "base/text.hpp"
#include "base/time.hpp"
#include "devices/midi/midi_system.hpp"

namespace pvj {
namespace {

constexpr double kScanSeconds = 0.15;
constexpr double kConnectSeconds = 1;
constexpr double kSendSeconds = 0.004;
constexpr std::array kApis{MidiSystem::Api::Alsa, MidiSystem::Api::Jack};

RtMidi::Api rtApi(MidiSystem::Api api) {
    return api == MidiSystem::Api::Alsa ? RtMidi::LINUX_ALSA : RtMidi::UNIX_JACK;
}
const char* apiName(MidiSystem::Api api) {
    return api == MidiSystem::Api::Alsa ? "ALSA" : "JACK";
}

/// Errors show as a port that is not open. RtMidi would print or throw them.
template <typename Port>
std::unique_ptr<Port> makePort(MidiSystem::Api api, const std::string& client) {
    auto port = std::make_unique<Port>(rtApi(api), client);
    port->setErrorCallback([](RtMidiError::Type, const std::string&, void*) {});
    return port;
}

bool openByName(RtMidi& port, const std::string& name, const std::string& ownName) {
    for (unsigned index = 0; index < port.getPortCount(); ++index) {
        if (port.getPortName(index) != name) continue;
        port.openPort(index, ownName);
        return port.isPortOpen();
    }
    return false;
}

/// One open input and, where the device has one, the way back. Announces itself to the mailbox, coming and going.
class Connection {
public:
    Connection(MidiSystem::Api api, MidiSystem::Port source, MidiPortEvent announcement, InputMailbox& inputs)
        : api_(api), source_(std::move(source)), announcement_(std::move(announcement)), inputs_(inputs) {}
    ~Connection() {
        input_.reset();
        announce(false);
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// A source with no RtMidi name is the program's own port.
    bool open(const MidiSystem& system) {
        const bool isOwn = source_.rtMidiName.empty();
        input_ = makePort<RtMidiIn>(api_, isOwn ? std::string(kMidiClientName) : clientName("in"));
        input_->ignoreTypes(true, false, true);
        input_->setCallback(&Connection::onMessage, this);
        if (!isOwn) openOutput(system);
        announce(true);
        if (isOwn) input_->openVirtualPort("in");
        return isOwn || openByName(*input_, source_.rtMidiName, "in");
    }

    /// A device's input can appear a moment after its output. It is then announced afresh, to get its lights.
    void retryOutput(const MidiSystem& system, PortId& lastId) {
        if (output_ || source_.rtMidiName.empty() || outputTries_++ > kOutputTries || !openOutput(system)) return;
        announce(false);
        announcement_.port = ++lastId;
        announce(true);
    }

    void send(const MidiOutput& output) const {
        if (output_ && output.port == announcement_.port) output_->sendMessage(&output.bytes);
    }

    MidiSystem::Api api() const { return api_; }
    const MidiSystem::Port& source() const { return source_; }
    const MidiPortEvent& announcement() const { return announcement_; }

private:
    static constexpr int kOutputTries = 20;

    std::string clientName(std::string_view direction) const {
        return fmt::format("{}-io-{}{}", kMidiClientName, direction, announcement_.port);
    }

    bool openOutput(const MidiSystem& system) {
        const std::string reply = system.replyPortOf(source_);
        if (reply.empty()) return false;
        output_ = makePort<RtMidiOut>(api_, clientName("out"));
        if (!openByName(*output_, reply, "out")) output_.reset();
        return output_ != nullptr;
    }

    void announce(bool connected) {
        if (announced_ == connected) return;
        announced_ = announcement_.connected = connected;
        inputs_.post(announcement_, 0);
        if (connected) livePort_ = announcement_.port;
    }

    /// On RtMidi's thread.
    static void onMessage(double /*delay*/, std::vector<unsigned char>* bytes, void* context) {
        const auto* self = static_cast<const Connection*>(context);
        if (bytes->empty() || bytes->size() > 3) return;
        MidiEvent event{self->livePort_, {}, steadySeconds()};
        std::ranges::copy(*bytes, event.bytes.begin());
        self->inputs_.post(event);
    }

    MidiSystem::Api api_;
    MidiSystem::Port source_;
    MidiPortEvent announcement_;
    InputMailbox& inputs_;
    std::atomic<PortId> livePort_ = 0;
    bool announced_ = false;
    int outputTries_ = 0;
    std::unique_ptr<RtMidiOut> output_;
    std::unique_ptr<RtMidiIn> input_;
};

/// JACK shows ALSA's devices again through its bridges. Those are opened on ALSA alone.
std::vector<MidiSystem::Port> sourcesToOpen(MidiSystem::Api api, MidiSystem& system, bool hasAlsa) {
    std::vector<MidiSystem::Port> sources = system.sources();
    if (api == MidiSystem::Api::Jack && hasAlsa)
        std::erase_if(sources, [](const MidiSystem::Port& port) { return port.isHardware; });
    return sources;
}

/// The hub thread's own state.
class MidiConnections {
public:
    MidiConnections(InputMailbox& inputs, Log& log) : inputs_(inputs), log_(log) {}

    void connectSystems() {
        for (const MidiSystem::Api api : kApis) {
            if (system(api)) continue;
            system(api) = MidiSystem::connect(api);
            if (system(api)) open(api, {std::string(kMidiClientName) + ":in", "own", ""});
        }
        if (!systems_[0] && !systems_[1])
            log_.warnOnce("MIDI: there is no ALSA sequencer and no JACK server; waiting for one");
    }

    void scan() {
        for (const MidiSystem::Api api : kApis) {
            if (!system(api)) continue;
            const bool alive = system(api)->alive();
            const auto sources = alive ? sourcesToOpen(api, *system(api), system(MidiSystem::Api::Alsa) != nullptr)
                                       : std::vector<MidiSystem::Port>{};
            connections_.remove_if([&](const Connection& open) {
                const bool isOwn = open.source().rtMidiName.empty();
                const bool present =
                    isOwn ? alive
                          : std::ranges::count(sources, open.source().identity, &MidiSystem::Port::identity) > 0;
                if (open.api() == api && !present) log_.info("MIDI: lost " + open.source().name);
                return open.api() == api && !present;
            });
            for (const MidiSystem::Port& source : sources) {
                const auto known = std::ranges::find_if(connections_, [&](const Connection& open) {
                    return open.api() == api && open.source().identity == source.identity;
                });
                if (known != connections_.end()) {
                    known->retryOutput(*system(api), lastId_);
                } else {
                    open(api, source);
                }
            }
            if (!alive) system(api).reset();
        }
    }

    void send(const std::vector<MidiOutput>& outputs) const {
        for (const MidiOutput& output : outputs) {
            for (const Connection& connection : connections_) connection.send(output);
        }
    }

private:
    std::unique_ptr<MidiSystem>& system(MidiSystem::Api api) { return systems_[static_cast<std::size_t>(api)]; }

    void open(MidiSystem::Api api, const MidiSystem::Port& source) {
        const std::size_t colon = source.name.find(':');
        MidiPortEvent announcement{++lastId_, true,
                                   withoutJackNumber(source.name.substr(0, colon)) + source.name.substr(colon), 1};
        const auto isTaken = [&announcement](const Connection& other) {
            return other.announcement().name == announcement.name && other.announcement().unit == announcement.unit;
        };
        while (!source.rtMidiName.empty() && std::ranges::any_of(connections_, isTaken)) ++announcement.unit;
        try {
            if (connections_.emplace_back(api, source, announcement, inputs_).open(*system(api))) {
                log_.info(fmt::format("MIDI: listening to {}{} on {}", announcement.name,
                                      announcement.unit > 1 ? fmt::format(" #{}", announcement.unit) : "",
                                      apiName(api)));
                return;
            }
        } catch (const RtMidiError& error) {
            log_.warnOnce("MIDI: " + error.getMessage());
        }
        connections_.pop_back();
        log_.warnOnce("MIDI: cannot open " + source.name + "; trying again");
    }

    InputMailbox& inputs_;
    Log& log_;
    std::array<std::unique_ptr<MidiSystem>, kApis.size()> systems_;
    std::list<Connection> connections_;
    PortId lastId_ = 0;
};

}  // namespace

MidiHub::MidiHub(InputMailbox& inputs, Log& log)
    : thread_([this, &inputs, &log](const std::stop_token& stop) {
          MidiConnections connections(inputs, log);
          double nextConnect = 0;
          double nextScan = 0;
          while (!stop.stop_requested()) {
              if (steadySeconds() >= nextConnect) {
                  connections.connectSystems();
                  nextConnect = steadySeconds() + kConnectSeconds;
              }
              if (steadySeconds() >= nextScan) {
                  connections.scan();
                  nextScan = steadySeconds() + kScanSeconds;
              }
              connections.send(outputs_.collect().items);
              sleepSeconds(kSendSeconds);
          }
          connections.send(outputs_.collect().items);
      }) {}

std::vector<MidiListing> listMidi() {
    std::vector<MidiListing> listings;
    bool hasAlsa = false;
    for (const MidiSystem::Api api : kApis) {
        const std::unique_ptr<MidiSystem> system = MidiSystem::connect(api);
        if (!system) continue;
        listings.push_back({apiName(api), {}});
        for (const MidiSystem::Port& source : sourcesToOpen(api, *system, hasAlsa))
            listings.back().inputs.push_back(source.name);
        hasAlsa = api == MidiSystem::Api::Alsa;
    }
    return listings;
}

}  // namespace pvj
