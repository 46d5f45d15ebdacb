#pragma once

#include <thread>

#include "base/log.hpp"
#include "base/threads/latest.hpp"
#include "devices/dmx/light_mixer.hpp"

namespace pvj {

/// Sends the newest frame 40 times a second, on a thread of its own. When it is destroyed, the lights go dark.
class LightSender {
public:
    explicit LightSender(Log& log);

    /// Any thread may call these.
    void show(LightFrame frame) { newest_.set(std::move(frame)); }
    Shared<std::vector<LightState>> states() const { return states_.get(); }

private:
    void run(const std::stop_token& stop);
    void tick(double now);

    Log& log_;
    Latest<std::optional<LightFrame>> newest_;
    Latest<Shared<std::vector<LightState>>> states_;

    // These belong to the sender's thread.
    LightFrame frame_;
    double frameAt_ = 0;
    LightMixer mixer_;
    LightMixer::Mix mix_;
    UniverseStreams streams_;
    std::jthread thread_;
};

}  // namespace pvj
