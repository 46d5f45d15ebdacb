#include "devices/sound_libraries.hpp"

#include <alsa/asoundlib.h>

#include <mutex>

namespace pvj {
namespace {

void ignoreAlsaError(const char* /*file*/, int /*line*/, const char* /*function*/, int /*code*/, const char* /*format*/,
                     ...) {}

}  // namespace

void silenceSoundLibraries() {
    static std::once_flag silenced;
    std::call_once(silenced, [] {
        snd_lib_error_set_handler(ignoreAlsaError);
        jack_set_error_function([](const char*) {});
        jack_set_info_function([](const char*) {});
    });
}

JackClient openJackClient(const std::string& name) {
    silenceSoundLibraries();
    return {jack_client_open(name.c_str(), JackNoStartServer, nullptr), jack_client_close};
}

std::vector<std::string> jackPortNames(jack_client_t* client, const char* type, unsigned long direction) {
    std::vector<std::string> names;
    const char** list = jack_get_ports(client, nullptr, type, direction);
    for (const char** at = list; at != nullptr && *at != nullptr; ++at) names.emplace_back(*at);
    jack_free(static_cast<void*>(list));
    return names;
}

}  // namespace pvj
