#pragma once

#include "formats/set/set_file.hpp"

namespace pvj {

// A set's `titles` and `acts`.

std::vector<TitleDescription> readTitles(Reader& reader, const yaml::Node* map, const SetOptions& options);
/// `set` has its playlists and titles.
std::vector<ActDescription> readActs(Reader& reader, const yaml::Node* map, const Set& set);
/// Once all else has been read: warns of each scene that an act names and the set lacks, of an act with none to play,
/// and of acts that no layer follows.
void checkActs(Reader& reader, const yaml::Node* map, const SetWithValues& set);

yaml::Node titlesNode(const std::vector<TitleDescription>& titles, const Path& folder);
yaml::Node actsNode(const std::vector<ActDescription>& acts);

}  // namespace pvj
