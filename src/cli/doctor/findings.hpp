#pragma once

#include <string>
#include <vector>

#include "display/gpus.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// One line of the doctor's report.
struct Finding {
    std::string topic, fact;
    std::string cure{};  ///< Empty where nothing is wrong.
};
using Findings = std::vector<Finding>;

/// The desktop, the monitors, the GPU and the frame pacing. It shows a black window for about three seconds. With
/// `spareProjector`, that is a small one on the performer's own screen. Throws Failure where no show could open.
void examineDisplay(Findings& findings, const Venue& venue, bool spareProjector);
/// A line for each GPU of a machine that has several. `renderer` is OpenGL's name for the one that draws, and
/// `isOffloaded` says that DRI_PRIME has chosen it.
Findings judgeGpus(const std::vector<Gpu>& gpus, const std::string& renderer, bool isOffloaded);
/// `intervals` are the seconds between swaps that nothing but vsync has slowed.
Finding judgePacing(std::vector<double> intervals, double refreshRate);

/// Lets the graphics card decode a clip that is made for the purpose.
void examineDecoders(Findings& findings, const Venue& venue);
void examineMidi(Findings& findings, const Venue& venue);
void examineAudio(Findings& findings, const Venue& venue);
void examinePorts(Findings& findings, const Venue& venue);
bool isPortFree(std::uint16_t port);

}  // namespace pvj
