#pragma once

#include <jack/jack.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

// Once its server has gone, libjack answers the next attempt to open a client by freeing all clients of the process,
// though their owners still use them. MIDI and audio own theirs on different threads. So from the loss of a server no
// client is opened, until the owners have seen the loss and closed every one. Any thread may call these functions.
namespace pvj {

struct JackCloser {
    void operator()(jack_client_t* client) const;
};
using JackClient = std::unique_ptr<jack_client_t, JackCloser>;

/// Null when no server is running, or clients of a lost one are still open. It never starts a server.
JackClient openJackClient(const std::string& name);
/// In `open`, a library opens a client by itself. The caller has a JackClient that outlives that client. Returns false
/// if the server is lost, before `open` or during it.
bool letLibraryOpenJackClient(const std::function<void()>& open);
/// Whoever has a client must then close it soon. It never waits.
bool isJackServerLost();

/// `direction` is JackPortIsInput or JackPortIsOutput.
std::vector<std::string> jackPortNames(jack_client_t* client, const char* type, unsigned long direction);

}  // namespace pvj
