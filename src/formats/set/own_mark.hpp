#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"

namespace pvj {

// A set that the program has saved starts with a comment that holds a digest of the rest. While that fits, no person
// has edited the file, so saving over it loses nothing that they wrote.

std::string withOwnMark(const std::string& text);
/// It reads the file. False for a folder, and for what cannot be read.
bool hasOwnMark(const Path& file);

/// The same, but a person may have edited the file since.
bool hasEverHadOwnMark(const Path& file);

/// Copies a set that is about to be saved over to a free name beside it, such as gig.before-save.yaml, and returns
/// that. Throws Failure.
Path keepCopyBeside(const Path& file);
bool isKeptCopy(const Path& file);

}  // namespace pvj
