#pragma once

#include "base/diagnostics.hpp"
#include "base/files.hpp"
#include "show/show_state.hpp"

namespace pvj::legacy {

/// A running show as version 1 saved it, for recovery and in takes: a set in YAML, with a few lists of numbers.
struct Version1State {
    Path setPath;
    ShowState state;
};

/// Nothing if it has errors. Version 1 kept no playlist's files, so this lists their folders.
std::optional<Version1State> readVersion1State(const std::string& text, const Path& file, Diagnostics& diagnostics);

}  // namespace pvj::legacy
