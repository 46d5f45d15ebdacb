#pragma once

#include <jack/jack.h>

#include <memory>
#include <string>
#include <vector>

// What MIDI and audio share.
namespace pvj {

/// Stops the ALSA and JACK libraries from printing by themselves.
void silenceSoundLibraries();

using JackClient = std::unique_ptr<jack_client_t, decltype(&jack_client_close)>;
/// Null when no server is running. It never starts one.
JackClient openJackClient(const std::string& name);
/// `direction` is JackPortIsInput or JackPortIsOutput.
std::vector<std::string> jackPortNames(jack_client_t* client, const char* type, unsigned long direction);

}  // namespace pvj
