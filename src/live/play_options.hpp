#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/set/set_file.hpp"
#include "venue/sending.hpp"
#include "venue/venue_keys.hpp"

namespace pvj {

struct OscOptions {
    std::optional<int> port;
    bool lan = false;
    std::vector<std::string> allowed;
};

struct PlayOptions {
    std::string set;
    std::string monitor;
    Path venue, record;
    std::optional<Size> window;
    bool noPanel = false;
    bool welcomes = false;  ///< With no set, the last one plays, and the panel starts on its list of sets.
    bool supervise = false;
    bool fixedResolution = false;
    bool share = false;
    bool remote = false;
    std::optional<std::string> stream;
    std::optional<Path> streamFile;  ///< Holds the stream's address, in place of `stream`.
    OscOptions osc;
    std::optional<int> feedbackPort;
    std::optional<std::string> audio;
    std::string abletonHost;
    std::optional<int> abletonPort, abletonReplyPort;
    std::vector<std::string> mappings;
    std::vector<std::string> overrides;
    SetOptions setOptions;
};

/// Throws UsageError.
OscSettings oscSettings(const OscOptions& options);

/// It may read a file. Throws UsageError.
Sending sendingOf(const PlayOptions& options);

/// The keys of a venue that the command line gives. They outrank the venue's files.
struct VenueOptions {
    std::vector<const VenueKey*> keys;
    Venue values;  ///< Only those keys count.

    /// Of several outputs, it is the first that --monitor places.
    Venue over(Venue venue) const;
};
/// Throws UsageError.
VenueOptions venueOptionsOf(const PlayOptions& options);

}  // namespace pvj
