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
    /// A client that only asks the server, and belongs to no thread. It is opened with the first client of a library,
    /// since those tell nobody of a loss, and closed with the last JackClient.
    jack_client_t* probe = nullptr;
    std::atomic<bool> haveLostServer = false;  ///< JACK's threads set it too.
};
constinit OpenJackClients openJackClients;

// The callback for a loss comes a little late, and never if the loss came before the callback was set. So the server is
// asked too. This question is deprecated, but it changes nothing, and PipeWire's libjack never fails it.
void askWhetherServerIsLost(jack_client_t* client) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    if (jack_client_has_session_callback(client, jack_get_client_name(client)) < 0)
        openJackClients.haveLostServer = true;
#pragma GCC diagnostic pop
}

bool mayOpenJackClient() {
    if (openJackClients.probe != nullptr) askWhetherServerIsLost(openJackClients.probe);
    return !isJackServerLost();
}

jack_client_t* openWatchedClient(const char* name) {
    if (!mayOpenJackClient()) return nullptr;
    jack_client_t* client = jack_client_open(name, JackNoStartServer, nullptr);
    if (client == nullptr) return nullptr;
    const auto noteLoss = [](void*) { openJackClients.haveLostServer = true; };
    jack_on_shutdown(client, noteLoss, nullptr);
    askWhetherServerIsLost(client);
    return client;
}

}  // namespace

void JackCloser::operator()(jack_client_t* client) const {
    const std::scoped_lock lock(openJackClients.mutex);
    jack_client_close(client);
    if (--openJackClients.count > 0) return;
    if (openJackClients.probe != nullptr) jack_client_close(openJackClients.probe);
    openJackClients.probe = nullptr;
    openJackClients.haveLostServer = false;
}

JackClient openJackClient(const std::string& name) {
    silenceSoundLibraries();
    const std::scoped_lock lock(openJackClients.mutex);
    JackClient client(openWatchedClient(name.c_str()));
    if (client) ++openJackClients.count;
    return client;
}

bool letLibraryOpenJackClient(const std::function<void()>& open) {
    const std::scoped_lock lock(openJackClients.mutex);
    if (openJackClients.probe == nullptr) openJackClients.probe = openWatchedClient("portalvj-io-probe");
    if (openJackClients.probe == nullptr || !mayOpenJackClient()) return false;
    open();
    return mayOpenJackClient();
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
