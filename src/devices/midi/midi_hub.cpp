#include "devices/midi/midi_hub.hpp"

#include <RtMidi.h>
#include <fmt/core.h>

#include <list>
#include <map>

#include "base/fault_guard.hpp"
#include "base/text.hpp"
#include "base/threads/back_off.hpp"
#include "base/time.hpp"
#include "devices/jack_clients.hpp"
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

/// Errors show as a port that is not open. RtMidi would print or throw them. Null if the JACK server is lost.
template <typename Port>
std::unique_ptr<Port> makePort(MidiSystem::Api api, const std::string& client) {
    std::unique_ptr<Port> port;
    const auto make = [&] {
        port = std::make_unique<Port>(rtApi(api), client);
        port->setErrorCallback([](RtMidiError::Type, const std::string&, void*) {});
    };
    if (api == MidiSystem::Api::Alsa) {
        make();
    } else if (!letLibraryOpenJackClient(make)) {
        // A port that got no client would try again at its first use.
        port.reset();
    }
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

/// One open input and, where the device has one, the way back. It is announced only once it is open.
class Connection {
public:
    Connection(MidiSystem::Api api, MidiSystem::Port source, MidiPortEvent announcement, MidiInbox& inbox)
        : api_(api), source_(std::move(source)), announcement_(std::move(announcement)), inbox_(inbox) {}
    ~Connection() {
        input_.reset();
        inbox_.disconnect(announcement_.port, steadySeconds());
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// A source with no RtMidi name is the program's own port.
    bool open() {
        const bool isOwn = source_.rtMidiName.empty();
        input_ = makePort<RtMidiIn>(api_, isOwn ? std::string(kMidiClientName) : clientName("in"));
        if (!input_) return false;
        input_->ignoreTypes(true, false, true);
        input_->setCallback(&Connection::onMessage, ring_.get());
        announcement_.time = steadySeconds();
        if (isOwn) {
            input_->openVirtualPort("in");
        } else if (!openByName(*input_, source_.rtMidiName, "in")) {
            return false;
        }
        inbox_.connect(announcement_, ring_);
        return true;
    }

    /// The way back may be busy, or appear a moment after the input. Once it opens, the device is announced afresh, to
    /// get its lights.
    void retryOutput(const MidiSystem& system, PortId& lastId) {
        if (output_ || !outputRetry_ || !outputRetry_->isDue(steadySeconds()) || !openOutput(system)) return;
        announcement_.time = steadySeconds();
        inbox_.disconnect(announcement_.port, announcement_.time);
        announcement_.port = ++lastId;
        inbox_.connect(announcement_, ring_);
    }

    /// The way back is opened only for a device that is sent something, since that takes it from other programs.
    void send(const MidiSystem& system, const MidiOutput& output) {
        if (output.port != announcement_.port || source_.rtMidiName.empty()) return;
        if (!outputRetry_) {
            outputRetry_.emplace();
            openOutput(system);
        }
        if (output_) output_->sendMessage(&output.bytes);
    }

    MidiSystem::Api api() const { return api_; }
    const MidiSystem::Port& source() const { return source_; }
    const MidiPortEvent& announcement() const { return announcement_; }

private:
    std::string clientName(std::string_view direction) const {
        return fmt::format("{}-io-{}{}", kMidiClientName, direction, announcement_.port);
    }

    bool openOutput(const MidiSystem& system) {
        // JACK makes a connection in its next cycle, and would lose what is sent before.
        constexpr double kJackCycleSeconds = 0.025;
        outputRetry_->failed(steadySeconds());
        const std::string reply = system.replyPortOf(source_);
        if (reply.empty()) return false;
        output_ = makePort<RtMidiOut>(api_, clientName("out"));
        if (output_ && !openByName(*output_, reply, "out")) output_.reset();
        if (output_ && api_ == MidiSystem::Api::Jack) sleepSeconds(kJackCycleSeconds);
        return output_ != nullptr;
    }

    /// On RtMidi's thread.
    static void onMessage(double /*delay*/, std::vector<unsigned char>* message, void* context) {
        std::array<std::uint8_t, 3> bytes{};
        if (message->empty() || message->size() > bytes.size()) return;
        std::ranges::copy(*message, bytes.begin());
        static_cast<MidiRing*>(context)->push(bytes, steadySeconds());
    }

    MidiSystem::Api api_;
    MidiSystem::Port source_;
    MidiPortEvent announcement_;
    MidiInbox& inbox_;
    std::shared_ptr<MidiRing> ring_ = std::make_shared<MidiRing>();
    std::optional<BackOff> outputRetry_;  ///< Set once there is something to send.
    std::unique_ptr<RtMidiOut> output_;
    std::unique_ptr<RtMidiIn> input_;
};

/// JACK shows ALSA's devices again through its bridges. Those are opened on ALSA alone.
std::vector<MidiSystem::Port> sourcesToOpen(MidiSystem::Api api, MidiSystem& system, bool hasAlsa) {
    std::vector<MidiSystem::Port> sources = system.sources();
    if (api == MidiSystem::Api::Jack && hasAlsa)
        std::erase_if(sources, [](const MidiSystem::Port& port) { return isBridgedFromAlsa(port.name); });
    return sources;
}

/// The hub thread's own state.
class MidiConnections {
public:
    MidiConnections(MidiInbox& inbox, Log& log) : inbox_(inbox), log_(log) {}

    void connectSystems() {
        for (const MidiSystem::Api api : kApis) {
            if (system(api)) continue;
            system(api) = MidiSystem::connect(api);
            if (system(api)) open(api, {std::string(kMidiClientName) + ":in", "own", ""});
        }
        if (!systems_[0] && !systems_[1])
            log_.warnOnce("MIDI: there is no ALSA sequencer and no JACK server; waiting for one");
    }

    void scan(const std::vector<std::string>& ignored) {
        for (const MidiSystem::Api api : kApis) {
            if (!system(api)) continue;
            const bool alive = system(api)->alive();
            auto sources = alive ? sourcesToOpen(api, *system(api), system(MidiSystem::Api::Alsa) != nullptr)
                                 : std::vector<MidiSystem::Port>{};
            std::erase_if(sources, [&](const MidiSystem::Port& port) { return isIgnoredMidi(port.name, ignored); });
            connections_.remove_if([&](const Connection& open) {
                const bool isOwn = open.source().rtMidiName.empty();
                const bool present =
                    isOwn ? alive
                          : std::ranges::count(sources, open.source().identity, &MidiSystem::Port::identity) > 0;
                const std::string& name = open.source().name;
                if (open.api() == api && !present)
                    log_.info(isIgnoredMidi(name, ignored) ? "MIDI: leaving " + name + " alone" : "MIDI: lost " + name);
                return open.api() == api && !present;
            });
            for (const MidiSystem::Port& source : sources) {
                const auto known = std::ranges::find_if(connections_, [&](const Connection& open) {
                    return open.api() == api && open.source().identity == source.identity;
                });
                if (known != connections_.end()) {
                    known->retryOutput(*system(api), lastId_);
                } else if (!retries_.contains(source.identity) || retries_[source.identity].isDue(steadySeconds())) {
                    open(api, source);
                }
            }
            if (!alive) system(api).reset();
        }
    }

    void send(const std::vector<MidiOutput>& outputs) {
        for (const MidiOutput& output : outputs) {
            for (Connection& connection : connections_) connection.send(*system(connection.api()), output);
        }
    }

private:
    std::unique_ptr<MidiSystem>& system(MidiSystem::Api api) { return systems_[static_cast<std::size_t>(api)]; }

    void open(MidiSystem::Api api, const MidiSystem::Port& source) {
        const std::size_t colon = source.name.find(':');
        MidiPortEvent announcement{.port = ++lastId_,
                                   .name = withoutJackNumber(source.name.substr(0, colon)) + source.name.substr(colon)};
        const auto isTaken = [&announcement](const Connection& other) {
            return other.announcement().name == announcement.name && other.announcement().unit == announcement.unit;
        };
        while (!source.rtMidiName.empty() && std::ranges::any_of(connections_, isTaken)) ++announcement.unit;
        try {
            if (connections_.emplace_back(api, source, announcement, inbox_).open()) {
                log_.info(fmt::format("MIDI: listening to {}{} on {}", announcement.name,
                                      announcement.unit > 1 ? fmt::format(" #{}", announcement.unit) : "",
                                      apiName(api)));
                retries_.erase(source.identity);
                return;
            }
        } catch (const RtMidiError& error) {
            log_.warnOnce("MIDI: " + error.getMessage());
        }
        connections_.pop_back();
        retries_[source.identity].failed(steadySeconds());
        log_.warnOnce("MIDI: cannot open " + source.name +
                      ", which another program may be using; trying again now and then, unless the venue lists it "
                      "under `midi: {ignore: [...]}`");
    }

    MidiInbox& inbox_;
    Log& log_;
    std::array<std::unique_ptr<MidiSystem>, kApis.size()> systems_;
    std::list<Connection> connections_;
    std::map<std::string, BackOff> retries_;  ///< For the ports that would not open, by identity.
    PortId lastId_ = 0;
};

}  // namespace

bool isIgnoredMidi(const std::string& port, const std::vector<std::string>& ignored) {
    return std::ranges::any_of(ignored, [&port](const std::string& part) { return containsName(port, part); });
}

MidiHub::MidiHub(Log& log, std::vector<std::string> ignored) {
    ignored_.set(std::move(ignored));
    thread_ = std::jthread([this, &log](const std::stop_token& stop) { run(stop, log); });
}

void MidiHub::run(const std::stop_token& stop, Log& log) {
    MidiConnections connections(inbox_, log);
    double nextConnect = 0;
    double nextScan = 0;
    // RtMidi throws when a server goes away in mid-call. The next scan sorts that out.
    const auto guarded = [&log](const auto& step) { attempt(log, "MIDI: ", step); };
    while (!stop.stop_requested()) {
        if (steadySeconds() >= nextConnect) {
            guarded([&] { connections.connectSystems(); });
            nextConnect = steadySeconds() + kConnectSeconds;
        }
        if (steadySeconds() >= nextScan) {
            guarded([&] { connections.scan(ignored_.get()); });
            nextScan = steadySeconds() + kScanSeconds;
        }
        guarded([&] { connections.send(outputs_.collect().items); });
        sleepSeconds(kSendSeconds);
    }
    guarded([&] { connections.send(outputs_.collect().items); });
}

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
