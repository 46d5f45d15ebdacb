#pragma once

#include <span>

#include "venue/lights.hpp"
#include "venue/venue.hpp"

// Which DMX channels each light takes.
namespace pvj {

/// Some of a light's pixels, which follow each other in one universe.
struct PixelRun {
    int universe = 0;
    int address = 1;
    int firstPixel = 0, pixels = 0;
    int lastAddress = 1;
};

/// No pixel is split between two universes: what does not fit goes on at address 1 of the next, as pixel controllers
/// expect. So a universe holds 170 pixels of rgb.
std::vector<PixelRun> runsOf(const StageLight& light);
/// For people to read, as "sACN 1.1-48", which is universe 1 and its addresses 1 to 48.
std::string addressText(const StageLight& light);

struct LightProblem {
    std::size_t light = 0;
    std::string cause;
};
/// The first light that cannot be sent as it is, if there is one.
std::optional<LightProblem> findLightProblem(std::span<const StageLight> lights);
/// The first light whose packets would come back in as the desk's, so that the picture would play itself.
std::optional<LightProblem> findLightOnDesk(std::span<const StageLight> lights,
                                            const std::optional<DeskSettings>& desk);
/// Why a change of the venue must be refused, since its file could not be read back. Empty if it may be made.
std::string newProblemOfLights(const Venue& before, const Venue& after);

/// A strip or a wash that is sent as the last of the lights is, at the first address after all of theirs. It does not
/// send yet, since the room's own desk may be using those channels.
StageLight nextLight(const std::vector<StageLight>& lights, const std::optional<DeskSettings>& desk, bool isStrip);

}  // namespace pvj
