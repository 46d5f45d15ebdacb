#pragma once

#include "formats/set/set_file.hpp"
#include "formats/venue/venue_file.hpp"
#include "show/show_state.hpp"
#include "venue/sending.hpp"

namespace pvj {

// Saved state and takes of the newest version. Each function gives or takes one line of JSON. Numbers come back
// exactly, there is no limit on size, and no name is looked up, so whatever was written can be read. Each reader throws
// Failure for a text that is damaged or of a newer version.

inline constexpr int kStateVersion = 3;
/// Of a line that any of these functions has written, in any release.
int versionOfLine(std::string_view text);

/// The set that a deck plays, as it came from the disk.
struct OpenSet {
    Path path{};
    Shared<SetFile> file{};                   ///< As the set's file last had it, without stored scenes.
    Shared<std::vector<Mapping>> mappings{};  ///< All that play it, but for the learned one.
    bool hasUnsavedWork = false;
    bool operator==(const OpenSet&) const = default;
};

/// The part of a running performance that changes seldom, and may be large. With a ShowState it is all that a restart
/// needs, whatever the files look like by then.
struct Setup {
    OpenSet live{};
    std::optional<OpenSet> cue{};  ///< Unset unless the cue plays another set.
    StateSets sets{};              ///< Those of the state that goes with it.
    Mapping learned{};
    VenueFiles venue{};
    std::vector<std::string> overrides{};           ///< The --set options that have been applied.
    std::vector<SceneDescription> unsavedScenes{};  ///< Stored or taken back, but not yet so on the disk.
    std::string crashStateName{};
    Sending sending{};                 ///< For the supervisor, which keeps it in memory. It is never saved.
    std::optional<bool> lanInPanel{};  ///< What the panel has chosen for the venue's `lan`, in this show.
    bool isRemoteOnInPanel = false;    ///< So a start by hand after a crash switches it on again.
    bool operator==(const Setup&) const = default;
};

std::string setupText(const Setup& setup);
Setup readSetup(std::string_view text);

std::string setLineText(const Set& set);
Set readSetLine(std::string_view text);

std::string decisionText(const Decision& decision);
Decision readDecision(std::string_view text);

/// A state without its sets, which are written apart because they change seldom.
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
