#include "devices/jack_clients.hpp"

#include <jack/session.h>

#include <atomic>
#include <mutex>

#include "devices/sound_libraries.hpp"

namespace pvj {
namespace {

/// There is one for the process, since the state that libjack keeps is the process's too.
struct OpenJackClients {
    std::mutex mutex;  ///< Held while a client opens or closes, so that no call waits inside libjack past a loss.
    int count = 0;     ///< Of JackClients.
    jack_client_t* probe = nullptr;            ///< One more client while there is any, which only asks the server.
    std::atomic<bool> haveLostServer = false;  ///< JACK's threads set it too.
};
constinit OpenJackClients openJackClients;

jack_client_t* openWatchedClient(const char* name) {
    jack_client_t* client = jack_client_open(name, JackNoStartServer, nullptr);
    const auto noteLoss = [](void*) { openJackClients.haveLostServer = true; };
    if (client != nullptr) jack_on_shutdown(client, noteLoss, nullptr);
    return client;
}

// The callback for a loss comes a little late, and never if the loss came before the callback was set. So the server is
// asked too. This question is deprecated, but it changes nothing, and PipeWire's libjack never fails it.
bool doesJackServerAnswer() {
    if (isJackServerLost() || openJackClients.probe == nullptr) return false;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    if (jack_client_has_session_callback(openJackClients.probe, jack_get_client_name(openJackClients.probe)) < 0)
        openJackClients.haveLostServer = true;
#pragma GCC diagnostic pop
    return !isJackServerLost();
}

void closeProbeIfAlone() {
    if (openJackClients.count > 0 || openJackClients.probe == nullptr) return;
    jack_client_close(openJackClients.probe);
    openJackClients.probe = nullptr;
    openJackClients.haveLostServer = false;
}

}  // namespace

void JackCloser::operator()(jack_client_t* client) const {
    const std::scoped_lock lock(openJackClients.mutex);
    jack_client_close(client);
    --openJackClients.count;
    closeProbeIfAlone();
}

JackClient openJackClient(const std::string& name) {
    silenceSoundLibraries();
    const std::scoped_lock lock(openJackClients.mutex);
    if (openJackClients.probe == nullptr) openJackClients.probe = openWatchedClient("portalvj-io-probe");
    jack_client_t* client = doesJackServerAnswer() ? openWatchedClient(name.c_str()) : nullptr;
    if (client != nullptr) ++openJackClients.count;
    closeProbeIfAlone();
    return JackClient(client);
}

bool letLibraryOpenJackClient(const std::function<void()>& open) {
    const std::scoped_lock lock(openJackClients.mutex);
    if (!doesJackServerAnswer()) return false;
    open();
    return doesJackServerAnswer();
}

bool isJackServerLost() {
    return openJackClients.haveLostServer;
}

std::vector<std::string> jackPortNames(jack_client_t* client, const char* type, unsigned long direction) {
    std::vector<std::string> names;
    const char** list = jack_get_ports(client, nullptr, type, direction);
    for (const char** at = list; at != nullptr && *at != nullptr; ++at) names.emplace_back(*at);
    jack_free(static_cast<void*>(list));
    return names;
}

}  // namespace pvj
