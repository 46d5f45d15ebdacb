#pragma once

#include "base/threads/background_object.hpp"
#include "devices/dmx/dmx_port.hpp"

namespace pvj {

/// Keeps open the ports of Art-Net and sACN that the venue needs, and no others. Engine thread only.
class LiveDesk {
public:
    LiveDesk(InputMailbox& inputs, Log& log)
        : inputs_(inputs),
          log_(log),
          artNet_{.open = BackgroundObject<DmxPort>(log)},
          sacn_{.open = BackgroundObject<DmxPort>(log)} {}

    /// Once a frame.
    void follow(const Venue& venue);
    DeskStatus status();
    ArtNetNodes nodes();

private:
    struct Port {
        BackgroundObject<DmxPort> open;
        DmxPort::Settings settings{};
    };

    void keep(Port& port, const DmxPort::Settings& wanted);

    InputMailbox& inputs_;
    Log& log_;
    Port artNet_, sacn_;
    std::string clash_;  ///< Why the venue's desk is left out.
};

}  // namespace pvj
