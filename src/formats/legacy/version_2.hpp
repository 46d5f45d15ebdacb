#pragma once

#include "formats/legacy/old_autopilot.hpp"
#include "formats/state/state_json.hpp"

namespace pvj::legacy {

// Saved state and takes of version 2. There, the layers and modulators of all looks stood in one list and all had
// values, the show's own values stood among those of each look, and every look had the master effects of all the
// others. Each reader throws Failure for a text that is damaged.

Set readVersion2Set(std::string_view text);
/// A list of sets.
StateSets readVersion2Sets(std::string_view text);
Setup readVersion2Setup(std::string_view text);
/// The name of the file that holds the setup of that state.
std::string setupFileOfVersion2(std::string_view text);

struct Version2State {
    ShowState show;
    OldAutopilot::State autopilot;
};
/// `sets` are those of its looks.
Version2State readVersion2State(std::string_view text, const StateSets& sets);

}  // namespace pvj::legacy
