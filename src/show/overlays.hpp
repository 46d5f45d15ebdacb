#pragma once

#include "show/look.hpp"

namespace pvj {

/// The live overlays that stay through a mix: all but those whose name the cue has for an ordinary layer or
/// for another image.
std::set<std::string> overlaysThatStay(const Look& live, const Look& cue);

/// The first overlay that started as a text. Nothing if there is none.
std::optional<std::size_t> titleLayerOf(const Look& look);

/// Puts those layers of `from` into `into`, just as they are, with the playlists and modulators that they need.
void copyLayers(const std::set<std::string>& names, const Look& from, LookState& into);

}  // namespace pvj
