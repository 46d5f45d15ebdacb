#include "devices/sound_libraries.hpp"

#include <alsa/asoundlib.h>
#include <jack/jack.h>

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

}  // namespace pvj
