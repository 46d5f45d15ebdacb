// Floods the real input path: 10,000 OSC messages a second over UDP and 3,000 MIDI messages a second through JACK.
// Usage, with a JACK server running: portalvj-input-flood [SECONDS]
#include <RtMidi.h>
#include <fmt/core.h>

#include <atomic>
#include <fstream>

#include "devices/osc/osc_codec.hpp"
#include "live/devices/devices.hpp"
#include "live/output/frame_pacer.hpp"
#include "live/performance.hpp"

namespace pvj {
namespace {

constexpr std::uint16_t kPort = 18231;

/// Calls `send` with a rising count, `perSecond` times a second.
template <typename Send>
void stream(int perSecond, int seconds, Send send) {
    const double start = steadySeconds();
    for (int sent = 0; sent < perSecond * seconds; sleepSeconds(0.001)) {
        for (const double due = (steadySeconds() - start) * perSecond; sent < due && sent < perSecond * seconds;)
            send(++sent);
    }
}

int flood(int seconds) {
    const Path set = std::filesystem::temp_directory_path() / "portalvj-input-flood.yaml";
    std::ofstream(set) << "version: 1\nlayers: [{name: a, image: a.jpg}]\nbindings:\n"
                          "- {osc: /push, to: /layer/a/x_step, step: 0.001, range: [0, 1000]}\n"
                          "- {note: 1, to: /layer/a/y_step, step: 0.001, range: [0, 1000]}\n"
                          "- {cc: 1, to: /layer/a/x, range: [0, 127]}\n";
    Log log(Log::Output::None);
    PlayOptions options;
    options.set = set;
    options.osc.port = kPort;
    options.feedbackPort = 0;
    Disk disk(log);
    Performance performance(options, startByHand(options, log), disk);
    Devices devices({}, false, log);
    devices.follow(performance.venue(), performance.show(), performance.sending(), steadySeconds());
    sleepSeconds(0.5);
    RtMidiOut midi(RtMidi::UNIX_JACK, "portalvj-io-flood");
    for (unsigned port = 0; port < midi.getPortCount(); ++port) {
        if (midi.getPortName(port) == "portalvj:in") midi.openPort(port);
    }
    if (!midi.isPortOpen()) throw Failure("start a JACK server first");

    // Of every ten messages, two are a button's press and release. The rest count upwards.
    std::vector<std::atomic<double>> sentAt(static_cast<std::size_t>(10'000 * seconds + 1));
    const UdpSocket socket({kLoopbackHost, 0});
    const std::jthread oscSender([&] {
        stream(10'000, seconds, [&](int count) {
            const int place = count % 10;
            socket.send({kLoopbackHost, kPort},
                        encodeOsc(place == 1 || place == 2 ? OscMessage{"/push", {2 - place}}
                                                           : OscMessage{"/layer/a/time_step", {count}}));
            sentAt[static_cast<std::size_t>(count)] = steadySeconds();
        });
    });
    const std::jthread midiSender([&] {
        stream(3000, seconds, [&midi](int count) {
            const int place = count % 10;
            const auto byte = [](int value) { return static_cast<unsigned char>(value); };
            const std::array bytes = place == 1 || place == 2 ? std::array{byte(0x90), byte(1), byte(127 * (2 - place))}
                                                              : std::array{byte(0xb0), byte(1), byte(count % 127)};
            midi.sendMessage(bytes.data(), bytes.size());
        });
    });

    AlwaysReadyLoader loader;
    FramePacer pacer;
    LayerValues drawn;
    double longestMiss = 0;
    std::vector<double> costs;
    for (const double end = steadySeconds() + seconds + 1; steadySeconds() < end;
         sleepSeconds(pacer.restAfter(steadySeconds()))) {
        const double now = steadySeconds();
        for (const InputEvent& event : devices.takeInput().items) performance.handle(event, now);
        performance.finishInput(now);
        drawn = performance.advance({.seconds = pacer.startFrame(now, {})}, loader).portals.at(0).values;
        devices.send(performance.takeOutput(now));
        costs.push_back(steadySeconds() - now);
        // The first message that this frame does not show must have been sent after it started, or very nearly.
        const auto next = static_cast<std::size_t>(drawn["time_step"]) + 3;
        if (next < sentAt.size() && sentAt[next] > 0) longestMiss = std::max(longestMiss, now - sentAt[next]);
    }
    std::ranges::sort(costs);
    const long lostOsc = 1000L * seconds - std::lround(drawn["x_step"] * 1000);
    const long lostMidi = 300L * seconds - std::lround(drawn["y_step"] * 1000);
    const bool lastWins = drawn["time_step"] == 10'000 * seconds && std::lround(drawn["x"]) == 3000 * seconds % 127;
    fmt::print(
        "presses lost: {} OSC, {} MIDI\nlast value wins: {}\noldest OSC message that a frame missed: {:.2f} ms\ninput "
        "cost a frame: median {:.3f} ms, p99 {:.3f} ms\n",
        lostOsc, lostMidi, lastWins, longestMiss * 1000, costs[costs.size() / 2] * 1000,
        costs[costs.size() * 99 / 100] * 1000);
    std::filesystem::remove(set);
    return lostOsc == 0 && lostMidi == 0 && lastWins ? 0 : 1;
}

}  // namespace
}  // namespace pvj

int main(int argc, char** argv) {
    return pvj::flood(argc > 1 ? std::stoi(argv[1]) : 60);
}
