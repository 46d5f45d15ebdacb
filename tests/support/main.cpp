#define DOCTEST_CONFIG_IMPLEMENT
#include "support/rig.hpp"

int main(int argc, char** argv) {
    // Nothing of the developer's own settings, saved shows or JACK server is touched.
    const pvj::test::Folder home;
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"})
        setenv(name, (home.path / name).c_str(), 1);
    setenv("JACK_DEFAULT_SERVER", "portalvj-none", 1);
    // Without a system bus nothing is advertised through Avahi.
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=/nowhere", 1);
    return doctest::Context(argc, argv).run();
}
