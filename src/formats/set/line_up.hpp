#pragma once

#include "formats/set/set_file.hpp"

namespace pvj {

// A set's `titles` and `acts`.

std::vector<TitleDescription> readTitles(Reader& reader, const yaml::Node* map, const SetOptions& options);
/// `set` has its playlists and titles.
std::vector<ActDescription> readActs(Reader& reader, const yaml::Node* map, const Set& set);
/// Once the scenes have been read: warns of each that an act names and the set lacks, and of an act with none to play.
void checkScenesOfActs(Reader& reader, const yaml::Node* map, const Set& set);

yaml::Node titlesNode(const std::vector<TitleDescription>& titles, const Path& folder);
yaml::Node actsNode(const std::vector<ActDescription>& acts);

}  // namespace pvj
