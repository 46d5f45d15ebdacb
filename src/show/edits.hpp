#pragma once

#include "show/description.hpp"

namespace pvj {

// Changes to what a show is made of. Each leaves a description that a set file could hold, and does nothing at a limit.

/// A layer of one file or, with several, of a new playlist of `source`.
void addLayer(ShowDescription& show, const std::string& source, const std::vector<std::string>& files);
void duplicateLayer(ShowDescription& show, std::size_t index);
/// With its settings, its part in scenes, and modulators that moved nothing else.
void removeLayer(ShowDescription& show, std::size_t index);
/// `shape` is one of the modulator table's.
void addModulator(ShowDescription& show, const std::string& target, const std::string& shape, double depth);
void removeModulator(ShowDescription& show, std::size_t index);

}  // namespace pvj
