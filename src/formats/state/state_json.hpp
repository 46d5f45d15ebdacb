#pragma once

#include "formats/set/set_file.hpp"
#include "formats/venue/venue_file.hpp"
#include "show/show_state.hpp"
#include "venue/sending.hpp"

namespace pvj {

// Saved state and takes, from version 2 on. Each function gives or takes one line of JSON. Numbers come back exactly,
// there is no limit on size, and no name is looked up, so whatever was written can be read. Each reader throws Failure
// for a text that is damaged or of a newer version.

inline constexpr int kStateVersion = 2;

/// The set that the cue came from.
struct CueSetup {
    Path setPath;
    Shared<SetFile> set;
    Shared<std::vector<Mapping>> mappings;
    bool hasUnsavedWork = false;
    bool operator==(const CueSetup&) const = default;
};

/// The part of a running performance that changes seldom, and may be large. With a ShowState it is all that a restart
/// needs, whatever the files look like by then.
struct Setup {
    Path setPath;
    Shared<ShowStructure> structure;
    Shared<SetFile> set;  ///< As the file last had it.
    Shared<std::vector<Mapping>> mappings;
    Mapping learned;
    VenueFiles venue;
    std::vector<std::string> overrides;           ///< The --set options that have been applied.
    std::vector<SceneDescription> unsavedScenes;  ///< Stored or taken back, but not yet so on the disk.
    std::string crashStateName;
    OtherStructures otherStructures;
    std::optional<CueSetup> cue;  ///< Unset unless the cue is of another set.
    bool hasUnsavedWork = false;
    Sending sending{};                 ///< For the supervisor, which keeps it in memory. It is never saved.
    std::optional<bool> lanInPanel{};  ///< What the panel has chosen for the venue's `lan`, in this show.
    bool operator==(const Setup&) const = default;
};

std::string setupText(const Setup& setup);
Setup readSetup(std::string_view text);

std::string structureText(const ShowStructure& structure);
ShowStructure readStructure(std::string_view text);

std::string structuresText(const OtherStructures& structures);
OtherStructures readStructures(std::string_view text);

/// A state without its structures, which are written apart because they change seldom.
struct StateLine {
    ShowState state;
    std::string setupFile{};  ///< In saved state, the name of the file that holds its Setup.
};
std::string stateText(const StateLine& line);
StateLine readState(std::string_view text);

/// The pictures that a frame asked for and did not get.
using MissingPictures = std::map<SourceSpec, PictureStatus::State>;
/// Any text on one line.
std::string quotedText(const std::string& text);
std::string readQuotedText(std::string_view text);

std::string missingPicturesText(const MissingPictures& pictures);
MissingPictures readMissingPictures(std::string_view text);

}  // namespace pvj
