#include "live/devices/tempo_sources.hpp"

#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("MIDI clock is heard all along, and followed only while it is the tempo's source") {
    ShowRig rig("layers: []");
    InputMailbox inputs(kInputCapacity);
    Log log(Log::Output::None);
    TempoSources sources(inputs, log);
    const auto send = [&](std::uint8_t status) {
        InputEvent event = MidiEvent{.port = 1, .bytes = {status}, .time = rig.now};
        sources.observe(event);
    };
    send(0xfa);
    for (int tick = 0; tick < 96; ++tick) {
        rig.now += 60.0 / 140 / 24;
        send(0xf8);
    }
    CHECK_FALSE(sources.read(rig.show, rig.now));
    CHECK(sources.status() == "own clock");

    rig.send("/tempo/source", static_cast<double>(TempoSource::Midi));
    CHECK(sources.read(rig.show, rig.now).value().bpm == Approx(140));
    CHECK(sources.status() == "following");
    CHECK_FALSE(sources.read(rig.show, rig.now + 10));
    CHECK(sources.status() == "no signal; running on");
}

}  // namespace pvj::test
