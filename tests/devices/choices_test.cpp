#include "base/threads/back_off.hpp"
#include "devices/audio/audio_system.hpp"
#include "devices/midi/midi_system.hpp"
#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("an audio input is chosen by its whole name before a part, and by its card's name") {
    std::vector<AudioSource> sources;
    addWithChannelPairs(sources, {.name = "Pulse: Line 12", .otherNames = {"Pulse: Scarlett"}, .channels = 5});
    sources.push_back({.name = "Pulse: Line 1", .isDefault = true});
    CHECK(chooseAudioSource(sources, "")->name == "Pulse: Line 1");
    CHECK(chooseAudioSource(sources, "pulse: line 1")->name == "Pulse: Line 1");
    CHECK(chooseAudioSource(sources, "scarlett")->name == "Pulse: Line 12");
    CHECK(chooseAudioSource(sources, "other") == nullptr);

    const std::array frame{1.0F, 1.0F, 0.25F, 0.75F, -1.0F};
    std::vector<float> stereo;
    appendStereo(stereo, frame.data(), 1, *chooseAudioSource(sources, "3+4"));
    appendStereo(stereo, frame.data(), 1, *chooseAudioSource(sources, "channel 5"));
    CHECK(stereo == std::vector{0.25F, 0.75F, -1.0F, -1.0F});
}

TEST_CASE("only the JACK ports that show ALSA's devices again are left out") {
    CHECK(isBridgedFromAlsa("Midi-Bridge:nanoKONTROL2 3:(capture_0) nanoKONTROL2 _ CTRL"));
    CHECK(isBridgedFromAlsa("a2j:APC MINI [24] (capture): APC MINI MIDI 1"));
    CHECK(isBridgedFromAlsa("system:midi_capture_1"));
    CHECK_FALSE(isBridgedFromAlsa("WIDI Master:out"));
}

TEST_CASE("a busy device is tried some sixteen times in its first minute") {
    BackOff retry;
    int tries = 0;
    for (int scan = 0; scan < 400; ++scan) {
        if (!retry.isDue(scan * 0.15)) continue;
        retry.failed(scan * 0.15);
        ++tries;
    }
    CHECK(tries == 16);
}

}  // namespace pvj::test
