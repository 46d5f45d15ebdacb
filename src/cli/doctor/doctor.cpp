#include <fmt/core.h>

#include "base/system/system.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/doctor/findings.hpp"
#include "formats/loading.hpp"
#include "formats/venue/named_venues.hpp"

namespace pvj {

int doctor(const DoctorOptions& options, Log& log) {
    Venue venue = loadVenueOrFail(options.venue.empty() ? chosenVenue() : options.venue, log).adjusted;
    if (!options.monitor.empty()) venue.monitor = options.monitor;

    Findings findings{{"portalvj", options.version + " on " + systemDescription()}};
    int status = 0;
    try {
        // A busy port is most likely a show that is running, and its projector must not be covered.
        examineDisplay(findings, venue, !isPortFree(venue.osc.port));
    } catch (const Failure& failure) {
        findings.push_back({"Desktop", failure.what(),
                            "`play` needs a desktop with X11 or Xwayland, and OpenGL 3.3; `render` works without one"});
        status = 1;
    }
    examineDecoders(findings, venue);
    examineMidi(findings, venue);
    examineAudio(findings, venue);
    examinePorts(findings, venue);

    std::string topic;
    int problems = 0;
    for (const Finding& finding : findings) {
        fmt::print("{:<10}{}\n", finding.topic != topic ? finding.topic : "", printable(finding.fact));
        if (!finding.cure.empty()) fmt::print("{:<10}  ! {}\n", "", printable(finding.cure));
        problems += finding.cure.empty() ? 0 : 1;
        topic = finding.topic;
    }
    fmt::print("\n{}\n",
               problems == 0 ? "Nothing to put right." : fmt::format("{} to look at, marked with !", problems));
    return status;
}

}  // namespace pvj
