#pragma once

#include "formats/set/flat_parts.hpp"
#include "formats/set/set_file.hpp"
#include "show/edits.hpp"

namespace pvj {

// An entry under a set's `looks` either brings in a look from a file, or defines one whose layers stand in the set
// itself. A saved set has only the second kind.

/// The file of a shipped look. It need not be there.
Path shippedLookFile(const std::string& name);
std::vector<std::string> shippedLookNames();

/// Any set that has no `looks` of its own can be read as a look. Nothing if it has errors.
std::optional<LookFile> loadLook(const Path& file, Diagnostics& diagnostics, const SetOptions& options = {});
/// For a look's file that is played by itself: checks its `look`, and lets its macros set their targets.
void readOwnLook(Reader& reader, const yaml::Node* node, SetWithValues& show);

/// After the set's own layers. It adds the looks of the first kind, each with its scene.
void bringInLooks(Reader& reader, const yaml::Node* map, const SetOptions& options, SetFile& set);
/// After the modulators and macros. It reads the second kind, and gives the set the values of its first look.
void finishLooks(Reader& reader, const yaml::Node& root, const LooksOfParts& looksOfParts, SetWithValues& show);

/// False for a set that was saved by 820b280, and for one that only brings looks in.
bool looksNameTheirEffects(const yaml::Node& root);

yaml::Node looksNode(const Set& show);

}  // namespace pvj
