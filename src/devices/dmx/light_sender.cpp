#include "devices/dmx/light_sender.hpp"

#include "base/fault_guard.hpp"
#include "base/time.hpp"
#include "venue/light_addresses.hpp"

namespace pvj {

LightSender::LightSender(Log& log) : log_(log), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void LightSender::run(const std::stop_token& stop) {
    // A DMX cable carries at most 44 full frames a second.
    constexpr double kTickSeconds = 1.0 / 40;
    constexpr std::string_view kWarning = "sending to the lights failed: ";
    for (double dueAt = steadySeconds(); !stop.stop_requested();) {
        attempt(log_, kWarning, [this] { tick(steadySeconds()); });
        dueAt = std::max(dueAt + kTickSeconds, steadySeconds());
        sleepSeconds(dueAt - steadySeconds());
    }
    while (!streams_.isIdle()) {
        attempt(log_, kWarning, [this] { streams_.send({}, {}, steadySeconds()); });
        sleepSeconds(kTickSeconds);
    }
}

void LightSender::tick(double now) {
    if (std::optional<LightFrame> frame = newest_.take()) {
        mix_ = mixer_.mix(*frame);
        frame_ = std::move(*frame);
        frameAt_ = now;
    }
    // Without frames no blackout could reach the lights either.
    constexpr double kPatienceSeconds = 5;
    if (now - frameAt_ > kPatienceSeconds) mix_ = {};
    streams_.send(mix_.universes, frame_.nodes, now);

    std::vector<LightState> states = mix_.states;
    for (std::size_t index = 0; index < states.size(); ++index) {
        const StageLight& light = (*frame_.lights)[index];
        states[index].route = "not sent";
        if (!light.sends) continue;
        // Of a strip over several universes, the first that fails is told.
        for (const PixelRun& run : runsOf(light)) {
            const UniverseStreams::Route route =
                streams_.routeOf({.protocol = light.protocol, .universe = run.universe, .to = light.to});
            states[index].route = route.words;
            states[index].isSent = route.works;
            if (!route.works) break;
        }
    }
    states_.set(std::move(states));
}

}  // namespace pvj
