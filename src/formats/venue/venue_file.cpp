#include "formats/venue/venue_file.hpp"

namespace pvj {

Path adjustmentsFile(const Path& venueFile) {
    return venueFile.empty() ? configFolder() / "venue.yaml" : Path(venueFile).replace_extension(".adjusted.yaml");
}

VenueFiles loadVenue(const Path& file, Diagnostics& diagnostics) {
    const auto read = [](const Path& path, Venue& venue, Diagnostics& problems) {
        Reader reader(path, problems);
        if (const std::optional<yaml::Node> root = reader.load()) readVenue(reader, *root, venue);
    };
    VenueFiles venue;
    if (!file.empty()) read(file, venue.written, diagnostics);
    venue.adjusted = venue.written;
    if (!isThere(adjustmentsFile(file))) return venue;

    Diagnostics ofAdjustments;
    read(adjustmentsFile(file), venue.adjusted, ofAdjustments);
    diagnostics.addAsWarnings(ofAdjustments);
    venue.adjustmentsAreDamaged = ofAdjustments.hasErrors();
    if (venue.adjustmentsAreDamaged) venue.adjusted = venue.written;
    return venue;
}

std::string adjustmentsText(const VenueFiles& venue) {
    return "# Adjusted in the panel, which rewrites this file. Copy it to start a venue file of your own.\n" +
           venueText(venue.adjusted, venue.written);
}

}  // namespace pvj
