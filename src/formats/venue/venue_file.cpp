#include "formats/venue/venue_file.hpp"

namespace pvj {
namespace {

constexpr std::string_view kAdjustmentsHeading =
    "# The panel's adjustments. It rewrites this file. Copy it to start a venue file of your own.\n";
/// In a file that starts so, `lan: true` was ticked in the panel, on some earlier night.
constexpr std::string_view kHeadingWithTickedLan = "# Adjusted in the panel, which rewrites this file.";

bool mayHoldTickedLan(const Path& adjustments) {
    try {
        return readFileStart(adjustments, kHeadingWithTickedLan.size()) == kHeadingWithTickedLan;
    } catch (const Failure&) {
        return true;
    }
}

}  // namespace

Path adjustmentsFile(const Path& venueFile) {
    return venueFile.empty() ? configFolder() / "venue.yaml" : Path(venueFile).replace_extension(".adjusted.yaml");
}

VenueFiles loadVenue(const Path& file, Diagnostics& diagnostics) {
    const auto read = [](const Path& path, Venue& venue, Diagnostics& problems) {
        Reader reader(path, problems);
        if (const std::optional<yaml::Node> root = reader.load()) readVenue(reader, *root, venue);
    };
    VenueFiles venue;
    venue.file = file;
    if (!file.empty()) read(file, venue.written, diagnostics);
    venue.adjusted = venue.written;
    if (!isThere(adjustmentsFile(file))) return venue;

    Diagnostics ofAdjustments;
    read(adjustmentsFile(file), venue.adjusted, ofAdjustments);
    diagnostics.addAsWarnings(ofAdjustments);
    venue.adjustmentsAreDamaged = ofAdjustments.hasErrors();
    if (venue.adjustmentsAreDamaged) venue.adjusted = venue.written;
    if (!venue.written.osc.lan && mayHoldTickedLan(adjustmentsFile(file))) venue.adjusted.osc.lan = false;
    return venue;
}

std::string adjustmentsText(const VenueFiles& venue) {
    return std::string(kAdjustmentsHeading) + venueText(venue.adjusted, venue.written);
}

}  // namespace pvj
